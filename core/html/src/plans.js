// Sorting and filtering a list of plans.

import { all } from "./dom.js";

/** @type {Record<string, (left: DOMStringMap, right: DOMStringMap) => number>} */
const ORDERS = {
  rank: (left, right) => Number(left.rank) - Number(right.rank),
  steps: (left, right) => Number(right.steps) - Number(left.steps),
  title: (left, right) => String(left.title).localeCompare(String(right.title), undefined, { numeric: true }),
  name: (left, right) => String(left.name).localeCompare(String(right.name), undefined, { numeric: true }),
};

/**
 * Arranges the plans in `drawing` as the controls in `root` ask. The two differ while a newer drawing is prepared.
 * @param {Element} drawing
 * @param {Element} root
 */
export function arrangePlans(drawing, root) {
  /** @type {(name: string) => string} */
  const chosen = (name) => /** @type {HTMLInputElement} */ (root.querySelector(`[name="${name}"]`))?.value ?? "";
  const [list, tally] = [drawing.querySelector(".plan-rows"), drawing.querySelector(".controls output")];
  if (!list || !tally) return;
  const wanted = chosen("words").toLowerCase().split(/\s+/);
  const plans = all(list, ".plan");
  for (const plan of plans) {
    const { title, name, tone } = plan.dataset;
    const text = `${title} ${name}`.toLowerCase();
    plan.hidden = !wanted.every((word) => text.includes(word)) || !["", tone].includes(chosen("tone"));
  }
  const compare = ORDERS[chosen("order") || "rank"];
  list.append(...plans.sort((left, right) => compare(left.dataset, right.dataset)));
  const shown = plans.filter((plan) => !plan.hidden).length;
  tally.textContent = shown < plans.length ? `${shown} of ${plans.length} shown` : "";
}
