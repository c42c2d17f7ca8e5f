// The playground: an editor, the viewer, and a box that judges a command against the plan.

import { type DrawnPlan, Guard, MemoryHost, type Verdict } from "../../api.js";
import "../element.js";
import { Editor } from "./editor.js";
import { type Files, readDropped, readPicked, textOf } from "./files.js";
import SAMPLE from "./sample.md";

const TYPING_PAUSE_MILLISECONDS = 150;
const TONES = { allow: "good", warn: "caution", block: "bad" };

const byId = <Kind extends HTMLElement>(id: string) => document.getElementById(id) as Kind;
const viewer = byId<HTMLElementTagNameMap["planrail-viewer"]>("viewer");
const chooser = byId<HTMLSelectElement>("file");
const command = byId<HTMLInputElement>("command");

let files: Files = {};
let typing: ReturnType<typeof setTimeout> | undefined;

const editor = new Editor(byId("editor"), (text) => {
  files = { ...files, [chooser.value]: text };
  clearTimeout(typing);
  typing = setTimeout(draw, TYPING_PAUSE_MILLISECONDS);
});

function draw(): void {
  viewer.files = files;
}

const plans = (): DrawnPlan[] => viewer.page?.plans ?? [];

function underline(): void {
  editor.underline(plans().flatMap((plan) => plan.findings.filter(({ location }) => location.file === chooser.value)));
}

function edit(path: string): void {
  chooser.value = path;
  editor.open(textOf(files[path] ?? ""));
  underline();
  judge();
}

function open(opened: Files): void {
  const paths = Object.keys(opened).sort();
  const first =
    paths.find((path) => /(^|\/)tasks\.md$/.test(path)) ?? paths.find((path) => /plan|goal/i.test(path)) ?? paths[0];
  byId("notice").textContent = first ? "" : "That has no Markdown or JSON file.";
  if (!first) return;
  files = opened;
  chooser.replaceChildren(...paths.map((path) => new Option(path, path)));
  edit(first);
  draw();
}

function openWhenRead(reading: Promise<Files>): void {
  reading.then(open, (error: Error) => {
    byId("notice").textContent = `That could not be read: ${error.message}`;
  });
}

/** The only plan, or the one that the file in the editor belongs to. */
function planInHand(): DrawnPlan | undefined {
  const holds = ({ path }: DrawnPlan) => chooser.value === path || chooser.value.startsWith(`${path}/`);
  return plans().length === 1 ? plans()[0] : plans().find(holds);
}

function judge(): void {
  const show = (text: string, verdict?: Verdict) => {
    const badge = Object.assign(document.createElement("span"), { textContent: verdict?.verdict ?? "" });
    if (verdict) badge.className = `badge ${TONES[verdict.verdict]}`;
    byId("verdict").replaceChildren(badge, ` ${text}`);
  };
  const plan = planInHand();
  if (!command.value.trim()) show("The command is read, and never run.");
  else if (!plan) show("Open a plan to judge it against.");
  else {
    try {
      const guard = new Guard(plan.guardrails, { host: new MemoryHost(files) });
      const verdict = guard.judge({ tool: "Bash", input: { command: command.value } });
      show(verdict.reason, verdict);
    } catch (error) {
      show((error as Error).message);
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
  const findings = [...(viewer.shadowRoot?.querySelectorAll("button.finding") ?? [])];
  const finding = plans().flatMap((plan) => plan.findings)[findings.indexOf(button)];
  if (!finding || !Object.hasOwn(files, finding.location.file)) return;
  if (finding.location.file !== chooser.value) edit(finding.location.file);
  editor.goTo(finding);
});
chooser.addEventListener("change", () => edit(chooser.value));
command.addEventListener("input", judge);
for (const picker of document.querySelectorAll<HTMLInputElement>("input[type=file]")) {
  picker.addEventListener("change", () => {
    if (picker.files?.length) openWhenRead(readPicked(picker.files));
    picker.value = "";
  });
}

// On the way down, so that the editor does not take a dropped file for text to insert.
for (const type of ["dragover", "drop"] as const) {
  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (type === "drop") openWhenRead(readDropped(event.dataTransfer));
  };
  addEventListener(type, onDrag, { capture: true });
}

open({ "plan.md": SAMPLE });
