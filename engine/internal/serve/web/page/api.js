import { takeSecret } from "./address.js";
import { say } from "./words.js";

/** @typedef {Record<string, any>} Answer JSON from the server, whose fields docs/reference/tools.md describes. */

const tokenName = "codebase-memory-token";

/** Keeps the key that the address came with, if it came with one. */
export async function signIn() {
  const ticket = takeSecret("ticket");
  const token = takeSecret("token") ?? (ticket && (await post("session", { ticket }).catch(() => undefined))?.token);
  if (token) localStorage.setItem(tokenName, token);
}

/** @param {string} route @param {object} request @returns {Promise<Answer>} */
export async function post(route, request) {
  const headers = { "Content-Type": "application/json", Authorization: `Bearer ${localStorage.getItem(tokenName)}` };
  const response = await fetch(`api/${route}`, { method: "POST", headers, body: JSON.stringify(request) }).catch((cause) => {
    throw new Error(say("The server has stopped. This page goes on when one starts: run codebase-memory-mcp ui."), { cause });
  });
  const answer = await response.json();
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/** @param {string} name @param {object} args */
export const tool = (name, args) => post(`tools/${name}`, args);

/** Turns a tool's table into records. Those of a grouped table get their qn and file. @param {Answer | undefined} table @returns {Answer[]} */
export function records(table) {
  /** @param {unknown[]} row @returns {Answer} */
  const record = (row) => Object.fromEntries(row.map((cell, i) => [table?.cols[i], cell]));
  /** @param {{qn_prefix: string, file: string, rows: unknown[][]}} group */
  const ofGroup = ({ qn_prefix: prefix, file, rows }) =>
    rows.map(record).map((row) => Object.assign(row, { file, qn: prefix ? `${prefix}.${row.name}` : row.name }));
  return table?.groups?.flatMap(ofGroup) ?? table?.rows?.map(record) ?? [];
}

/** What an answer admits that it lacks. @param {...Answer} answers @returns {string[]} */
export const noticesOf = (...answers) => [...new Set(answers.flatMap((answer) => [answer.notices ?? [], answer.coverage_note ?? []].flat()))];
