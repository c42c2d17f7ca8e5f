// The playground: an editor, the viewer, and a box that judges a command against the plan.

import { type DrawnPlan, Guard, MemoryHost, type Verdict } from "../../api.js";
import "../element.js";
import * as desks from "./desk.js";
import { Editor } from "./editor.js";
import { PLAN_FILE, type Reading, readDropped, readPicked, save } from "./files.js";

const TYPING_PAUSE_MILLISECONDS = 150;
const TONES = { allow: "good", warn: "caution", block: "bad" };

const byId = <Kind extends HTMLElement>(id: string) => document.getElementById(id) as Kind;
const viewer = byId<HTMLElementTagNameMap["planrail-viewer"]>("viewer");
const chooser = byId<HTMLSelectElement>("file");
const command = byId<HTMLInputElement>("command");
const everyPlan = byId<HTMLInputElement>("every-plan");
const newName = byId<HTMLInputElement>("name");

let desk = desks.restore();
/** The desk before the last change to its files. Typing forgets it, so that undoing never loses text. */
let undone: desks.Desk | undefined;
let typing: ReturnType<typeof setTimeout> | undefined;

const editor = new Editor(byId("editor"), (text) => {
  desk = { ...desk, files: { ...desk.files, [desk.open]: text } };
  tell("");
  clearTimeout(typing);
  typing = setTimeout(() => {
    const typedIn = desk.open;
    desk = desks.withDraftNamed(desk);
    if (desk.open !== typedIn) tell(`This reads as a list of tasks, so it is now ${desk.open}.`);
    draw();
  }, TYPING_PAUSE_MILLISECONDS);
});

function tell(notice: string, before?: desks.Desk): void {
  undone = before;
  byId("notice").textContent = notice;
  byId("undo").hidden = !before;
}

function draw(): void {
  const paths = Object.keys(desk.files).sort();
  chooser.replaceChildren(...paths.map((path) => new Option(path, path, false, path === desk.open)));
  everyPlan.checked = desk.showsEveryPlan;
  // While some other kind of file is open, such as a migration, the plan stays in view.
  const isPlanFile = PLAN_FILE.test(desk.open) || /^[^.]*(\.txt)?$/.test(desk.open);
  const earlier = paths.find((path) => path === viewer.target) ?? ".";
  viewer.target = desk.showsEveryPlan ? "." : isPlanFile ? desk.open : earlier;
  viewer.files = desk.files;
  byId("unkept").hidden = desks.keep(desk);
}

function show(next: desks.Desk): void {
  desk = next;
  byId("renaming").hidden = true;
  editor.open(desk.files[desk.open] ?? "");
  draw();
}

function change(next: desks.Desk, notice: string): void {
  tell(notice, desk);
  show(next);
}

const plans = (): DrawnPlan[] => viewer.page?.plans ?? [];

function underline(): void {
  editor.underline(plans().flatMap((plan) => plan.findings.filter(({ location }) => location.file === desk.open)));
}

function add({ files, refused }: Reading): void {
  const [first, ...more] = Object.keys(files);
  const refusal = refused.length > 0 ? `Not opened: ${refused.join(", ")}.` : "";
  if (!first) tell(refusal || "That has no Markdown or JSON file.", undone);
  else change(desks.withAdded(desk, files), `Added ${more.length ? `${more.length + 1} files` : first}. ${refusal}`);
}

function addWhenRead(reading: Promise<Reading>): void {
  reading.then(add, (error: Error) => tell(`That could not be read: ${error.message}`, undone));
}

/** The only plan, or the one that the file in the editor belongs to. */
function planInHand(): DrawnPlan | undefined {
  const holds = ({ path }: DrawnPlan) => desk.open === path || desk.open.startsWith(`${path}/`);
  return plans().length === 1 ? plans()[0] : plans().find(holds);
}

function judge(): void {
  const answer = (text: string, verdict?: Verdict) => {
    const badge = Object.assign(document.createElement("span"), { textContent: verdict?.verdict ?? "" });
    if (verdict) badge.className = `badge ${TONES[verdict.verdict]}`;
    byId("verdict").replaceChildren(badge, ` ${text}`);
  };
  const plan = planInHand();
  if (!command.value.trim()) answer("The command is read, and never run.");
  else if (!plan) answer("Open a plan to judge it against.");
  else {
    try {
      const guard = new Guard(plan.guardrails, { host: new MemoryHost(desk.files) });
      const verdict = guard.judge({ tool: "Bash", input: { command: command.value } });
      answer(verdict.reason, verdict);
    } catch (error) {
      answer((error as Error).message);
    }
  }
}

viewer.addEventListener("draw", () => {
  underline();
  judge();
});
viewer.addEventListener("click", (event) => {
  const button = (event.composedPath()[0] as Element).closest<HTMLElement>("button.finding");
  if (!button) return;
  const path = button.closest<HTMLElement>("details.plan")?.dataset.name;
  const plan = plans().find((plan) => path === undefined || plan.path === path);
  const buttons = [...(button.closest("article")?.querySelectorAll("button.finding") ?? [])];
  const finding = plan?.findings[buttons.indexOf(button)];
  if (!finding || !Object.hasOwn(desk.files, finding.location.file)) return;
  if (finding.location.file !== desk.open) show({ ...desk, open: finding.location.file });
  editor.goTo(finding);
});
chooser.addEventListener("change", () => show({ ...desk, open: chooser.value }));
everyPlan.addEventListener("change", () => {
  desk = { ...desk, showsEveryPlan: everyPlan.checked };
  draw();
});
byId("save").addEventListener("click", () => save(desk.open, desk.files[desk.open] ?? ""));
byId("remove").addEventListener("click", () => change(desks.withoutOpenFile(desk), `Removed ${desk.open}.`));
byId("undo").addEventListener("click", () => {
  show(undone ?? desk);
  tell("Undone.");
  chooser.focus();
});
byId("rename").addEventListener("click", () => {
  byId("renaming").hidden = false;
  newName.value = desk.open;
  newName.select();
});
byId("renaming").addEventListener("submit", (event) => {
  event.preventDefault();
  const name = newName.value.trim();
  const fault = desks.faultOfName(desk, name);
  if (fault) return tell(fault, undone);
  change(desks.withOpenFileNamed(desk, name), `Renamed to ${name}.`);
  chooser.focus();
});
// The last keys may have been typed too lately to be drawn.
addEventListener("pagehide", () => desks.keep(desk));
command.addEventListener("input", judge);
for (const picker of document.querySelectorAll<HTMLInputElement>("input[type=file]")) {
  picker.addEventListener("change", () => {
    if (picker.files?.length) addWhenRead(readPicked(picker.files));
    picker.value = "";
  });
}

// On the way down, so that the editor does not take a dropped file for text to insert.
for (const type of ["dragover", "drop"] as const) {
  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (type === "drop") addWhenRead(readDropped(event.dataTransfer));
  };
  addEventListener(type, onDrag, { capture: true });
}

show(desk);
