// Each overlay is one tool's answer, turned into marks on symbols and files.

/** @import { Answer } from "./api.js" */
/** @import { Overlay, View } from "./types.js" */
import { noticesOf, records, tool } from "./api.js";
import { mention } from "./mentions.js";
import { say } from "./words.js";

const mostMarks = 1000;
const mostHotspots = 100;

/** @param {Answer} row @param {string} note @param {boolean} grave */
const mark = (row, note, grave) => ({ ...mention(row.qn ?? "", row.file ?? row.path, note), grave });

/** @param {Answer} answer */
const cut = (answer) => (answer.truncated || answer.has_more ? [say("There are more than can be shown.")] : []);

/** @type {Record<string, (project: string) => Promise<Overlay>>} */
const overlays = {
  async impact(project) {
    const answer = await tool("detect_changes", { project, limit: mostMarks });
    const symbols = records(answer.changed_symbols);
    const otherFiles = /** @type {string[]} */ (answer.changed_files).filter((file) => !symbols.some((row) => row.file === file));
    const marks = [
      ...symbols.map((row) => mark(row.change === "deleted" ? { file: row.file } : row, row.change === "deleted" ? `deleted ${row.qn}` : `${row.change}, ${row.risk}`, true)),
      ...otherFiles.map((file) => mark({ file }, say("changed"), true)),
      ...records(answer.impacted).map((row) => mark(row, `${say("hops away")}: ${row.hop}`, false)),
    ];
    const risk = marks.length > 0 ? `${say("Risk")}: ${answer.risk}. ${say("Red has changed, and amber depends on it.")}` : say("Nothing has changed.");
    return { title: "Impact of the current diff", summary: `${say("Compared with")} ${answer.base}. ${risk}`, marks, notices: [...cut(answer), ...noticesOf(answer)] };
  },

  async hotspots(project) {
    const answer = await tool("get_architecture", { project, aspects: ["hotspots"], limit: mostHotspots });
    const marks = records(answer.hotspots).map((row, rank) => mark(row, `${say("Callers")}: ${row.fan_in}`, rank < 10));
    return { title: "Hotspots", summary: say("The functions with the most callers. Red holds one of the first ten."), marks, notices: noticesOf(answer) };
  },

  async dead(project) {
    const answer = await tool("get_architecture", { project, aspects: ["dead_code"], limit: mostMarks });
    const marks = records(answer.dead_code).map((row) => mark(row, row.label, true));
    return { title: "Dead code", summary: say("What nothing refers to."), marks, notices: [...cut(answer), ...noticesOf(answer)] };
  },

  async gaps(project) {
    const query = "MATCH (f:File) RETURN f.file_path AS file, f.kind AS kind, f.detail AS detail ORDER BY file";
    const answer = await tool("query_graph", { project, graph: "missed", query, max_rows: mostMarks });
    const marks = records({ cols: answer.columns, rows: answer.rows }).map((row) => mark(row, row.detail, row.kind === "skipped"));
    return { title: "Coverage gaps", summary: say("Red was not indexed, and amber only in part."), marks, notices: [...cut(answer), ...noticesOf(answer)] };
  },
};

/** @param {View} view */
export const loadOverlay = async ({ overlay, project }) => (Object.hasOwn(overlays, overlay) ? overlays[overlay](project) : undefined);
