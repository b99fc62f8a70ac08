/** @import { Backend } from "./types.js" */
import { currentView } from "./address.js";
import { byId, el, errorText, fill } from "./dom.js";
import { mentionRow } from "./mentions.js";
import { rounds } from "./outcomes.js";
import { say } from "./words.js";

const typingPause = 120;

/** Lists hits as the user types. The arrows choose one, and Enter opens it. @param {Backend} backend */
export function followSearch(backend) {
  const [input, list, nextRound] = [byId("search", HTMLInputElement), byId("hits"), rounds()];
  /** @type {HTMLElement[]} */
  let rows = [];
  let chosen = 0;

  /** @param {number} position */
  function choose(position) {
    chosen = (position + rows.length) % (rows.length || 1);
    for (const [i, row] of rows.entries()) Object.assign(row, { id: `hit-${i}`, role: "option", tabIndex: -1, ariaSelected: String(i === chosen) });
    input.setAttribute("aria-activedescendant", `hit-${chosen}`);
    rows[chosen]?.scrollIntoView({ block: "nearest" });
  }

  /** @param {HTMLElement[]} hits @param {Element} [instead] */
  function show(hits, instead) {
    rows = hits;
    list.hidden = hits.length === 0 && !instead;
    input.ariaExpanded = String(!list.hidden);
    fill(list, hits.length > 0 ? hits : [instead]);
    choose(0);
  }

  async function find() {
    const [isNewest, text] = [nextRound(), input.value.trim()];
    if (text === "") return show([]);
    await new Promise((resolve) => setTimeout(resolve, typingPause));
    try {
      const hits = isNewest() ? await backend.search(currentView(), text) : [];
      if (isNewest()) show(hits.map((hit) => mentionRow(backend, hit)), el("p", { className: "soft" }, say("Nothing has that name. Several words search by topic.")));
    } catch (error) {
      if (isNewest()) show([], errorText(error));
    }
  }

  input.addEventListener("input", find);
  input.addEventListener("focus", find);
  input.addEventListener("blur", () => {
    nextRound();
    show([]);
  });
  // The input keeps the focus until the click has landed.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", () => input.blur());
  input.addEventListener("keydown", (event) => {
    const actions = { ArrowDown: () => choose(chosen + 1), ArrowUp: () => choose(chosen - 1), Enter: () => rows[chosen]?.click(), Escape: () => input.blur() };
    if (event.isComposing || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[/** @type {keyof actions} */ (event.key)]();
  });
}
