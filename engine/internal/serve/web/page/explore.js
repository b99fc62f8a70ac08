// The panel that explains the level on show, its overlay, or the selection.

/** @import { Child } from "./dom.js" */
/** @import { Edge } from "./picture.js" */
/** @import { Backend, Level, Node, Overlay, View } from "./types.js" */
import { go } from "./address.js";
import { button, dot, el, later, noticeList } from "./dom.js";
import { mention, mentionRow, section, visit } from "./mentions.js";
import { memoryCard } from "./notes.js";
import { filtered, isSymbol } from "./picture.js";
import { groupColour } from "./theme.js";
import { crumbsOf } from "./toolbar.js";
import { counted, say } from "./words.js";

/** @param {Backend} backend @param {Node} node */
export function open(backend, node) {
  if (isSymbol(node)) visit(backend, mention(node.key, node.path, ""));
  else if (node.opens) go({ place: node.opens, select: "", panel: "", ...(node.project && { project: node.project }) });
}

/** @param {Node} node @param {string} note */
const nodeRow = (node, note) =>
  el("button", { className: "row", onclick: () => go({ select: node.key }) }, el("span", {}, dot(groupColour(node.group)), node.name), el("small", {}, note));

/** @param {Pick<Node, "files" | "methods" | "lines">} node */
const sizeOf = ({ files = 0, methods, lines }) =>
  [files > 1 && counted(files, "file"), methods && counted(methods, "method"), lines > 0 && counted(lines, "line")].filter(Boolean).join(", ");

/** @param {View} view @param {Level} level @returns {Child[]} */
function overview(view, level) {
  const { nodes } = filtered(level, view);
  const inside = nodes.filter((node) => !node.outside);
  const outside = nodes.filter((node) => node.outside);
  const total = { files: inside.reduce((sum, node) => sum + (node.files ?? 0), 0), lines: inside.reduce((sum, node) => sum + node.lines, 0) };
  return [
    el("h2", {}, crumbsOf(view, level).at(-1)?.[0]),
    total.files > 0 && el("p", { className: "soft" }, sizeOf(total)),
    el("p", {}, say("Size is lines of code. An arrow points at what is used, which lies lower. Nodes of one colour use each other most.")),
    el("p", { className: "soft" }, say("Click to select, double-click to go in, drag to turn, scroll to zoom.")),
    ...section("On show", inside, (node) => nodeRow(node, sizeOf(node)), inside.length + level.omitted),
    ...(outside.length > 0 ? section("Closest outside, drawn as rings", outside, (node) => nodeRow(node, node.label)) : []),
  ];
}

/** @param {Backend} backend @param {Overlay} overlay @returns {Child[]} */
const overlayList = (backend, { title, summary, marks, notices }) =>
  [el("h2", {}, say(title)), el("p", {}, summary), ...section("Found", marks, (mark) => mentionRow(backend, mark)), ...noticeList(notices)];

/** @param {Backend} backend @param {Node} node @param {Edge[]} edges @returns {Child[]} */
function container(backend, node, edges) {
  /** @param {string} title @param {"from" | "to"} near @param {"from" | "to"} far */
  const list = (title, near, far) => section(title, edges.filter((edge) => edge[near] === node), (edge) =>
    Object.assign(nodeRow(edge[far], counted(edge.count, "edge")), { title: edge.types.join(", ") }));
  return [
    el("h2", {}, node.name),
    el("p", { className: "soft" }, [node.label, node.path !== node.name && node.path, sizeOf(node)].filter(Boolean).join(" · ")),
    node.about && el("p", {}, node.about),
    node.opens && el("div", { className: "actions" }, button(say("Open"), () => open(backend, node), "primary")),
    ...list("Uses", "from", "to"),
    ...list("Used by", "to", "from"),
  ];
}

/** @param {string} source @param {number} first */
function listing(source, first) {
  const lines = source.replace(/\n$/, "").split("\n").map((text, i) => {
    const line = el("span", {}, `${text}\n`);
    line.dataset.line = String(first + i);
    return line;
  });
  return el("pre", { tabIndex: 0 }, ...lines);
}

/** @param {Backend} backend @param {View} view @returns {Promise<Child[]>} */
async function symbolDetails(backend, view) {
  const [symbol, notes] = await Promise.all([backend.symbol(view, view.select), backend.notes(view)]);
  const memories = notes.memories.filter((memory) => memory.links?.some((link) => link.qualified_name === view.select));
  const itself = mention(view.select, symbol.file, "");
  return [
    el("h2", {}, symbol.name),
    el("p", { className: "soft" }, `${symbol.label} `, symbol.file && button(`${symbol.file}:${symbol.line}`, () => go({ place: `file:${symbol.file}` }), "plain")),
    symbol.doc && el("p", { className: "text" }, symbol.doc),
    symbol.source && listing(symbol.source, symbol.line),
    backend.placeOf(itself) !== view.place && el("div", { className: "actions" }, button(say("Open"), () => visit(backend, itself), "primary")),
    ...(memories.length > 0 ? section("Memories", memories, (memory) => memoryCard(backend, memory)) : []),
    ...symbol.lists.flatMap(([title, rows, total]) => section(title, rows, (row) => mentionRow(backend, row), total)),
    ...noticeList(symbol.notices),
  ];
}

/** @param {Backend} backend @param {View} view @param {Level} level @param {Promise<Overlay | undefined>} overlay @returns {Child[]} */
export function explorePanel(backend, view, level, overlay) {
  const node = level.nodes.find(({ key }) => key === view.select);
  if (node && !isSymbol(node)) return container(backend, node, filtered(level, view).edges);
  if (view.select) return [later(symbolDetails(backend, view))];
  if (view.overlay) return [later(overlay.then((found) => (found ? overlayList(backend, found) : overview(view, level))))];
  return level.nodes.length > 0 ? overview(view, level) : [];
}
