// The Budget panel: each limit's worst use, and where a file's bytes go.

/** @import {Character} from "./character.js" */
/** @import {Session} from "./session.js" */
/** @import {Cost, TickCost} from "./types.js" */
import { hasCost } from "page/character.js";
import { amountOf, COST_KEYS, COSTS, decibels, kilobytes } from "page/costs.js";
import { button, byId, html } from "page/dom.js";
import { worstTick } from "page/graphs.js";
import { keyed, line, meter } from "page/meters.js";
import { groupBudget } from "page/shares.js";

/** @type {[string, RegExp][]} What each of the format's chunks is for; the last takes the rest. */
const CHUNK_PURPOSES = [
  ["Names", /NAME|HEAD|RNDG/],
  ["Colours", /CMAP|RCOL/],
  ["Animations", /ANIM/],
  ["Matrices", /MTRX/],
  ["Picture layouts", /PICT|LOOK|PIEC|BLCK/],
  ["Tiles", /./],
];

/** Goes to the worst tick of any animation. @param {Session} session @param {(animation: Character["animations"][0]) => number[]} valuesOf */
function jumpToWorst(session, valuesOf) {
  const all = session.character.animations.map(valuesOf);
  const animation = worstTick(all.map((values) => values[worstTick(values)]));
  session.set({ animation, tick: worstTick(all[animation]), playing: false });
}

/** @param {Session} session @param {Cost} key */
function useOf(session, key) {
  const { facts, limits, animations } = session.character;
  const { label, about, flag } = COSTS[key];
  const limit = limits[key];
  const parts = [
    line(label, amountOf(key, facts[key], limit)),
    ...(limit ? [meter([facts[key]], limit)] : []),
  ];
  const title = `${about} (${flag})`;
  if (!(key in animations[0].costs[0])) return html("div", { class: "use", title }, ...parts);
  const jump = () =>
    jumpToWorst(session, ({ costs }) => costs.map((cost) => cost[/** @type {TickCost} */ (key)]));
  return button({ class: "use", title: `${title}. Click for the worst tick` }, jump, ...parts);
}

/** @param {Session} session */
function quality(session) {
  const {
    character,
    animation: { name, score },
  } = session;
  if (!score) return [];
  const jump = () =>
    jumpToWorst(
      session,
      (animation) => animation.score?.ticks.map((psnr) => -(psnr ?? Infinity)) ?? [-Infinity],
    );
  return [
    html("h2", {}, "Picture"),
    button(
      { class: "use", title: "More decibels are better. Click for the worst tick" },
      jump,
      line("All animations", decibels(character.psnr)),
    ),
    html(
      "div",
      {
        class: "use",
        title: "How many different pictures the console shows, of those in the ideal",
      },
      line(`Pictures in ${name}`, `${score.pictures_shown} of ${score.pictures_wanted}`),
    ),
  ];
}

/** @param {Character} character */
function bytes({ chunks, facts }) {
  /** @type {Map<string, number>} */
  const sums = new Map();
  for (const chunk of chunks) {
    const [purpose] = CHUNK_PURPOSES.find(([, tags]) => tags.test(chunk.tag)) ?? ["Other"];
    sums.set(purpose, (sums.get(purpose) ?? 0) + chunk.bytes);
  }
  const sorted = [...sums].sort((a, b) => b[1] - a[1]);
  return [
    html("h2", {}, "Where the bytes go"),
    meter(
      sorted.map(([, size]) => size),
      facts.file_bytes,
    ),
    ...sorted.map(([purpose, size], i) => line(keyed(i, purpose), kilobytes(size))),
  ];
}

/** @param {Session} session */
function characterBudget(session) {
  const { character, characters } = session;
  const keys = COST_KEYS.filter((key) => hasCost(character, key));
  const heading = character.facts.budget ? "Most used, of its budget" : "Most used, of the console";
  return [
    ...(characters.length > 1 ? [html("h3", {}, character.name)] : []),
    html("h2", {}, heading),
    ...keys.map((key) => useOf(session, key)),
    ...quality(session),
    ...bytes(character),
  ];
}

/** @param {Session} session */
export function showBudget(session) {
  const panel = byId("budget");
  session.observe(["subject", "animation", "resource"], () => {
    const { group } = session.data;
    // This rebuilds the button that caused it, which should keep the focus.
    const focused = [...panel.children].findIndex((child) => child === document.activeElement);
    panel.replaceChildren(
      ...(group && session.onScreen ? groupBudget(session, group) : characterBudget(session)),
    );
    /** @type {HTMLElement | undefined} */ (panel.children[focused])?.focus();
  });
}
