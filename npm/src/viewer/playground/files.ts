// Reading what is dropped or picked, and saving a file. Nothing leaves the reader's machine.

/** Texts by path. */
export type Files = Readonly<Record<string, string>>;

export interface Reading {
  files: Files;
  /** For each file that was not taken, its name and why. */
  refused: string[];
}

export const PLAN_FILE = /\.(md|markdown|json)$/i;
const SKIPPED_FOLDERS = new Set([".git", "node_modules", "target", ".venv"]);
/** The core reads nothing larger. */
const MOST_BYTES = 16 * 1024 * 1024;

/** None for what is not text. */
function decode(bytes: Uint8Array): string | undefined {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

async function read(found: [string, File][]): Promise<Reading> {
  const isWanted = ([path]: [string, File]) =>
    !path.includes("/") || (PLAN_FILE.test(path) && !path.split("/").some((name) => SKIPPED_FOLDERS.has(name)));
  const [texts, refused] = [new Map<string, string>(), [] as string[]];
  for (const [path, file] of found.filter(isWanted)) {
    if (file.type.startsWith("image/")) refused.push(`${path} is a picture`);
    else if (file.size > MOST_BYTES) refused.push(`${path} is over 16 MiB`);
    else {
      const text = decode(new Uint8Array(await file.arrayBuffer()));
      if (text === undefined) refused.push(`${path} is not text`);
      else texts.set(path, text);
    }
  }
  return { files: Object.fromEntries(texts), refused };
}

export function readPicked(files: Iterable<File>): Promise<Reading> {
  return read([...files].map((file) => [file.webkitRelativePath || file.name, file]));
}

/** Chromium's newer interface. Its older one fails in a page that was opened from disk. */
type Handle = FileSystemFileHandle | { kind: "directory"; name: string; values(): AsyncIterable<Handle> };
type Item = DataTransferItem & { getAsFileSystemHandle?(): Promise<Handle | null> };

async function* inHandle(handle: Handle, folder = ""): AsyncIterable<[string, File]> {
  if (handle.kind === "file") yield [folder + handle.name, await handle.getFile()];
  else if (!SKIPPED_FOLDERS.has(handle.name)) {
    for await (const inner of handle.values()) yield* inHandle(inner, `${folder}${handle.name}/`);
  }
}

async function* inEntry(entry: FileSystemEntry): AsyncIterable<[string, File]> {
  if (entry.isFile) {
    yield [entry.fullPath.slice(1), await new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends))];
  } else if (!SKIPPED_FOLDERS.has(entry.name)) {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const next = () => new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    for (let batch = await next(); batch.length > 0; batch = await next()) {
      for (const inner of batch) yield* inEntry(inner);
    }
  }
}

export async function readDropped(transfer: DataTransfer): Promise<Reading> {
  // The items can be asked only until the first await.
  const items: Item[] = [...transfer.items];
  const loose = [...transfer.files];
  const roots = await Promise.all(items.map((item) => item.getAsFileSystemHandle?.() ?? item.webkitGetAsEntry()));
  const found: [string, File][] = [];
  for (const root of roots.filter((root) => root !== null)) {
    for await (const file of "kind" in root ? inHandle(root) : inEntry(root)) found.push(file);
  }
  return roots.some(Boolean) ? read(found) : readPicked(loose);
}

/** Hands the text to the browser as a download. */
export function save(path: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: path.split("/").pop() }).click();
  URL.revokeObjectURL(href);
}
