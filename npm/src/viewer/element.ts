// `<planrail-viewer>`. The core draws the page; this puts it in a shadow root.

import { connect } from "#page";
import STYLE from "../../../core/html/src/page.css";
import { type HtmlPage, load, MemoryHost, type PageKind, PlanrailError, Workspace } from "../api.js";

/** Contents by relative path. */
export type ViewerFiles = Readonly<Record<string, string | Uint8Array>>;

// The view is a size container, and so has no width of its own. This gives it one, which a narrower place overrides.
const HOST_STYLE = `:host(:not([hidden])) { display: grid; grid-template-columns: minmax(0, 1fr); flex: 1 1 auto }
  .planrail { contain-intrinsic-inline-size: 60rem }`;
const PROPERTIES = ["src", "target", "kind", "files"] as const;

/** Paths in the element start at the top of its files, with or without a slash. */
const relative = (path: string) => path.replace(/^[\\/]+/, "");

/** Many sites answer an unknown address with their front page. */
function isWebPage(response: Response, content: Uint8Array): boolean {
  const start = new TextDecoder().decode(content.subarray(0, 256)).trimStart();
  const isCalledHtml = /html/i.test(response.headers.get("Content-Type") ?? "");
  return /^<(!doctype|html)\b/i.test(start) || (isCalledHtml && start.startsWith("<"));
}

// A server that renders a framework's pages imports this too, and has no DOM.
const Base = (globalThis.HTMLElement ?? Object) as typeof HTMLElement;

/**
 * Shows a plan, from `src` or `files`. Among several files, `target` and `kind`
 * choose the page as in `Workspace.html`. A `draw` event follows each drawing.
 */
export class PlanrailViewer extends Base {
  static readonly observedAttributes = ["src", "target", "kind"];

  readonly #view = document.createElement("div");
  readonly #replace = connect(this.#view);
  #files: ViewerFiles | undefined;
  /** Why `src` could not be loaded. */
  #failure: Error | undefined;
  #page: HtmlPage | undefined;
  #loading: AbortController | undefined;
  #isDue = false;

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(HOST_STYLE + STYLE);
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(this.#view);
    this.#view.className = "planrail";
  }

  connectedCallback(): void {
    // A value that was set before this class was defined hides the setter.
    for (const name of PROPERTIES) {
      const early = Object.getOwnPropertyDescriptor(this, name);
      if (early && Reflect.deleteProperty(this, name)) Reflect.set(this, name, early.value);
    }
  }

  get src(): string | null {
    return this.getAttribute("src");
  }

  set src(url: string | null | undefined) {
    this.#reflect("src", url);
  }

  get target(): string | null {
    return this.getAttribute("target");
  }

  set target(target: string | null | undefined) {
    this.#reflect("target", target);
  }

  get kind(): PageKind | null {
    return this.getAttribute("kind") as PageKind | null;
  }

  set kind(kind: PageKind | null | undefined) {
    this.#reflect("kind", kind);
  }

  #reflect(name: string, value: string | null | undefined): void {
    if (value) this.setAttribute(name, value);
    else this.removeAttribute(name);
  }

  get files(): ViewerFiles | undefined {
    return this.#files;
  }

  set files(files: ViewerFiles | undefined) {
    this.#loading?.abort();
    [this.#files, this.#failure] = [files, undefined];
    this.#drawSoon();
  }

  /** What is on show, if anything could be drawn. */
  get page(): HtmlPage | undefined {
    return this.#page;
  }

  attributeChangedCallback(name: string, _old: string | null, value: string | null): void {
    if (name !== "src") this.#drawSoon();
    else if (value === null) this.files = undefined;
    else void this.#fetch(value);
  }

  async #fetch(source: string): Promise<void> {
    this.#loading?.abort();
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    try {
      const url = new URL(source, document.baseURI);
      const response = await fetch(url, { signal });
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      const name = /[^/]+\.(md|json)$/i.exec(url.pathname)?.[0] ?? "plan.md";
      const content = new Uint8Array(await response.arrayBuffer());
      if (isWebPage(response, content)) throw new Error("the server answered with a web page, and not a plan");
      if (!signal.aborted) this.files = { [name]: content };
    } catch (error) {
      if (signal.aborted) return;
      [this.#files, this.#failure] = [
        undefined,
        new Error(`${source} could not be loaded: ${(error as Error).message}`),
      ];
      this.#drawSoon();
    }
  }

  /** Changes that are made together are drawn once. */
  #drawSoon(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    void load()
      .finally(() => {
        this.#isDue = false;
      })
      .then(() => this.#failure ?? (this.#files && this.#draw(this.#files)))
      .catch((error: Error) => error)
      .then((result) => this.#show(result));
  }

  #draw(given: ViewerFiles): HtmlPage {
    const files = Object.fromEntries(Object.entries(given).map(([path, content]) => [relative(path), content]));
    const { kind, target } = this;
    const [first, second] = Object.keys(files);
    const everyPlan = kind && kind !== "plan" ? null : second === undefined && first ? first : ".";
    const request = { kind, target: target === null ? everyPlan : relative(target) || ".", fragment: true };
    return Workspace.open({ host: new MemoryHost(files) }).html(request);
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
