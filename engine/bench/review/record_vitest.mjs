// A Vitest configuration that records which file of tests runs which function below src.
// Copy it to the project's root, and run: RECORD=out.json npx vitest run --config record_vitest.mjs
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import ts from "typescript";

const parts = mkdtempSync(join(tmpdir(), "record-"));
const setup = join(process.cwd(), "record_setup.mjs");
writeFileSync(setup, `
import { writeFileSync } from "node:fs";
import { afterAll } from "vitest";
const ran = (globalThis.ranFunctions = new Set());
afterAll((suite) => writeFileSync(${JSON.stringify(parts)} + "/" + suite.id, JSON.stringify([suite.name, [...ran]])));
`);

/** Notes each call of a function whose body starts on a line of its own. @param {string} code @param {string} id */
function instrument(code, id) {
  const file = relative(process.cwd(), id);
  if (!/^src\/.*\.tsx?$/.test(file) || /\.(test|spec)\./.test(file)) return null;
  const source = ts.createSourceFile(id, code, ts.ScriptTarget.Latest, true);
  const lines = code.split("\n");
  /** @param {ts.Node} node */
  const visit = (node) => {
    if (ts.isFunctionLike(node) && "body" in node && node.body && ts.isBlock(node.body)) {
      const { line, character } = source.getLineAndCharacterOfPosition(node.body.getStart());
      if (character === lines[line].length - 1) lines[line] += `globalThis.ranFunctions?.add("${file}:${line + 1}");`;
    }
    ts.forEachChild(node, visit);
  };
  visit(source);
  return lines.join("\n");
}

process.on("exit", () => {
  const tests = readdirSync(parts).map((part) => JSON.parse(readFileSync(join(parts, part), "utf8")));
  writeFileSync(process.env.RECORD ?? "record.json", JSON.stringify({ tests: Object.fromEntries(tests) }));
});

export default {
  plugins: [{ name: "record", enforce: "pre", transform: instrument }],
  test: { globals: true, include: ["src/**/*.test.{ts,tsx}"], setupFiles: [setup] },
};
