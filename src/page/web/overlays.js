// Marks over a pane: bones, OBJs, boxes and the chosen limb. They are in the console's pixels.

/** @import {Actor} from "./character.js" */
/** @import {Pane} from "./panes.js" */
/** @import {State} from "./session.js" */
/** @import {Rect} from "./types.js" */
import { svg } from "page/dom.js";
import { drawBehind } from "page/ideal.js";
import { spritesOf } from "page/panes.js";
import { asFloats, blobRows } from "page/payload.js";
import { clearPicture, contains, heightOf, offsetIn, widthOf } from "page/rect.js";
import { SCREEN } from "page/session.js";

const POINTER_LENGTH = 6;

/** @param {string} kind @param {Rect} area */
function box(kind, area) {
  return svg("rect", {
    class: kind,
    x: area.left,
    y: area.top,
    width: widthOf(area),
    height: heightOf(area),
  });
}

/** @param {number} x @param {number} y */
const cross = (x, y) => `M${x - 2} ${y}h4M${x} ${y - 2}v4`;

/** @param {Actor} actor @param {number} tick */
function bones(actor, tick) {
  const blob = actor.animation.bones?.[actor.own(tick)];
  if (blob === undefined) return [];
  const facing = actor.origin(tick).reflected ? -1 : 1;
  const ends = blobRows(blob, 4)
    .map(asFloats)
    .filter((bone) => bone.every(Number.isFinite));
  const lines = ends
    .map(([x, y, toX, toY]) => `M${x * facing} ${y}L${toX * facing} ${toY}`)
    .join("");
  const joints = ends.map(([x, y]) => `M${x * facing} ${y}h0`).join("");
  return [
    svg("path", { class: "bone-edge", d: lines }),
    svg("path", { class: "bone", d: lines }),
    svg("path", { class: "joint", d: joints }),
  ];
}

/** @param {Actor} actor @param {number} tick */
function boxes(actor, tick) {
  const marks = actor.marks(tick).flatMap(({ kind, area, angle }) => {
    if (kind === "body" || kind === "boxes")
      return [box(kind === "body" ? "body-box" : "hit-box", area)];
    if (kind !== "points") return /** @type {SVGElement[]} */ ([]);
    const pointer = `M${area.left} ${area.top}l${POINTER_LENGTH * Math.cos(angle)} ${-POINTER_LENGTH * Math.sin(angle)}`;
    return [svg("path", { class: "point", d: cross(area.left, area.top) + pointer })];
  });
  return [...marks, svg("path", { class: "origin", d: cross(0, 0) })];
}

/** The edge of one limb, whatever lies in front of it. @param {Actor} actor @param {number} tick @param {string} name @param {Rect} area */
function limbOutline(actor, tick, name, area) {
  const picture = clearPicture(area);
  for (const brush of actor.brushes(tick)) {
    if (actor.character.limbs[brush.limb] === name)
      drawBehind(picture, { ...brush, opacity: 256 }, actor.origin(tick));
  }
  /** @type {(x: number, y: number) => boolean} */
  const inside = (x, y) =>
    contains(area, x, y) && picture.image.data[4 * offsetIn(area, x, y) + 3] >= 96;
  let edges = "";
  for (let y = area.top; y <= area.bottom; y++) {
    for (let x = area.left; x <= area.right; x++) {
      if (inside(x, y) !== inside(x - 1, y)) edges += `M${x} ${y}v1`;
      if (inside(x, y) !== inside(x, y - 1)) edges += `M${x} ${y}h1`;
    }
  }
  return svg("path", { class: "limb-outline", d: edges });
}

/** @param {{x: number, y: number}} origin @param {SVGElement[]} marks */
const placed = ({ x, y }, marks) => svg("g", { transform: `translate(${x} ${y})` }, ...marks);

/** @param {Pane} pane @param {number} tick */
function objs(pane, tick) {
  const { origin, sprites } = spritesOf(pane, tick);
  return placed(
    origin,
    sprites.map((sprite) => box(sprite.affine ? "affine-obj" : "plain-obj", sprite.box)),
  );
}

/** @param {Pane} pane @param {State} state @param {Rect} area */
export function drawOverlays(pane, state, area) {
  const { tick } = state;
  /** @type {SVGElement[]} */
  const marks = state.objs && pane.side === "console" ? [objs(pane, tick)] : [];
  for (const actor of pane.actors) {
    if (state.bones) marks.push(placed(actor.origin(tick), bones(actor, tick)));
    if (state.boxes) marks.push(placed(actor.origin(tick), boxes(actor, tick)));
  }
  if (state.limb && state.subject !== SCREEN)
    marks.push(limbOutline(pane.actors[0], tick, state.limb, area));
  return marks;
}
