// A character, and an actor: one of its animations, somewhere on the screen.

/** @import {AnimationData, CharacterData, Cost, Figures, Limits, Rect} from "./types.js" */
import { readSprites } from "page/console.js";
import { PERCENT_OF_FRAME } from "page/costs.js";
import { readBrushes } from "page/ideal.js";
import { blobJson, blobRows } from "page/payload.js";
import { mirrored, rect } from "page/rect.js";

/** @typedef {CharacterData & {facts: Figures, limits: Limits, hasIdeal: boolean}} Character */

/** A finished .spr does not say what its budget was, so it is set against the whole console. */
const CONSOLE_LIMITS = {
  objs: 128,
  matrices: 32,
  line_cycles: 2124,
  vram_bytes: 256 * 1024,
  upload_bytes: 64 * 1024,
  decode_time: 100 * PERCENT_OF_FRAME,
};

/** @param {CharacterData} data @returns {Character} */
export function readCharacter(data) {
  const facts = /** @type {Figures} */ (blobJson(data.figures));
  for (const figures of [facts, facts.budget]) {
    if (figures?.decode_percent) figures.decode_time = figures.decode_percent * PERCENT_OF_FRAME;
  }
  return { ...data, facts, limits: facts.budget ?? CONSOLE_LIMITS, hasIdeal: "psnr" in data };
}

/** Whether a file that is stored this way has the cost at all. @param {Character} character @param {Cost} key */
export function hasCost({ facts }, key) {
  return key === "decode_time" ? facts.compressed : key !== "upload_bytes" || facts.streamed;
}

/** The mask of the skins that are named. @param {Character} character @param {string[]} names */
export function skinMask(character, names) {
  return character.facts.skins.reduce(
    (mask, name, i) => mask + (names.includes(name) ? 2 ** i : 0),
    0,
  );
}

/** In the order of MarkKind in src/page/ticks.c. */
const MARK_KINDS = /** @type {const} */ ([
  "travel",
  "body",
  "boxes",
  "points",
  "events",
  "sounds",
  "tags",
]);

/**
 * Something that the game is told on a tick. A point or a travel is at the left and top of `area`.
 * @typedef {{kind: typeof MARK_KINDS[number], name: string, area: Rect, angle: number}} Mark
 */

export class Actor {
  /**
   * @param {Character} character
   * @param {AnimationData} animation
   * @param {{skins: string[], mirror: boolean, follow: boolean}} look
   * @param {{x: number, y: number}} start
   */
  constructor(character, animation, { skins, mirror, follow }, start = { x: 0, y: 0 }) {
    this.character = character;
    this.animation = animation;
    this.outfit =
      animation.outfits[Math.max(character.outfits.indexOf(skinMask(character, skins)), 0)];
    this.mirror = mirror;
    this.follow = follow;
    this.start = start;
  }

  /** A tick past the end goes round a loop, and holds the last of any other. @param {number} tick */
  own(tick) {
    const { ticks, ending } = this.animation;
    return ending === "loop" ? tick % ticks : Math.min(tick, ticks - 1);
  }

  /** @param {number} tick */
  origin(tick) {
    const travel = this.follow ? this.marks(tick)[0].area : { left: 0, top: 0 };
    const reflected = this.mirror !== this.animation.reflected;
    return { x: this.start.x + travel.left, y: this.start.y + travel.top, reflected };
  }

  /** @param {number} tick */
  sprites(tick) {
    return readSprites((this.mirror ? this.outfit.mirrored : this.outfit.sprites)[this.own(tick)]);
  }

  /** @param {number} tick */
  brushes(tick) {
    return this.outfit.brushes ? readBrushes(this.outfit.brushes[this.own(tick)]) : [];
  }

  /** The first is the travel. @param {number} tick @returns {Mark[]} */
  marks(tick) {
    return blobRows(this.animation.track[this.own(tick)], 6).map(([number, id, ...sides]) => {
      const kind = MARK_KINDS[number];
      const isBox = kind === "body" || kind === "boxes";
      const area = rect(isBox ? sides : [sides[0], sides[1], sides[0], sides[1]]);
      const angle = (sides[2] / 65536) * 2 * Math.PI;
      return {
        kind,
        name: kind === "travel" || kind === "body" ? "" : this.character.facts[kind][id],
        area: this.mirror ? mirrored(area) : area,
        angle: this.mirror ? Math.PI - angle : angle,
      };
    });
  }
}
