// The panes on the page: their size, their backgrounds, and clicks on them.

/** @import {Pane} from "./panes.js" */
/** @import {Session} from "./session.js" */
/** @import {Rect} from "./types.js" */
import { counted, decibels, kilobytes } from "page/costs.js";
import { button, byId, html, paint, press, svg } from "page/dom.js";
import { drawOverlays } from "page/overlays.js";
import { chooseArea, choosePanes, limbAt, renderOnionSkin, renderPane } from "page/panes.js";
import { bindPanning, pointAt, scrollToCentre } from "page/panning.js";
import { heightOf, widthOf } from "page/rect.js";

const LARGEST_FITTED_ZOOM = 8;
/** Any animation that fits at this zoom gets it, whatever the size of the others. */
const LEGIBLE_ZOOM = 2;

class PaneView {
  /** @param {Session} session @param {Pane} pane @param {Rect} area */
  constructor(session, pane, area) {
    this.session = session;
    this.pane = pane;
    this.area = area;
    this.onion = html("canvas", { class: "onion" });
    this.pixels = html("canvas", { class: "pixels", role: "img", "aria-label": pane.title });
    this.marks = svg("svg", {
      viewBox: `${area.left} ${area.top} ${widthOf(area)} ${heightOf(area)}`,
    });
    this.frame = html("div", { class: "frame" }, this.onion, this.pixels, this.marks);
    this.viewport = html("div", { class: "viewport" }, this.frame);
    this.reading = html("span", { class: "reading" });
    const caption = html("figcaption", {}, this.#title(), this.reading);
    this.element = html(
      "figure",
      { class: "pane", "data-side": pane.against ? "difference" : pane.side },
      caption,
      this.viewport,
    );
    bindPanning(session, this, (event) => this.#pick(event));
  }

  #title() {
    const { title, subject } = this.pane;
    if (subject === null) return html("strong", {}, title);
    const choice = button(
      { title: "Show this file's graphs" },
      () => this.session.choose(subject),
      title,
    );
    press(choice, subject === this.session.state.subject);
    return choice;
  }

  /** A click chooses a member of a group, or else a limb. @param {MouseEvent} event */
  #pick(event) {
    const { session } = this;
    const { actors, subject } = this.pane;
    const { x, y } = pointAt(this, event.clientX, event.clientY);
    const found = limbAt(actors, session.state.tick, Math.floor(x), Math.floor(y));
    if (session.onScreen) {
      if (found)
        session.choose(
          session.characters.indexOf(found.actor.character),
          found.actor.animation.name,
        );
      return;
    }
    if (subject !== null) session.choose(subject);
    session.set(found ? { limb: found.limb, tab: "limbs", playing: false } : { limb: "" });
  }

  #describe() {
    const { side, actors } = this.pane;
    const { tick } = this.session.state;
    if (side === "ideal") return "with no limits";
    if (this.session.onScreen) return counted(actors.length, "character");
    const [{ character, animation }] = actors;
    const own = actors[0].own(tick);
    const score = animation.score ? [decibels(animation.score.ticks[own])] : [];
    return [
      kilobytes(character.facts.file_bytes),
      counted(animation.costs[own].objs, "OBJ"),
      ...score,
    ].join(" · ");
  }

  draw() {
    const { session, pane, area } = this;
    const { tick, onion } = session.state;
    paint(this.pixels, renderPane(pane, tick, area).image);
    this.onion.hidden = !onion;
    if (onion) paint(this.onion, renderOnionSkin(pane, tick, session.ticks, area));
    this.marks.replaceChildren(...drawOverlays(pane, session.state, area));
    this.reading.textContent = this.#describe();
  }

  /** @param {number} scale CSS pixels to one of the console's. @param {HTMLImageElement | null} backdrop */
  resize(scale, backdrop) {
    const { frame, viewport, area } = this;
    frame.style.width = `${widthOf(area) * scale}px`;
    frame.style.height = `${heightOf(area) * scale}px`;
    viewport.removeAttribute("style");
    scrollToCentre(this, this.session.state.centre);
    if (!backdrop) return;
    // A level starts at the corner of a screen or a --canvas, and is otherwise centred on whole pixels.
    const centred = !this.session.onScreen && !this.session.data.view.canvas;
    const left = frame.offsetLeft + (centred ? ((widthOf(area) - backdrop.width) >> 1) * scale : 0);
    const top = frame.offsetTop + (centred ? ((heightOf(area) - backdrop.height) >> 1) * scale : 0);
    viewport.style.backgroundImage = `url("${backdrop.src}")`;
    viewport.style.backgroundRepeat = "no-repeat";
    viewport.style.backgroundPosition = `${left}px ${top}px`;
    viewport.style.backgroundSize = `${backdrop.width * scale}px`;
  }
}

/**
 * The largest zoom that fits. It is held to what fits the character's middling animation, so
 * that the size seldom jumps from one animation to the next.
 * @param {Session} session @param {PaneView} view
 */
function fittedZoom(session, { viewport, area }) {
  const { offsetWidth, offsetHeight } = viewport;
  /** @param {Rect} shown */
  const fit = (shown) => Math.min(offsetWidth / widthOf(shown), offsetHeight / heightOf(shown));
  const others = session.onScreen
    ? [Infinity]
    : session.character.animations.map(({ bounds }) => fit(bounds));
  const usual = Math.max(others.sort((a, b) => a - b)[(others.length - 1) >> 1], LEGIBLE_ZOOM);
  return Math.max(Math.min(fit(area), usual, LARGEST_FITTED_ZOOM), 1);
}

/** @param {Session} session */
export function showStage(session) {
  const stage = byId("stage");
  /** @type {PaneView[]} */
  let views = [];
  /** @type {HTMLImageElement | null} */
  let backdrop = null;

  const resize = () => {
    const zoom = session.state.zoom || fittedZoom(session, views[0]);
    // A whole number of the display's own pixels, or some would be wider than others.
    const scale = Math.max(Math.floor(zoom * devicePixelRatio), 1) / devicePixelRatio;
    stage.dataset.zoom = String(session.state.zoom || scale);
    for (const view of views) view.resize(scale, backdrop);
  };
  const draw = () => views.forEach((view) => view.draw());

  session.observe(["subject", "animation", "mode", "skins", "mirror", "follow"], () => {
    const panes = choosePanes(session);
    const area = chooseArea(session, panes);
    views = panes.map((pane) => new PaneView(session, pane, area));
    stage.classList.toggle("screen", session.onScreen);
    stage.replaceChildren(...views.map((view) => view.element));
    resize();
    draw();
  });
  session.observe(["tick", "bones", "objs", "onion", "boxes", "limb"], draw);
  session.observe(["zoom"], resize);
  session.observe(["centre"], () =>
    views.forEach((view) => scrollToCentre(view, session.state.centre)),
  );
  session.observe(["background"], () => {
    const { background } = session.state;
    stage.classList.toggle("clear", background === "none");
    stage.style.setProperty("--behind", background === "none" ? "transparent" : background);
  });
  session.observe(["backdrop"], () => {
    backdrop = null;
    resize();
    if (!session.state.backdrop) return;
    const image = new Image();
    image.onload = () => {
      backdrop = image;
      resize();
    };
    image.src = session.state.backdrop;
  });
  new ResizeObserver(resize).observe(stage);
}
