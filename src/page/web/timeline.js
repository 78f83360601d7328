// The ruler with its events, the graphs under it, and the playhead across them.

/** @import {Graph} from "./graphs.js" */
/** @import {Session} from "./session.js" */
import { button, byId, html, svg } from "page/dom.js";
import { chooseGraphs, worstTick } from "page/graphs.js";

const RULER_STEPS = [1, 2, 5, 10, 30, 60, 300, 600, 3000, 6000, 30000];
const MOST_RULER_LABELS = 12;
const MOST_SEPARATE_BARS = 150;

/** Something that sits on a tick's column. @param {string} kind @param {number} tick @param {number} ticks @param {string} text */
function onTick(kind, tick, ticks, text) {
  const element = html("span", { class: kind, title: text }, text);
  element.style.left = `${(100 * (tick + 0.5)) / ticks}%`;
  return element;
}

/** @param {Session} session */
function rulerMarks({ ticks }) {
  const step = RULER_STEPS.find((each) => ticks / each <= MOST_RULER_LABELS) ?? ticks;
  return Array.from({ length: Math.max(Math.ceil((ticks * 0.97 - 0.5) / step), 1) }, (_, i) =>
    onTick("number", i * step, ticks, String(i * step)),
  );
}

/** Events and sounds on the ticks that fire them, and tags where they begin. @param {Session} session */
function cueMarks({ ticks, onScreen, actors: [actor] }) {
  const marks = [];
  /** @type {string[]} */
  let tagsBefore = [];
  for (let tick = 0; tick < ticks && !onScreen; tick++) {
    const all = actor.marks(tick);
    const names = all.flatMap(({ kind, name }) => {
      if (kind === "sounds") return [`♪ ${name.split("/").pop()}`];
      if (kind === "tags") return tagsBefore.includes(name) ? [] : [`#${name}`];
      return kind === "events" ? [name] : [];
    });
    if (names.length) marks.push(onTick("cue", tick, ticks, names.join("  ")));
    tagsBefore = all.filter(({ kind }) => kind === "tags").map(({ name }) => name);
  }
  return marks;
}

/** @param {Graph} graph */
function bars({ values, top, limit = Infinity }) {
  const width = values.length > MOST_SEPARATE_BARS ? 1 : 0.86;
  /** @type {(kind: string, belongs: (value: number) => boolean) => SVGElement} */
  const path = (kind, belongs) => {
    const parts = values.map((value, tick) =>
      belongs(value)
        ? `M${tick + (1 - width) / 2} 1h${width}v${-value / (top || 1)}h${-width}z`
        : "",
    );
    return svg("path", { class: kind, d: parts.join("") });
  };
  const worst = values[worstTick(values)];
  const chart = svg(
    "svg",
    { viewBox: `0 0 ${values.length} 1`, preserveAspectRatio: "none" },
    path("bar", (value) => value < worst && value <= limit),
    path("bar worst", (value) => value === worst && value <= limit),
    path("bar over", (value) => value > limit),
  );
  if (limit <= top)
    chart.append(
      svg("path", { class: "limit", d: `M0 ${1 - limit / (top || 1)}H${values.length}` }),
    );
  return chart;
}

/** @param {Session} session @param {Graph} graph */
function graphRow(session, graph) {
  const reading = html("output", { "aria-live": "off" });
  const tick = worstTick(graph.values);
  const jump = button(
    {
      class: "jump",
      title: `Go to tick ${tick}: ${graph.reading(tick)}`,
      "aria-label": `${graph.label}: go to the worst tick`,
    },
    () => session.set({ tick, playing: false }),
    "Worst",
  );
  const label = html("span", { class: "label", title: graph.about }, graph.label);
  const element = html(
    "div",
    { class: "row graph", "data-graph": graph.key },
    label,
    reading,
    html("div", { class: "lane" }, bars(graph)),
    jump,
  );
  return { graph, reading, element };
}

/** A drag on the ruler or on any graph moves the playhead. @param {Session} session @param {HTMLElement} ruler */
function scrubWithPointer(session, ruler) {
  const timeline = byId("timeline");
  /** @param {PointerEvent} event */
  const scrub = (event) => {
    const { left, width } = ruler.getBoundingClientRect();
    session.set({
      tick: Math.floor(((event.clientX - left) / width) * session.ticks),
      playing: false,
    });
  };
  timeline.addEventListener("pointerdown", (event) => {
    if (!(event.target instanceof Element && event.target.closest(".lane"))) return;
    timeline.setPointerCapture(event.pointerId);
    scrub(event);
  });
  timeline.addEventListener("pointermove", (event) => {
    if (timeline.hasPointerCapture(event.pointerId)) scrub(event);
  });
}

/** @param {Session} session */
export function showTimeline(session) {
  const ruler = byId("ruler");
  /** @type {ReturnType<typeof graphRow>[]} */
  let rows = [];
  const showTick = () => {
    const {
      state: { tick },
      ticks,
    } = session;
    byId("playhead").style.left = `${(100 * (tick + 0.5)) / ticks}%`;
    ruler.setAttribute("aria-valuenow", String(tick));
    ruler.setAttribute("aria-valuemax", String(ticks - 1));
    byId("tick").textContent = String(tick);
    byId("time").textContent = `${Math.round((tick * 1000) / 60)} ms`;
    for (const { graph, reading } of rows) reading.textContent = graph.reading(tick);
  };
  session.observe(["subject", "animation"], () => {
    ruler.replaceChildren(...rulerMarks(session), ...cueMarks(session));
    rows = chooseGraphs(session).map((graph) => graphRow(session, graph));
    byId("graphs").replaceChildren(...rows.map((row) => row.element));
    showTick();
  });
  session.observe(["tick"], showTick);
  session.observe(["graphs"], () => (byId("graphs").hidden = !session.state.graphs));
  scrubWithPointer(session, ruler);
}
