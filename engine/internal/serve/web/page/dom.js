// Everything that reaches the document goes through here, as text. The content policy forbids the rest.

/** @typedef {Element | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">>} properties
 * @param {...Child} children
 */
export function el(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  fill(element, children);
  return element;
}

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`the page lacks #${id}`);
  return /** @type {T} */ (element);
}

/** @param {string} text @param {() => void} onclick @param {string} [className] */
export const button = (text, onclick, className = "") => el("button", { type: "button", className, onclick }, text);

/** @param {string} colour the name of a colour in the style sheet */
export function dot(colour) {
  const element = el("span", { className: "dot" });
  element.style.background = `var(--${colour})`;
  return element;
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export const errorText = (error) => el("p", { className: "error" }, messageOf(error));

/** @param {string[]} notices */
export const noticeList = (notices) => notices.map((notice) => el("p", { className: "notice" }, notice));

/** An element that is filled once its content, or the reason that there is none, has arrived. @param {Promise<Child[]>} content */
export function later(content) {
  const holder = el("div", { ariaBusy: "true" }, el("p", { className: "soft" }, "…"));
  void content.catch((error) => [errorText(error)]).then((children) => {
    holder.ariaBusy = null;
    fill(holder, children);
  });
  return holder;
}
