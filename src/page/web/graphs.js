// The figures that are drawn under the timeline, tick by tick.

/** @import {Sprite} from "./console.js" */
/** @import {Session} from "./session.js" */
/** @import {TickCost} from "./types.js" */
import { hasCost } from "page/character.js";
import { readSprites, spriteCycles } from "page/console.js";
import { amountOf, COSTS, decibels } from "page/costs.js";

const SCREEN_LINES = 192;

/**
 * @typedef {object} Graph
 * @property {string} key
 * @property {string} label
 * @property {string} about
 * @property {number[]} values Higher is worse.
 * @property {number} top The value at the graph's full height.
 * @property {number} [limit]
 * @property {(tick: number) => string} reading
 */

/** @param {number[]} values */
export const worstTick = (values) =>
  values.reduce((worst, value, tick) => (value > values[worst] ? tick : worst), 0);

/** The root mean square error that a score stands for. @param {number | null} psnr */
const errorOf = (psnr) => (psnr === null ? 0 : 10 ** (-psnr / 20));

/** @param {Session} session @returns {Graph[]} */
function errorGraph({ animation: { score }, character, onScreen }) {
  if (!score || onScreen) return [];
  // All of a character's animations have one scale, so that they can be compared.
  const all = character.animations.flatMap(
    (animation) => animation.score?.ticks.map(errorOf) ?? [],
  );
  return [
    {
      key: "error",
      label: "Error",
      about:
        "How far the console's picture is from the ideal, with no skin worn. More decibels are better",
      values: score.ticks.map(errorOf),
      top: all[worstTick(all)],
      reading: (tick) => decibels(score.ticks[tick]),
    },
  ];
}

/** @param {Sprite[]} sprites */
function busiestLine(sprites) {
  const lines = new Int32Array(SCREEN_LINES);
  for (const sprite of sprites) {
    const end = Math.min(sprite.box.bottom, SCREEN_LINES);
    for (let line = Math.max(sprite.box.top, 0); line < end; line++)
      lines[line] += spriteCycles(sprite);
  }
  return Math.max(...lines);
}

/** @param {Session} session @param {TickCost} key @returns {Graph} */
function costGraph({ actors, ticks, screen, character, data }, key) {
  // Characters add to each other's scanline time only where they stand on the same lines.
  const values = Array.from({ length: ticks }, (_, tick) =>
    screen && key === "line_cycles"
      ? busiestLine(readSprites(screen[tick]))
      : actors.reduce((sum, actor) => sum + actor.animation.costs[actor.own(tick)][key], 0),
  );
  const limit = screen
    ? data.group?.resources.find((resource) => resource.key === key)?.limit
    : character.limits[key];
  const top = Math.max(limit ?? 0, values[worstTick(values)]);
  return {
    key,
    ...COSTS[key],
    values,
    top,
    limit,
    reading: (tick) => amountOf(key, values[tick], limit),
  };
}

/** The first is the one that "worst tick" goes by. @param {Session} session */
export function chooseGraphs(session) {
  /** @type {TickCost[]} */
  const all = ["objs", "matrices", "line_cycles", "upload_bytes", "decode_time"];
  const keys = all.filter((key) => session.actors.some((actor) => hasCost(actor.character, key)));
  return [...errorGraph(session), ...keys.map((key) => costGraph(session, key))];
}
