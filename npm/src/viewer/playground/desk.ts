// What is on the playground's desk. Each change gives a new desk, so undoing is going back to the last.

import { verify } from "../../api.js";
import { type Files, PLAN_FILE } from "./files.js";
import SAMPLE from "./sample.md";

export interface Desk {
  readonly files: Files;
  /** The file in the editor. */
  readonly open: string;
  readonly showsEveryPlan: boolean;
}

const STORAGE_KEY = "planrail-playground";
/** It has a folder of its own, so that it is not taken for part of a plan that is dropped beside it. */
const DRAFT = "draft/plan.md";
const TASK_LIST = "draft/tasks.md";

export const SAMPLE_DESK: Desk = {
  files: { [DRAFT]: SAMPLE, "migrations/001_orders.sql": "CREATE TABLE orders (id integer PRIMARY KEY);\n" },
  open: DRAFT,
  showsEveryPlan: false,
};

/** The desk as this tab last kept it. */
export function restore(): Desk {
  try {
    const kept = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "");
    return typeof kept.files[kept.open] === "string" ? kept : SAMPLE_DESK;
  } catch {
    return SAMPLE_DESK;
  }
}

/** False if the browser has no room for it, or allows no storage. */
export function keep(desk: Desk): boolean {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(desk));
    return true;
  } catch {
    return false;
  }
}

/** The format of each plan among the files. */
function formats(files: Files): string[] {
  try {
    return verify({ files }).plans.map((plan) => plan.format);
  } catch {
    return [];
  }
}

/** A file that is in the way is kept under another name. */
export function withAdded(desk: Desk, added: Files): Desk {
  const files = { ...desk.files };
  for (const [path, text] of Object.entries(added)) {
    let aside = path;
    while (Object.hasOwn(files, aside) && files[path] !== text) aside += ".earlier";
    if (aside !== path) files[aside] = files[path] ?? "";
  }
  const paths = Object.keys(added).sort();
  const likeliest = [/(^|\/)tasks\.md$/, /plan|goal/i, PLAN_FILE].flatMap((it) =>
    paths.filter((path) => it.test(path)),
  );
  const open = likeliest[0] ?? paths[0] ?? desk.open;
  return { files: { ...files, ...added }, open, showsEveryPlan: formats(added).length > 1 };
}

function others({ files, open }: Desk): Files {
  return Object.fromEntries(Object.entries(files).filter(([path]) => path !== open));
}

/** With the last file gone, the sample is back. */
export function withoutOpenFile(desk: Desk): Desk {
  const files = others(desk);
  const [open] = Object.keys(files).sort();
  return open ? { ...desk, files, open } : SAMPLE_DESK;
}

/** Why the open file cannot have this name, if it cannot. */
export function faultOfName(desk: Desk, name: string): string | undefined {
  if (name.split("/").some((part) => /^\.{0,2}$|\\/.test(part))) return "Give a name such as specs/tasks.md.";
  const isInTheWay = (path: string) => `${path}/`.startsWith(`${name}/`) || name.startsWith(`${path}/`);
  const taken = Object.keys(others(desk)).find(isInTheWay);
  return taken && `${taken} is in the way.`;
}

export function withOpenFileNamed(desk: Desk, name: string): Desk {
  return { ...desk, files: { ...others(desk), [name]: desk.files[desk.open] ?? "" }, open: name };
}

/** Some formats are known only in a file named tasks.md. A draft that turns out to be in one takes that name. */
export function withDraftNamed(desk: Desk): Desk {
  if (desk.open !== DRAFT || faultOfName(desk, TASK_LIST)) return desk;
  const formatAs = (name: string) => formats({ [name]: desk.files[DRAFT] ?? "" })[0];
  const isTaskList = formatAs(DRAFT) === "freeform" && (formatAs(TASK_LIST) ?? "freeform") !== "freeform";
  return isTaskList ? withOpenFileNamed(desk, TASK_LIST) : desk;
}
