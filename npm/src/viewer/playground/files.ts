// Reading what is dropped or picked. It all stays in this page's memory.

export type Files = Record<string, string | Uint8Array>;

const PLAN_FILE = /\.(md|markdown|json)$/i;
const SKIPPED_FOLDERS = new Set([".git", "node_modules", "target", ".venv"]);
/** One byte past the core's limit, so that it is the core that refuses a larger file. */
const MOST_BYTES = 16 * 1024 * 1024 + 1;

async function read(files: [string, File][]): Promise<Files> {
  const isWanted = ([path]: [string, File]) =>
    !path.includes("/") || (PLAN_FILE.test(path) && !path.split("/").some((name) => SKIPPED_FOLDERS.has(name)));
  const contents = files
    .filter(isWanted)
    .map(async ([path, file]) => [path, new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer())]);
  return Object.fromEntries(await Promise.all(contents));
}

export function readPicked(files: Iterable<File>): Promise<Files> {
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

export async function readDropped(transfer: DataTransfer): Promise<Files> {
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

export function textOf(content: string | Uint8Array): string {
  if (typeof content === "string") return content;
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[content.subarray(0, 2).join()];
  return new TextDecoder(encoding).decode(content);
}
