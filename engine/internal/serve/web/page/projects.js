// The panel that lists the projects, and indexes new ones.

/** @import { Child } from "./dom.js" */
/** @import { Pulse } from "./types.js" */
import { go } from "./address.js";
import { noticesOf, tool } from "./api.js";
import { button, el, errorText, fill, later, noticeList } from "./dom.js";
import { counted, say } from "./words.js";

/** @param {string} project @param {string} [overlay] */
const openProject = (project, overlay = "") => go({ project, overlay, place: "folder:", panel: "", select: "", query: "" });

/** Asking brings the index up to date, so what it says is fresh unless it says otherwise. @param {string} project @returns {Promise<Child[]>} */
async function statusOf(project) {
  const status = await tool("index_status", { project });
  if (status.status === "indexing") return [el("p", {}, status.progress)];
  const freshness = status.notices?.some((/** @type {string} */ notice) => notice.startsWith("stale")) ? "Behind; last indexed" : "Up to date; last indexed";
  const gaps = status.skipped.count + status.parse_partial.count;
  return [
    el("p", {}, [counted(status.files, "file"), counted(status.nodes, "node"), counted(status.edges, "edge")].join(", ")),
    el("p", { className: "soft" }, `${say(freshness)} ${new Date(status.indexed_at).toLocaleString()}`),
    gaps > 0 && el("p", {}, button(`${say("Coverage gaps")}: ${counted(gaps, "file")}`, () => openProject(project, "gaps"), "plain")),
    ...noticeList(gaps > 0 ? (status.notices ?? []) : noticesOf(status)),
  ];
}

function indexForm() {
  const path = el("input", { required: true, placeholder: say("A repository's full path"), ariaLabel: say("A repository's full path") });
  const outcome = el("div", {});
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    fill(outcome, [el("p", { className: "soft" }, say("Indexing…"))]);
    try {
      const { project } = await tool("index_repository", { repo_path: path.value });
      fill(outcome, []);
      openProject(project);
    } catch (error) {
      fill(outcome, [errorText(error)]);
    }
  }
  return el("form", { onsubmit }, el("h3", {}, say("Add a project")), el("div", { className: "actions" }, path, el("button", { className: "primary" }, say("Index"))), outcome);
}

const list = el("div", {});
/** @type {Map<string, HTMLElement>} */
const progressLines = new Map();
/** @type {Element | undefined} */
let form;

/** @param {Pulse} pulse */
export function showProgress({ projects }) {
  for (const { name, progress } of projects) progressLines.get(name)?.replaceChildren(progress ?? "");
}

/** @param {Pulse} pulse @returns {Child[]} */
export function projectsPanel(pulse) {
  fill(list, pulse.projects.map(({ name, root, progress }) => {
    const progressLine = el("p", { role: "status" }, progress);
    progressLines.set(name, progressLine);
    const heading = el("h2", {}, button(name, () => openProject(name), "plain"));
    return el("article", { className: "card" }, heading, el("small", {}, root), progressLine, !progress && later(statusOf(name)));
  }));
  form ??= indexForm();
  return [form, list];
}
