// The controls around the picture: they change the address, and show what it holds.

/** @import { Level, View } from "./types.js" */
import { currentView, go, hiddenKinds, splitPlace } from "./address.js";
import { button, byId, dot, el, fill } from "./dom.js";
import { lastOutcome } from "./outcomes.js";
import { groupColour, groupColours } from "./theme.js";
import { say } from "./words.js";

const switches = /** @type {const} */ (["tests", "all"]);
const kindsShown = lastOutcome();

/** The folder or file that a view is in. @param {View} view @param {Level} [level] */
function locate(view, level) {
  const { kind, path } = splitPlace(view.place);
  const file = { file: path, symbol: level?.file }[kind] ?? "";
  const folder = { folder: path, files: path, clusters: path, cluster: splitPlace(path).path }[kind] ?? file.split("/").slice(0, -1).join("/");
  return { kind, path, file, folder };
}

const here = () => locate(currentView()).folder;

/** @param {string} kind */
const toggle = (kind) => go({ hide: [...hiddenKinds(currentView()).symmetricDifference(new Set([kind]))].join(",") });

export function followToolbar() {
  const [overlay, folder] = [byId("overlay", HTMLSelectElement), byId("folder", HTMLInputElement)];
  byId("packages").onclick = () => go({ place: `folder:${here()}`, select: "" });
  byId("clusters").onclick = () => go({ place: `clusters:${here()}`, select: "", overlay: "" });
  byId("deep").onclick = () => go({ flat: "" });
  byId("flat").onclick = () => go({ flat: "1" });
  // An overlay marks files and symbols, which a cluster's node does not list.
  overlay.onchange = () => go({ overlay: overlay.value, select: "", panel: "", place: currentView().place.replace(/^clusters:|^projects:/, "folder:") });
  folder.oninput = () => go({ folder: folder.value });
  for (const name of switches) {
    const box = byId(name, HTMLInputElement);
    box.onchange = () => go({ [name]: box.checked ? "1" : "" });
  }
  for (const tab of byId("tabs").querySelectorAll("button")) {
    tab.onclick = () => go({ panel: tab.value, place: tab.value === "projects" ? "projects:" : currentView().place.replace(/^projects:/, "folder:") });
  }
}

/** @param {View} view */
export function showToolbar(view) {
  const clustered = view.place.startsWith("cluster");
  for (const [id, pressed] of Object.entries({ packages: !clustered, clusters: clustered, deep: !view.flat, flat: !!view.flat })) byId(id).ariaPressed = String(pressed);
  for (const tab of byId("tabs").querySelectorAll("button")) tab.ariaPressed = String(tab.value === view.panel);
  for (const name of switches) byId(name, HTMLInputElement).checked = view[name] !== "";
  byId("overlay", HTMLSelectElement).value = view.overlay;
  byId("folder", HTMLInputElement).value = view.folder;
  document.body.dataset.panel = view.panel;
}

/** @param {View} view @param {Level} level @returns {[string, string][]} each step's name and place */
export function crumbsOf(view, level) {
  const { kind, path, file, folder } = locate(view, level);
  if (kind === "projects") return [[say("Projects"), view.place]];
  const names = folder.split("/").filter(Boolean);
  /** @type {[string, string][]} */
  const crumbs = [[view.project, "folder:"]];
  for (const [i, name] of names.entries()) crumbs.push([name, `folder:${names.slice(0, i + 1).join("/")}`]);
  if (file) crumbs.push([file.slice(file.lastIndexOf("/") + 1), `file:${file}`]);
  if (kind.startsWith("cluster")) crumbs.push([say("Clusters"), `clusters:${folder}`]);
  const last = { files: say("Files"), symbol: level.nodes[0]?.name ?? path, cluster: level.nodes[0]?.name ?? path, result: say("Result") }[kind];
  return last ? [...crumbs, [last, view.place]] : crumbs;
}

/** @param {View} view @param {Level} level */
export function showLevelControls(view, level) {
  const crumbs = crumbsOf(view, level);
  fill(byId("crumbs"), crumbs.map(([name, place]) => button(name, () => go({ place, select: "" }), "plain")));
  document.title = [...new Set([crumbs.at(-1)?.[0], view.project, "Codebase Memory"])].filter(Boolean).join(" · ");
  showKinds(view, level);
  const groups = level.groups.slice(0, groupColours).map((name, group) => [groupColour(group), name]);
  const key = view.select ? [["caller", say("Leads to the selection")], ["callee", say("Leads from the selection")]] : view.overlay ? [] : groups;
  fill(byId("legend"), key.map(([colour, name]) => el("span", {}, dot(colour), name)));
}

/** A box for each label and edge type that is on show or filtered out. @param {View} view @param {Level} level */
function showKinds(view, level) {
  const hidden = hiddenKinds(view);
  const kinds = [...new Set([...level.nodes.map((node) => node.label), ...level.links.flatMap((link) => Object.keys(link.types)), ...hidden])].toSorted();
  /** @param {string} title @param {boolean} ofEdges */
  const boxes = (title, ofEdges) => [
    el("h3", {}, say(title)),
    ...kinds.filter((kind) => (kind === kind.toUpperCase()) === ofEdges)
      .map((kind) => el("label", {}, el("input", { type: "checkbox", value: kind, onchange: () => toggle(kind) }), kind)),
  ];
  kindsShown(kinds, () => fill(byId("kinds"), [...boxes("Labels", false), ...boxes("Edge types", true)]));
  for (const box of byId("kinds").querySelectorAll("input")) box.checked = !hidden.has(box.value);
}
