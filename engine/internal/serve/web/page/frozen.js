// The backend of an exported file, which carries its own data.

/** @import { Backend, Level, Notes } from "./types.js" */
import { hiddenKinds } from "./address.js";
import { mention } from "./mentions.js";
import { say } from "./words.js";

/** @typedef {{key: string, name: string, label: string, file: string, line: number, signature?: string, doc?: string, calls?: number[]}} FrozenSymbol */

const absent = () => new Error(say("This file does not hold that. Run codebase-memory-mcp ui to see everything."));

/** @param {FrozenSymbol} symbol */
const listed = (symbol) => mention(symbol.key, symbol.file, symbol.label);

/** @param {{project: string, levels: Record<string, Level>, symbols: FrozenSymbol[], notes: Notes}} data @returns {Backend} */
export function frozen({ project, levels, symbols, notes }) {
  return {
    isLive: false,
    pulse: async () => ({ language: "auto", project, projects: [{ name: project, root: "" }], generation: "frozen", notices: [] }),
    async level({ place }) {
      if (!Object.hasOwn(levels, place)) throw absent();
      return levels[place];
    },
    async search(view, text) {
      const hidden = hiddenKinds(view);
      const wanted = text.toLowerCase();
      const hits = symbols.filter((s) => s.name.toLowerCase().includes(wanted) && s.file.includes(view.folder) && !hidden.has(s.label));
      return hits.toSorted((a, b) => a.name.length - b.name.length).slice(0, 30).map(listed);
    },
    async symbol(_, key) {
      const position = symbols.findIndex((symbol) => symbol.key === key);
      if (position < 0) throw absent();
      const found = symbols[position];
      const callers = symbols.filter((other) => other.calls?.includes(position)).map(listed);
      const callees = (found.calls ?? []).map((callee) => listed(symbols[callee]));
      const notices = [say("An exported file has direct calls, signatures and doc comments, and no function bodies or tests.")];
      return { ...found, source: found.signature ?? "", lists: [["Callers", callers, callers.length], ["Callees", callees, callees.length]], notices };
    },
    notes: async () => notes,
    placeOf: ({ key, file }) => (Object.hasOwn(levels, `symbol:${key}`) ? `symbol:${key}` : `file:${file}`),
  };
}
