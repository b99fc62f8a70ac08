// Symbols and files in lists, and the way to each.

/** @import { Child } from "./dom.js" */
/** @import { Backend, Mention } from "./types.js" */
import { go } from "./address.js";
import { el } from "./dom.js";
import { say } from "./words.js";

const rowsAtFirst = 12;

/** @param {string} key a qualified name, or nothing for a file @param {string} file @param {string} note @returns {Mention} */
export function mention(key, file, note) {
  const isFile = key === "" || key.endsWith(".__file__");
  return { key, file, note, isFile, name: isFile ? file.slice(file.lastIndexOf("/") + 1) : key.split(".").slice(-2).join(".") };
}

/** @param {Backend} backend @param {Mention} target */
export function visit(backend, target) {
  go(target.isFile ? { place: `file:${target.file}`, select: "", panel: "" } : { place: backend.placeOf(target), select: target.key, panel: "" });
}

/** @param {Backend} backend @param {Mention} target */
export function mentionRow(backend, target) {
  const note = [target.file, target.note].filter(Boolean).join(" · ");
  return el("button", { className: "row", title: target.key, onclick: () => visit(backend, target) }, el("span", {}, target.name), el("small", {}, note));
}

/**
 * A heading with a count, and rows, of which only the first few are made until the rest are asked for.
 * @template T
 * @param {string} title @param {T[]} items @param {(item: T) => Element} row @param {number} [total]
 * @returns {Child[]}
 */
export function section(title, items, row, total = items.length) {
  const more = el("button", { className: "row soft", onclick: () => more.replaceWith(...items.slice(rowsAtFirst).map(row)) }, say("Show more"));
  const count = total > items.length ? `${items.length} / ${total}` : total;
  return [el("h3", {}, `${say(title)} (${count})`), ...items.slice(0, rowsAtFirst).map(row), items.length > rowsAtFirst && more];
}
