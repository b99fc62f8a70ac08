// The panel of decisions and memories.

/** @import { Child } from "./dom.js" */
/** @import { Backend, Memory, View } from "./types.js" */
import { el } from "./dom.js";
import { mention, mentionRow, section } from "./mentions.js";
import { say } from "./words.js";

/** @param {Backend} backend @param {Memory} memory */
export const memoryCard = (backend, memory) =>
  el("article", { className: "card" },
    el("p", {}, el("strong", {}, memory.title)),
    el("p", { className: "text" }, memory.text),
    memory.stale && el("p", { className: "notice" }, say("Code that this names has changed or gone.")),
    ...(memory.links ?? []).map((link) => mentionRow(backend, mention(link.qualified_name, link.file_path, ""))));

/** @param {Backend} backend @param {View} view @returns {Promise<Child[]>} */
export async function notesPanel(backend, view) {
  const { content, memories } = await backend.notes(view);
  return [
    el("h3", {}, say("Decisions")),
    el("p", { className: content ? "text" : "soft" }, content || say("None yet. Ask your agent to record them with manage_adr.")),
    ...section("Memories", memories, (memory) => memoryCard(backend, memory)),
    memories.length === 0 && el("p", { className: "soft" }, say("None yet. Ask your agent to remember something.")),
  ];
}
