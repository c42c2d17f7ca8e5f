// `<planrail-viewer>`. The core draws the page; this puts it in a shadow root.

import { connect } from "#page";
import STYLE from "../../../core/html/src/page.css";
import { type HtmlPage, type HtmlRequest, MemoryHost, type PageKind, PlanrailError, Workspace } from "../api.js";

/** Contents by relative path. */
export type ViewerFiles = Readonly<Record<string, string | Uint8Array>>;

// A server that renders a framework's pages imports this too, and has no DOM.
const Base = (globalThis.HTMLElement ?? Object) as typeof HTMLElement;

/**
 * Shows a plan, from the `src` attribute or the `files` property. Among several files, the `target` and `kind`
 * attributes choose the page as in `Workspace.html`. A `draw` event follows each drawing.
 */
export class PlanrailViewer extends Base {
  static readonly observedAttributes = ["src", "target", "kind"];

  readonly #view = document.createElement("div");
  readonly #replace = connect(this.#view);
  #files: ViewerFiles | undefined;
  #page: HtmlPage | undefined;
  #loading: AbortController | undefined;
  #isDue = false;

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`:host(:not([hidden])) { display: block } ${STYLE}`);
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(this.#view);
    this.#view.className = "planrail";
    // A value that was set before this class was defined hides the setter.
    const early = Object.getOwnPropertyDescriptor(this, "files");
    if (early && Reflect.deleteProperty(this, "files")) this.files = early.value;
  }

  get files(): ViewerFiles | undefined {
    return this.#files;
  }

  set files(files: ViewerFiles | undefined) {
    this.#loading?.abort();
    this.#files = files;
    this.#drawSoon();
  }

  /** What is on show, if anything could be drawn. */
  get page(): HtmlPage | undefined {
    return this.#page;
  }

  attributeChangedCallback(name: string, _old: string | null, value: string | null): void {
    if (name !== "src") this.#drawSoon();
    else if (value === null) this.files = undefined;
    else void this.#load(value);
  }

  async #load(source: string): Promise<void> {
    this.#loading?.abort();
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    try {
      const url = new URL(source, document.baseURI);
      const response = await fetch(url, { signal });
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      const name = /[^/]+\.(md|json)$/i.exec(url.pathname)?.[0] ?? "plan.md";
      const content = new Uint8Array(await response.arrayBuffer());
      if (!signal.aborted) this.files = { [name]: content };
    } catch (error) {
      if (!signal.aborted) this.#show(new Error(`${source} could not be loaded: ${(error as Error).message}`));
    }
  }

  /** Changes that are made together are drawn once. */
  #drawSoon(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    queueMicrotask(() => {
      this.#isDue = false;
      let result: HtmlPage | Error | undefined;
      try {
        result = this.#files && Workspace.open({ host: new MemoryHost(this.#files) }).html(this.#request(this.#files));
      } catch (error) {
        result = error as Error;
      }
      this.#show(result);
    });
  }

  #request(files: ViewerFiles): HtmlRequest {
    const kind = this.getAttribute("kind") as PageKind | null;
    const [first, second] = Object.keys(files);
    const everyPlan = kind && kind !== "plan" ? null : second === undefined && first ? first : ".";
    return { kind, target: this.getAttribute("target") ?? everyPlan, fragment: true };
  }

  #show(result: HtmlPage | Error | undefined): void {
    this.#page = result instanceof Error ? undefined : result;
    this.#replace(this.#page?.html ?? "");
    if (result instanceof Error) {
      const textContent = result instanceof PlanrailError ? `${result.message}: ${result.help}` : result.message;
      this.#view.append(
        Object.assign(document.createElement("p"), { className: "callout bad", role: "alert", textContent }),
      );
    }
    this.dispatchEvent(new Event("draw"));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "planrail-viewer": PlanrailViewer;
  }
}

if (globalThis.customElements && !customElements.get("planrail-viewer")) {
  customElements.define("planrail-viewer", PlanrailViewer);
}
