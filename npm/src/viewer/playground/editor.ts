// The editor, with the core's findings as its diagnostics.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { defineLanguageFacet, Language, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { GFM, parser } from "@lezer/markdown";
import type { Finding } from "../../api.js";

const MARKDOWN = new Language(defineLanguageFacet(), parser.configure(GFM));
const INVISIBLE = /\p{Cf}/u;

/**
 * The core counts characters, in a line from which it may have dropped invisible ones. The editor counts UTF-16
 * units, in the line as it was typed.
 */
function offset(text: Text, lineNumber: number, column: number, asRead: string | null | undefined): number {
  const line = text.line(Math.min(Math.max(lineNumber, 1), text.lines));
  const read = asRead ? [...asRead] : undefined;
  let [at, counted] = [line.from, 0];
  for (const character of line.text) {
    const wasDropped = read !== undefined && INVISIBLE.test(character) && read[counted] !== character;
    if (!wasDropped && ++counted >= column) break;
    at += character.length;
  }
  return at;
}

function range(text: Text, { location, source_line }: Finding): { from: number; to: number } {
  const from = offset(text, location.line, location.column, source_line);
  const isOneLine = location.end_line === location.line;
  const to = isOneLine ? offset(text, location.line, location.end_column, source_line) : text.lineAt(from).to;
  return { from, to: Math.max(from, to) };
}

export class Editor {
  private readonly view: EditorView;

  constructor(
    parent: Element,
    private readonly onChange: (text: string) => void,
  ) {
    this.view = new EditorView({ parent });
  }

  open(text: string): void {
    const extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      MARKDOWN,
      syntaxHighlighting(classHighlighter),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "The plan's text", tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && this.onChange(update.state.doc.toString())),
    ];
    this.view.setState(EditorState.create({ doc: text, extensions }));
  }

  underline(findings: Finding[]): void {
    const diagnostics = findings.map((finding) => ({
      ...range(this.view.state.doc, finding),
      severity: finding.severity === "note" ? ("info" as const) : finding.severity,
      message: `${finding.message}\n${finding.help}`,
      source: finding.code,
    }));
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  goTo(finding: Finding): void {
    const { from, to } = range(this.view.state.doc, finding);
    this.view.dispatch({
      selection: { anchor: from, head: to },
      effects: EditorView.scrollIntoView(from, { y: "nearest" }),
    });
    this.view.focus();
  }
}
