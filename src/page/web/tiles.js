// The Tiles panel: the palette, and every block that the file stores, with those in use lit.

/** @import {Character} from "./character.js" */
/** @import {Sprite} from "./console.js" */
/** @import {Session} from "./session.js" */
/** @import {Rect} from "./types.js" */
import { channelOf, drawSprite, readSprites } from "page/console.js";
import { counted } from "page/costs.js";
import { byId, byIdAs, html, paint, svg } from "page/dom.js";
import { blobHalves } from "page/payload.js";
import { clearPicture, heightOf, rect, widthOf } from "page/rect.js";

const SHEET_WIDTH = 264;
const UPRIGHT = [256, 0, 0, 256, 0, 0];

/** @param {Sprite} sprite */
const blockOf = ({ tiles, width }) => `${tiles} ${width}`;

/** Each block once, in the colours of its first use, tallest first. @param {Character} character */
function storedBlocks({ animations, outfits }) {
  /** @type {Map<string, Sprite>} */
  const blocks = new Map();
  const ticks = outfits.flatMap((_, i) =>
    animations.flatMap((animation) => animation.outfits[i].sprites),
  );
  for (const blob of new Set(ticks)) {
    for (const sprite of readSprites(blob))
      if (!blocks.has(blockOf(sprite))) blocks.set(blockOf(sprite), sprite);
  }
  return [...blocks.values()].sort((a, b) => b.height - a.height || b.width - a.width);
}

/** Lays the blocks out in rows. @param {Character} character */
function drawSheet(character) {
  const blocks = storedBlocks(character);
  /** @type {Map<string, Rect>} */
  const places = new Map();
  let [x, top, bottom] = [0, 0, 1];
  for (const block of blocks) {
    if (x + block.width > SHEET_WIDTH) [x, top] = [0, bottom + 1];
    places.set(blockOf(block), rect([x, top, x + block.width, top + block.height]));
    x += block.width + 1;
    bottom = Math.max(bottom, top + block.height);
  }
  const picture = clearPicture(rect([0, 0, SHEET_WIDTH, bottom]));
  [...places.values()].forEach((box, i) =>
    drawSprite(
      picture,
      { ...blocks[i], box, window: box, matrix: UPRIGHT, alpha: 255 },
      { x: 0, y: 0 },
    ),
  );
  return { places, image: picture.image };
}

/** The file's colours run from entry 0, and the entries before its first are black. @param {Character} character */
function swatches({ palette }) {
  return Array.from(blobHalves(palette), (colour, index) => {
    const hex = [0, 1, 2].map((c) => channelOf(colour, c).toString(16).padStart(2, "0")).join("");
    const swatch = html("i", { title: `${index}: #${hex}` });
    swatch.style.background = `#${hex}`;
    return swatch;
  });
}

/** @param {Session} session */
export function showTiles(session) {
  /** @type {{character: Character, places: Map<string, Rect>} | null} */
  let sheet = null;
  const lit = svg("path", { class: "in-use" });
  const marks = svg("svg", {}, lit);
  byId("sheet").append(marks);
  session.observe(["tab", "subject", "animation", "tick", "skins"], () => {
    const { character, state } = session;
    if (state.tab !== "tiles" || session.onScreen) return;
    if (sheet?.character !== character) {
      const { places, image } = drawSheet(character);
      sheet = { character, places };
      paint(byIdAs("blocks", HTMLCanvasElement), image);
      marks.setAttribute("viewBox", `0 0 ${image.width} ${image.height}`);
      byId("palette").replaceChildren(...swatches(character));
      byId("block-count").textContent = `${counted(places.size, "block")} of tiles`;
    }
    const { places } = sheet;
    const used = session.actors[0]
      .sprites(state.tick)
      .flatMap((sprite) => places.get(blockOf(sprite)) ?? []);
    lit.setAttribute(
      "d",
      used
        .map((box) => `M${box.left} ${box.top}h${widthOf(box)}v${heightOf(box)}H${box.left}z`)
        .join(""),
    );
  });
}
