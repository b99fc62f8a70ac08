// The Cypher console.

/** @import { Answer } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @import { Backend, View } from "./types.js" */
import { go } from "./address.js";
import { noticesOf, tool } from "./api.js";
import { button, el, later, noticeList } from "./dom.js";
import { mention, visit } from "./mentions.js";
import { lastOutcome } from "./outcomes.js";
import { counted, say } from "./words.js";

const mostRows = 500;

const examples = {
  "Most complex": "MATCH (f:Function|Method) WHERE NOT f.is_test\nRETURN f, f.complexity ORDER BY f.complexity DESC LIMIT 25",
  Inheritance: "MATCH (a)-[r:INHERITS|IMPLEMENTS]->(b) WHERE NOT a.is_test\nRETURN a, r, b LIMIT 60",
  Routes: "MATCH (handler)-[r:HANDLES]->(route)\nRETURN handler, r, route LIMIT 60",
};

/** @type {(key: unknown[], compute: () => Promise<Answer>) => Promise<Answer>} */
let lastAnswer = lastOutcome();

/** The table and the picture share one run. @param {View} view */
export const runQuery = ({ project, query }) => lastAnswer([project, query], () => tool("query_graph", { project, query, max_rows: mostRows }));

export function forgetQuery() {
  lastAnswer = lastOutcome();
}

/** @param {any} value */
const isNode = (value) => typeof value?.qualified_name === "string";
/** @param {any} value */
const isRelationship = (value) => [value?.type, value?.from, value?.to].every((part) => typeof part === "string");

/** The nodes and relationships anywhere in a result. @param {Answer} answer */
export function graphOf(answer) {
  /** @type {Set<string>} */
  const names = new Set();
  /** @type {{from: string, to: string, type: string}[]} */
  const joins = [];
  /** @param {any} value */
  function gather(value) {
    if (isNode(value)) names.add(value.qualified_name);
    else if (isRelationship(value)) {
      names.add(value.from).add(value.to);
      joins.push({ from: value.from, to: value.to, type: value.type });
    } else if (value instanceof Object) Object.values(value).forEach(gather);
  }
  gather(answer.rows);
  return { names: [...names], joins };
}

/** A linked project's node names that project. @param {Backend} backend @param {Answer} node */
function openNode(backend, { project, qualified_name: key, file_path: file }) {
  if (project) go({ project, place: `symbol:${key}`, select: key, panel: "" });
  else visit(backend, mention(key, file ?? "", ""));
}

/** @param {Backend} backend @param {any} value @returns {Child[]} */
function cell(backend, value) {
  /** @param {any[]} items @param {string} separator */
  const joined = (items, separator) => items.flatMap((item, i) => [i > 0 && separator, ...cell(backend, item)]);
  if (isNode(value)) return [button(value.name, () => openNode(backend, value), "plain")];
  if (isRelationship(value)) return [value.type];
  if (Array.isArray(value)) return joined(value, ", ");
  if (Array.isArray(value?.nodes) && value.relationships) return joined(value.nodes, " – ");
  return [typeof value === "string" ? value : JSON.stringify(value)];
}

/** @param {Backend} backend @param {View} view @returns {Promise<Child[]>} */
async function results(backend, view) {
  const answer = await runQuery(view);
  const { columns, rows } = /** @type {{columns: string[], rows: unknown[][] | null}} */ (answer);
  return [
    el("p", { className: "soft" }, counted(answer.total, "row")),
    ...noticeList([answer.warning, answer.hint, ...noticesOf(answer)].filter(Boolean)),
    el("table", {},
      el("tr", {}, ...columns.map((name) => el("th", {}, name))),
      ...(rows ?? []).map((row) => el("tr", {}, ...row.map((value) => el("td", {}, ...cell(backend, value)))))),
  ];
}

// The form outlives its results, so that an edit arriving does not take what is being typed.
const editor = el("textarea", { rows: 5, spellcheck: false, ariaLabel: "Cypher", value: examples["Most complex"] });
const output = el("div", {});
const queryShown = lastOutcome();

/** @param {string} query */
const run = (query) => go({ query, place: "result:", select: "" });

editor.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run(editor.value));

/** @type {Child[] | undefined} */
let form;

/** @param {Backend} backend @param {View} view @returns {Child[]} */
export function queryPanel(backend, view) {
  queryShown([view.query], () => (editor.value = view.query || editor.value));
  output.replaceChildren(view.query ? later(results(backend, view)) : "");
  const shortcuts = Object.entries(examples).map(([name, query]) => button(say(name), () => run(query)));
  form ??= [editor, el("div", { className: "actions" }, button(say("Run (Ctrl+Enter)"), () => run(editor.value), "primary"), ...shortcuts), output];
  return form;
}
