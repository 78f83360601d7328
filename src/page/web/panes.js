// The pictures that stand side by side, and their pixels.

/** @import {Picture, Rect} from "./types.js" */
/** @import {Session} from "./session.js" */
import { Actor } from "page/character.js";
import { distinctSprites, drawSprite, readSprites } from "page/console.js";
import { drawBehind, unpremultiply } from "page/ideal.js";
import { clearPicture, grown, heightOf, mirrored, moved, rect, union, widthOf } from "page/rect.js";

const SCREEN_AREA = rect([0, 0, 256, 192]);
const MARGIN = 4;
const LONGEST_HOLD = 60;
const PREVIOUS_TINT = [255, 40, 40, 140];
const NEXT_TINT = [30, 110, 255, 140];

/**
 * @typedef {{side: "console" | "ideal", actors: Actor[], screen?: number[]}} Source
 * @typedef {Source & {title: string, subject: number | null, against?: Source}} Pane
 */

/** A pane for each file that has the animation, or one for a group's screen. @param {Session} session */
function consolePanes(session) {
  const { state, animation, character: chosen, shown } = session;
  /** @type {(title: string, subject: number | null, actors: Actor[]) => Pane} */
  const pane = (title, subject, actors) => ({
    side: "console",
    title,
    subject,
    actors,
    screen: session.screen,
  });
  if (session.onScreen || shown.length === 1) return [pane("Console", null, session.actors)];
  return shown.flatMap((character, i) => {
    const own =
      character === chosen
        ? animation
        : character.animations.find(({ name }) => name === animation.name);
    return own ? [pane(character.name, i, [new Actor(character, own, state)])] : [];
  });
}

/** @param {Session} session @returns {Pane[]} */
export function choosePanes(session) {
  const { mode } = session.state;
  const panes = consolePanes(session);
  const posed = [session.actors, ...panes.map((pane) => pane.actors)].find(
    ([actor]) => actor.character.hasIdeal,
  );
  /** @type {Pane[]} */
  const ideal = posed ? [{ side: "ideal", title: "Ideal", subject: null, actors: posed }] : [];
  if (mode === "console") return panes;
  if (mode === "ideal") return ideal.length ? ideal : panes;
  if (mode === "both") return [...ideal, ...panes];
  const against = ideal[0] ?? panes[0];
  return panes.map((pane) =>
    pane === against ? pane : { ...pane, against, title: `${pane.title} against ${against.title}` },
  );
}

/** All that an actor draws or marks over its animation. @param {Actor} actor */
export function actorBounds(actor) {
  const still = actor.mirror ? mirrored(actor.animation.bounds) : actor.animation.bounds;
  let bounds = still;
  for (let tick = 0; actor.follow && tick < actor.animation.ticks; tick++) {
    const { x, y } = actor.origin(tick);
    bounds = union(bounds, moved(still, x, y));
  }
  return bounds;
}

/** The pixels that every pane shows, as --canvas and --origin would frame them. @param {Session} session @param {Pane[]} panes */
export function chooseArea(session, panes) {
  if (session.onScreen) return SCREEN_AREA;
  const { canvas, origin } = session.data.view;
  const drawn = panes.flatMap((pane) => pane.actors.map(actorBounds)).reduce(union);
  const bounds = grown(drawn, MARGIN);
  const [width, height] =
    canvas ??
    (origin
      ? [origin[0] + bounds.right, origin[1] + bounds.bottom]
      : [widthOf(bounds), heightOf(bounds)]);
  const [x, y] = origin ?? [
    ((width - widthOf(bounds)) >> 1) - bounds.left,
    ((height - heightOf(bounds)) >> 1) - bounds.top,
  ];
  return moved(rect([0, 0, Math.max(width, 1), Math.max(height, 1)]), -x, -y);
}

/** The console's OBJs, once each, with the origin that their positions are from. @param {Source} source @param {number} tick */
export function spritesOf({ screen, actors: [actor] }, tick) {
  if (screen) return { origin: { x: 0, y: 0 }, sprites: readSprites(screen[tick]) };
  return { origin: actor.origin(tick), sprites: distinctSprites(actor.sprites(tick)) };
}

/** @param {Source} source @param {number} tick @param {Rect} area */
export function render({ side, actors, screen }, tick, area) {
  const picture = clearPicture(area);
  if (side === "console") {
    const origin = screen ? { x: 0, y: 0 } : actors[0].origin(tick);
    for (const sprite of screen ? readSprites(screen[tick]) : actors[0].sprites(tick))
      drawSprite(picture, sprite, origin);
    return picture;
  }
  for (const actor of actors) {
    const origin = actor.origin(tick);
    for (const brush of actor.brushes(tick)) drawBehind(picture, brush, origin);
  }
  unpremultiply(picture);
  return picture;
}

/** The actor and the limb that the ideal has at a pixel, or else just beside it. @param {Actor[]} actors @param {number} tick @param {number} x @param {number} y */
export function limbAt(actors, tick, x, y) {
  const pixel = rect([x, y, x + 1, y + 1]);
  for (const area of [pixel, grown(pixel, 2)]) {
    for (const actor of actors) {
      const picture = clearPicture(area);
      const brush = actor.brushes(tick).find((each) => {
        drawBehind(picture, { ...each, opacity: 256 }, actor.origin(tick));
        return picture.image.data.some((value, at) => at % 4 === 3 && value >= 96);
      });
      if (brush) return { actor, limb: actor.character.limbs[brush.limb] };
    }
  }
  return null;
}

/** Turns `picture` into its error: dark where it agrees, then red, yellow and white. @param {Picture} picture @param {Picture} reference */
function showDifference({ image: { data } }, { image: { data: wanted } }) {
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3] - wanted[at + 3];
    if (!data[at + 3] && !wanted[at + 3]) continue;
    let squares = 0;
    for (let c = at; c < at + 3; c++) {
      // As the scores count it: over black, and over white.
      const error = (data[c] * data[at + 3] - wanted[c] * wanted[at + 3]) / 255;
      squares += error ** 2 + (error - alpha) ** 2;
    }
    const heat = 6 * Math.sqrt(squares / 6);
    data.set([24 + heat, heat < 231 ? 26 : heat - 205, heat < 460 ? 32 : heat - 428, 255], at);
  }
}

/** @param {Pane} pane @param {number} tick @param {Rect} area */
export function renderPane(pane, tick, area) {
  const picture = render(pane, tick, area);
  if (pane.against) showDifference(picture, render(pane.against, tick, area));
  return picture;
}

/**
 * The nearest other picture on each side of a tick, as shadows of one colour.
 * @param {Pane} pane @param {number} tick @param {number} ticks @param {Rect} area
 */
export function renderOnionSkin(pane, tick, ticks, area) {
  const shadows = clearPicture(area).image;
  const current = render(pane, tick, area).image.data;
  const wraps = pane.actors.every((actor) => actor.animation.ending === "loop" && !actor.follow);
  for (const direction of [-1, 1]) {
    for (let distance = 1; distance <= Math.min(LONGEST_HOLD, ticks - 1); distance++) {
      const other = tick + direction * distance;
      if (!wraps && (other < 0 || other >= ticks)) break;
      const { data } = render(pane, (other + ticks) % ticks, area).image;
      if (data.every((value, at) => value === current[at])) continue;
      for (let at = 0; at < data.length; at += 4) {
        if (data[at + 3] >= 128) shadows.data.set(direction < 0 ? PREVIOUS_TINT : NEXT_TINT, at);
      }
      break;
    }
  }
  return shadows;
}
