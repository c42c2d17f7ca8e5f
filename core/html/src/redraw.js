// Taking in a newer drawing. Only what differs is touched, so focus, selected text and scrolling stay as they are.

/** The reader sets these, and the drawing only gives their first values. */
const READERS_OWN = new Set(["open", "tabindex"]);

/**
 * What makes a node of one drawing the same as a node of the next. Siblings that share it are paired in order.
 * @param {Node} node
 */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const names = ["data-section", "data-name", "data-key"].map((name) => node.getAttribute(name));
  return `${node.nodeName} ${names.find(Boolean) ?? node.getAttribute("class")?.split(" ")[0] ?? ""}`;
}

/**
 * @param {Node} shown
 * @param {Node} newer
 */
function update(shown, newer) {
  if (!(shown instanceof Element && newer instanceof Element)) {
    if (shown.nodeValue !== newer.nodeValue) shown.nodeValue = newer.nodeValue;
    return;
  }
  for (const name of new Set([...shown.getAttributeNames(), ...newer.getAttributeNames()])) {
    const value = newer.getAttribute(name);
    if (READERS_OWN.has(name) || value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
  redraw(shown, newer);
}

/**
 * Gives `shown` the content of `newer`, which is used up.
 * @param {Element} shown
 * @param {Element} newer
 */
export function redraw(shown, newer) {
  const unpaired = Map.groupBy([...shown.childNodes].reverse(), identity);
  const pairs = [...newer.childNodes].map((node) => ({ node, twin: unpaired.get(identity(node))?.pop() }));
  for (const node of [...unpaired.values()].flat()) node.remove();
  let next = shown.firstChild;
  for (const { node, twin } of pairs) {
    if (twin) update(twin, node);
    if (twin === next) next = twin.nextSibling;
    else shown.insertBefore(twin ?? node, next);
  }
}
