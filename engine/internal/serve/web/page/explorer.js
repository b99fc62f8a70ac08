/** @import { Backend, Level, Overlay, Pulse, View } from "./types.js" */
import { currentView, go } from "./address.js";
import { byId, fill, later, messageOf } from "./dom.js";
import { explorePanel } from "./explore.js";
import { notesPanel } from "./notes.js";
import { lastOutcome, rounds } from "./outcomes.js";
import { loadOverlay } from "./overlays.js";
import { filtered, pictureOf } from "./picture.js";
import { projectsPanel, showProgress } from "./projects.js";
import { forgetQuery, queryPanel } from "./query.js";
import { Scene } from "./scene.js";
import { showLevelControls, showToolbar } from "./toolbar.js";
import { emptyLevel } from "./types.js";
import { say } from "./words.js";

/** Says why there is no picture, or with no text that there is one. @param {string} text */
export function showMessage(text) {
  Object.assign(byId("message"), { textContent: text, hidden: text === "" });
}

/** @param {View} view @param {Level} level */
function whyEmpty(view, level) {
  if (filtered(level, view).nodes.length > 0) return "";
  if (level.nodes.length > 0) return say("The filters hide everything here.");
  const reasons = { "projects:": "No project is indexed yet. Add one in the panel.", "result:": "Return nodes, relationships or paths to see them here." };
  return say(reasons[/** @type {keyof reasons} */ (view.place)] ?? "There is nothing to show here.");
}

/** Keeps the page in step with its address and with the graph, and loads again only what either has changed. */
export class Explorer {
  scene = new Scene();
  #backend;
  /** @type {Pulse | undefined} */
  #pulse;
  /** Rises whenever all that was loaded may be out of date. */
  #edition = 0;
  #state = "";
  #shown = emptyLevel;
  #nextRound = rounds();
  /** @type {(key: unknown[], compute: () => Promise<Level>) => Promise<Level>} */
  #level = lastOutcome();
  /** @type {(key: unknown[], compute: () => Promise<Overlay | undefined>) => Promise<Overlay | undefined>} */
  #overlay = lastOutcome();
  #fitted = lastOutcome();
  #panel = lastOutcome();

  /** @param {Backend} backend */
  constructor(backend) {
    this.#backend = backend;
  }

  /** @param {Pulse} pulse */
  hear(pulse) {
    this.#pulse = pulse;
    showProgress(pulse);
    this.#showStatus();
    const view = currentView();
    if (!view.project && !pulse.project && view.place !== "projects:") return go({ place: "projects:", panel: "projects" });
    if (!view.project && pulse.project && view.place !== "projects:") go({ project: pulse.project });
    const others = view.place === "projects:" && pulse.projects.map(({ name, progress }) => [name, !progress]);
    const state = JSON.stringify([pulse.project, pulse.generation, others]);
    const isUpdating = pulse.projects.some(({ name, progress }) => name === pulse.project && progress) && !others;
    if (state === this.#state || (isUpdating && this.#state !== "")) return;
    if (this.#state !== "") this.#edition++;
    this.#state = state;
    forgetQuery();
    void this.render();
  }

  /** Everything is loaded again once a server answers. @param {unknown} error */
  lose(error) {
    this.#state = "lost";
    showMessage(messageOf(error));
  }

  async render() {
    const [view, isNewest, backend] = [currentView(), this.#nextRound(), this.#backend];
    if (!this.#pulse || (!view.project && view.place !== "projects:")) return;
    showToolbar(view);
    const place = [view.project, view.place, view.tests, view.place === "result:" && view.query];
    const overlay = this.#overlay([view.project, view.overlay, this.#edition], async () => (backend.isLive ? loadOverlay(view) : undefined));
    // The panel says why an overlay failed.
    const marks = overlay.then((found) => found?.marks, () => undefined);
    if (view.panel) this.#showPanel(view, emptyLevel, overlay);
    const [level, failure] = await this.#level([...place, this.#edition], () => backend.level(view))
      .then((found) => /** @type {const} */ ([found, ""]), (error) => /** @type {const} */ ([emptyLevel, messageOf(error)]));
    if (!isNewest()) return;

    this.#shown = level;
    this.#showStatus();
    showMessage(failure || whyEmpty(view, level));
    showLevelControls(view, level);
    this.#showPanel(view, level, overlay);
    this.scene.camera.flat = view.flat !== "";
    this.scene.show(pictureOf(level, view, view.overlay ? [] : undefined));
    this.#fitted([...place, view.flat, view.folder, level.nodes.length > 0], () => this.scene.fit());
    const found = await marks;
    if (isNewest() && view.overlay) this.scene.show(pictureOf(level, view, found));
  }

  /** @param {View} view @param {Level} level @param {Promise<Overlay | undefined>} overlay */
  #showPanel(view, level, overlay) {
    const [backend, pulse, panel] = [this.#backend, /** @type {Pulse} */ (this.#pulse), byId("panel")];
    /** @type {Record<string, [unknown, () => import("./dom.js").Child[]]>} what each depends on, and its content */
    const panels = {
      query: [view.query, () => queryPanel(backend, view)],
      notes: [null, () => [later(notesPanel(backend, view))]],
      projects: [null, () => projectsPanel(pulse)],
    };
    const [basis, content] = Object.hasOwn(panels, view.panel) ? panels[view.panel] : [{ ...view, flat: "" }, () => explorePanel(backend, view, level, overlay)];
    this.#panel([view.project, view.panel, basis, this.#edition], () => {
      const children = content();
      // A form that is already there keeps its focus.
      if (children[0] !== panel.firstChild) fill(panel, children);
    });
  }

  #showStatus() {
    const busy = this.#pulse?.projects.filter(({ progress }) => progress).map(({ name, progress }) => `${name}: ${progress}`) ?? [];
    const parts = [
      !this.scene.hasWebGL && say("This browser has no WebGL, so only names are drawn. The panel lists the links."),
      this.#shown.omitted > 0 && `${say("Left out for lack of room")}: ${this.#shown.omitted}`,
      ...busy, ...(this.#shown.notices ?? []), ...(this.#pulse?.notices ?? []),
    ];
    const [status, text] = [byId("status"), parts.filter(Boolean).join(" · ")];
    if (status.textContent !== text) status.textContent = text;
  }
}
