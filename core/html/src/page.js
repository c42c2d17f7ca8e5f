// What a page does once it is drawn: selection, moving by keyboard, and taking in a newer drawing of itself.

import { all } from "./dom.js";
import { arrangePlans } from "./plans.js";
import { redraw } from "./redraw.js";

const PICK = "button[data-key]";

/** @type {(list: string | undefined) => string[]} */
const words = (list) => (list ? list.split(" ") : []);

/**
 * Lights what carries `key`, and more faintly all that is linked to it.
 * @param {Element} article
 * @param {string | undefined} key
 */
function light(article, key) {
  const related = new Set();
  for (const { dataset } of key ? all(article, "[data-links]") : []) {
    const links = words(dataset.links);
    if (dataset.key === key) for (const link of links) related.add(link);
    else if (links.some((link) => link === key)) related.add(dataset.key);
  }
  for (const element of all(article, "[data-key]")) {
    const keys = words(element.dataset.key);
    const isSelected = keys.some((each) => each === key);
    element.classList.toggle("selected", isSelected);
    element.classList.toggle("related", !isSelected && keys.length === 1 && related.has(keys[0]));
    if (element.matches(PICK) && (element.ariaPressed === "true") !== isSelected) {
      element.ariaPressed = isSelected ? "true" : null;
    }
  }
}

/**
 * Scrolls each region to the first thing that is lit in it, leaving the page where it is.
 * @param {Element} article
 * @param {Element} origin
 */
function reveal(article, origin) {
  for (const region of all(article, ".scroll")) {
    const lit = region.querySelector("td.selected, li.selected, tr.selected, .node.selected, .related");
    if (!lit || region.contains(origin)) continue;
    const [inner, outer] = [region.querySelector(".selected:not(path, thead *)") ?? lit, region].map((each) =>
      each.getBoundingClientRect(),
    );
    if (!inner || !outer) continue;
    if (inner.top < outer.top || inner.bottom > outer.bottom)
      region.scrollTop += inner.top - outer.top - outer.height / 3;
    if (inner.left < outer.left || inner.right > outer.right)
      region.scrollLeft += inner.left - outer.left - outer.width / 2;
  }
}

/**
 * Tab stops once in each section, and the arrow keys move within it.
 * @param {KeyboardEvent} event
 * @param {HTMLElement} button
 */
function roam(event, button) {
  const buttons = all(button.closest("section") ?? button, PICK);
  const at = buttons.indexOf(button);
  /** @type {Record<string, number>} */
  const moves = {
    ArrowLeft: at - 1,
    ArrowUp: at - 1,
    ArrowRight: at + 1,
    ArrowDown: at + 1,
    Home: 0,
    End: buttons.length - 1,
  };
  const next = buttons[moves[event.key] ?? -1];
  if (!next || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  button.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
}

/**
 * Brings a page to life. The result replaces its content, and keeps the reader's place and selection.
 * @param {HTMLElement} root
 * @returns {(html: string) => void}
 */
export function connect(root) {
  /** @type {{ article: Element, key: string | undefined } | undefined} */
  let selection;
  const paint = () => {
    for (const article of all(root, "article")) {
      const key = article === selection?.article ? selection.key : undefined;
      if (key || article.querySelector(".selected")) light(article, key);
    }
  };
  const setTabStops = () => {
    for (const section of all(root, "section")) {
      const buttons = all(section, PICK);
      const stop = buttons.find((button) => button.getAttribute("tabindex") === "0") ?? buttons[0];
      for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
    }
  };

  root.addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    const article = button?.closest("article");
    if (!button || !article) return;
    const { key, jump } = button.dataset;
    if (jump) {
      const heading = /** @type {HTMLElement | null} */ (article.querySelector(`[data-section="${jump}"] h2`));
      heading?.scrollIntoView();
      heading?.focus({ preventScroll: true });
      return;
    }
    selection = button.classList.contains("selected") ? undefined : { article, key };
    paint();
    reveal(article, button);
  });
  root.addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.key === "Escape") {
      selection = undefined;
      paint();
    } else if (target.matches(PICK)) roam(event, target);
  });
  root.addEventListener("input", () => arrangePlans(root, root));
  // Going back to a page restores its controls after this script has run.
  if (root.isConnected) addEventListener("pageshow", () => arrangePlans(root, root));
  setTabStops();

  return (html) => {
    const newer = Object.assign(document.createElement("div"), { innerHTML: html });
    arrangePlans(newer, root);
    const focused = /** @type {HTMLElement | null} */ (root.querySelector(":focus"));
    const findingText = () => root.querySelector(`button[data-key="${selection?.key}"]`)?.textContent;
    const finding = selection?.key?.startsWith("finding:") && findingText();
    redraw(root, newer);
    // Findings are known by their position, which a new drawing may give to another.
    if (finding && finding !== findingText()) selection = undefined;
    setTabStops();
    paint();
    // An element that had to move has lost the focus.
    focused?.focus({ preventScroll: true });
  };
}
