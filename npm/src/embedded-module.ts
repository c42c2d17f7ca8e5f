// The wasm module from inside a script, so that no bundler has to be told about it.

import { unzlibSync } from "fflate";
import { DEFLATED_MODULE } from "../.wasm/inline.js";

function deflated(): Uint8Array<ArrayBuffer> {
  const characters = atob(DEFLATED_MODULE);
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
  return bytes;
}

export function loadModule(): WebAssembly.Module {
  return new WebAssembly.Module(unzlibSync(deflated()) as Uint8Array<ArrayBuffer>);
}

export async function loadModuleAsync(): Promise<WebAssembly.Module> {
  if (!globalThis.DecompressionStream) return WebAssembly.compile(unzlibSync(deflated()) as Uint8Array<ArrayBuffer>);
  const inflated = new Blob([deflated()]).stream().pipeThrough(new DecompressionStream("deflate"));
  return WebAssembly.compile(await new Response(inflated).arrayBuffer());
}
