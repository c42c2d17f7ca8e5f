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

export async function readDropped(transfer: DataTransfer): Promise<Files> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return readPicked(transfer.files);
  const found: [string, File][] = [];
  // The loop also visits what it adds.
  for (const entry of entries) {
    if (entry.isFile) {
      found.push([
        entry.fullPath.slice(1),
        await new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends)),
      ]);
    } else if (!SKIPPED_FOLDERS.has(entry.name)) {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      const next = () => new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
      for (let batch = await next(); batch.length > 0; batch = await next()) entries.push(...batch);
    }
  }
  return read(found);
}

export function textOf(content: string | Uint8Array): string {
  if (typeof content === "string") return content;
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[content.subarray(0, 2).join()];
  return new TextDecoder(encoding).decode(content);
}
