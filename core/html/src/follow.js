// Keeping a served page up to date.

import { all } from "./dom.js";
import { connect } from "./page.js";

const POLL_MILLISECONDS = 1000;

/**
 * Makes a change, and scrolls so that what the reader was looking at stays where it was.
 * @param {HTMLElement} root
 * @param {() => void} change
 */
function holdingPlace(root, change) {
  const blocks = scrollY > 0 ? all(root, "h2, h3, p, summary, pre, li, .scroll") : [];
  const inSight = blocks
    .filter((block) => !block.parentElement?.closest(".scroll") && block.checkVisibility())
    .map((block) => ({ block, text: block.textContent, box: block.getBoundingClientRect() }))
    .filter(({ box }) => box.bottom > 0 && box.top < innerHeight);
  change();
  const left = inSight.filter(({ block }) => block.isConnected);
  const anchor = left.find(({ block, text }) => block.textContent === text) ?? left[0];
  if (anchor) scrollBy(0, anchor.block.getBoundingClientRect().top - anchor.box.top);
}

/**
 * Asks for the page again and again while it is in sight, and takes in what has changed.
 * @param {HTMLElement} root
 */
export async function follow(root) {
  let shown = root.innerHTML;
  const replace = connect(root);
  const notice = Object.assign(document.createElement("p"), { className: "planrail notice", role: "status" });
  root.before(notice);
  let knownVersion;
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    if (document.hidden) continue;
    try {
      const response = await fetch(location.href, { cache: "no-cache" });
      const [version, text] = [response.headers.get("ETag"), await response.text()];
      if (!version) throw new Error(text);
      notice.textContent = "";
      if (version === knownVersion) continue;
      const page = new DOMParser().parseFromString(text, "text/html");
      const html = page.querySelector("main")?.innerHTML ?? "";
      if (html !== shown) holdingPlace(root, () => replace(html));
      [shown, knownVersion, document.title] = [html, version, page.title];
    } catch {
      notice.textContent ||= "planrail view is not answering, so this page may be out of date.";
    }
  }
}
