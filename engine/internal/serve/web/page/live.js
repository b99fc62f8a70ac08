// The backend that asks a server's tools.

/** @import { Answer } from "./api.js" */
/** @import { Backend, Level, Mention, Notes, Pulse, SymbolDetails, View } from "./types.js" */
import { hiddenKinds } from "./address.js";
import { noticesOf, post, records, tool } from "./api.js";
import { messageOf } from "./dom.js";
import { mention } from "./mentions.js";
import { isFunction } from "./picture.js";
import { graphOf, runQuery } from "./query.js";
import { say } from "./words.js";

const mostHits = 30;
/** How a type, a variable, a route or a channel is used, since few of them are called. */
const otherUses = ["CALLS", "READS", "WRITES", "USES_TYPE", "INHERITS", "IMPLEMENTS", "HANDLES", "HTTP_CALLS", "GRPC_CALLS", "GRAPHQL_CALLS",
  "TRPC_CALLS", "ASYNC_CALLS", "EMITS", "LISTENS_ON", "CONFIGURES"];

/** @param {View} view @param {string} text */
async function search(view, text) {
  const literal = text.replaceAll(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  /** @param {object} args */
  const ask = async (args) => records(await tool("search_graph", { project: view.project, file_pattern: view.folder, limit: mostHits, ...args }));
  const loosely = { [/[./]/.test(text) ? "qn_pattern" : "name_pattern"]: literal.replaceAll("/", "\\.") };
  const lists = text.includes(" ") ? [ask({ query: text })] : [ask({ name_pattern: `^${literal}$` }), ask({ name_pattern: `^${literal}` }), ask(loosely)];
  const hidden = hiddenKinds(view).add("Module").add("Folder").add("Project");
  const rows = new Map((await Promise.all(lists)).flat().map((row) => [row.qn, row]));
  return [...rows.values()].filter((row) => !hidden.has(row.label)).slice(0, mostHits).map((row) => mention(row.qn, row.file, row.label));
}

/** One row of a trace, with how its edge was found. @param {Answer} row */
function step(row) {
  const evidence = { lsp: "by type", language_rule: "by scope or import", heuristic: "a guess by name", observed: "seen at run time" };
  const how = say(evidence[/** @type {keyof evidence} */ (row.strategy)] ?? "");
  return mention(row.qn, row.file, [row.edge, how, row.via && `${say("via")} ${row.via}`].filter(Boolean).join(", "));
}

/** @param {View} view @param {string} key @returns {Promise<SymbolDetails>} */
async function symbol({ project, tests }, key) {
  // A node with no source, such as an environment variable, still has uses.
  const code = await tool("get_code_snippet", { project, qualified_name: key })
    .catch((error) => /** @type {Answer} */ ({ name: key, label: "", notices: [messageOf(error)] }));
  if (code.status === "ambiguous") throw new Error(code.message);
  const [inward, outward, types] = isFunction(code) ? ["Callers", "Callees", []] : ["Used by", "Uses", otherUses];
  const wanted = { include_evidence: true, include_unproven: true, include_tests: tests !== "" };
  const trace = await tool("trace_path", { project, function_name: key, depth: 1, edge_types: types, ...wanted });
  /** @param {string} title @param {string} field @returns {[string, Mention[], number]} */
  const list = (title, field) => [title, records(trace[field]).map(step), trace[`${field}_total`] ?? 0];
  const looseEnds = [list("Used as a value", "references"), list("Unproven calls of this name", "unproven")];
  const hiddenTests = trace.hidden_tests ? [`${say("Hidden test code, which Filters can show")}: ${trace.hidden_tests}`] : [];
  return {
    name: code.name, label: code.label, file: code.file_path, line: code.start_line, doc: code.docstring, source: code.source ?? "",
    lists: [list(inward, "callers"), list(outward, "callees"), ...looseEnds.filter(([, , total]) => total > 0)],
    notices: [...hiddenTests, ...noticesOf(code, trace).filter((notice) => !notice.startsWith("include_tests"))],
  };
}

/** @type {Backend} */
export const live = {
  isLive: true,
  pulse: async ({ project }) => /** @type {Pulse} */ (await post("pulse", { project })),
  async level(view) {
    const result = view.place === "result:" ? graphOf(await runQuery(view)) : {};
    return /** @type {Level} */ (await post("level", { project: view.project, place: view.place, tests: view.tests !== "", ...result }));
  },
  search,
  symbol,
  async notes({ project }) {
    const [decisions, memories] = await Promise.all([tool("manage_adr", { project }), tool("memories", { project, limit: 10_000 })]);
    return /** @type {Notes} */ ({ content: decisions.content, memories: memories.memories });
  },
  placeOf: ({ key }) => `symbol:${key}`,
};
