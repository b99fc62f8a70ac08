// The shapes that the modules share. Node, Link and Level mirror the Go package level.

/**
 * @typedef {object} Node
 * @property {string} key
 * @property {string} name
 * @property {string} label
 * @property {string} path
 * @property {string} opens
 * @property {string} [project]
 * @property {string} [about]
 * @property {number} lines
 * @property {number} [files]
 * @property {number} [methods]
 * @property {boolean} [outside]
 * @property {number} group
 * @property {number} x
 * @property {number} y
 * @property {number} height
 * @property {number} radius
 */

/** @typedef {{from: number, to: number, types: Record<string, number>, main?: boolean}} Link */
/** @typedef {{nodes: Node[], links: Link[], groups: string[], omitted: number, notices?: string[], file?: string}} Level */

/**
 * All that the address holds. A switch is on when it is not empty.
 * @typedef {object} View
 * @property {string} project
 * @property {string} place KIND:PATH
 * @property {string} select a node's key
 * @property {string} panel query, notes, projects or nothing
 * @property {string} overlay
 * @property {string} query
 * @property {string} hide labels and edge types, joined by commas
 * @property {string} folder
 * @property {string} flat
 * @property {string} tests
 * @property {string} all
 */

/** @typedef {{key: string, name: string, file: string, note: string, isFile?: boolean, grave?: boolean}} Mention A symbol or a file in a list. */
/** @typedef {{title: string, summary: string, marks: Mention[], notices: string[]}} Overlay */
/** @typedef {{id: number, title: string, text: string, status: string, stale: boolean, links?: {qualified_name: string, file_path: string}[] | null}} Memory */
/** @typedef {{content?: string, memories: Memory[]}} Notes */
/** @typedef {{name: string, label: string, file: string, line: number, doc?: string, source: string, lists: [string, Mention[], number][], notices: string[]}} SymbolDetails */
/** @typedef {{language: string, projects: {name: string, root: string, progress?: string}[], project: string, generation: string, notices: string[]}} Pulse */

/**
 * Where the page gets its data: a server, or the exported file itself.
 * @typedef {object} Backend
 * @property {boolean} isLive
 * @property {(view: View) => Promise<Pulse>} pulse
 * @property {(view: View) => Promise<Level>} level
 * @property {(view: View, text: string) => Promise<Mention[]>} search
 * @property {(view: View, key: string) => Promise<SymbolDetails>} symbol
 * @property {(view: View) => Promise<Notes>} notes
 * @property {(mention: Mention) => string} placeOf where to show a symbol
 */

export const emptyLevel = /** @type {Level} */ ({ nodes: [], links: [], groups: [], omitted: 0 });
