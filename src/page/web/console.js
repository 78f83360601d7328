// The DS's sprite hardware. src/playback/obj.c is the original, and a test holds the two equal.

/** @import {Picture, Rect} from "./types.js" */
import { blobBytes, blobHalves, blobInts, blobRows } from "page/payload.js";
import { contains, intersection, moved, offsetIn, rect } from "page/rect.js";

/**
 * One OBJ.
 * @typedef {object} Sprite
 * @property {number} width
 * @property {number} height
 * @property {Rect} box
 * @property {Rect} window The only pixels that it may draw.
 * @property {boolean} affine
 * @property {boolean} deep 8 bits a pixel, rather than 4.
 * @property {number} alpha
 * @property {number} tiles A blob.
 * @property {number} colors A blob.
 * @property {ArrayLike<number>} matrix PA, PB, PC and PD, then a bias for each axis.
 */

/** The OBJs of a tick, back to front. @param {number} blob @returns {Sprite[]} */
export function readSprites(blob) {
  return blobRows(blob, 5).map(([look, matrix, window, left, top]) => {
    const [width, height, boxWidth, boxHeight, affine, deep, alpha, tiles, colors] = blobInts(look);
    return {
      width,
      height,
      box: rect([left, top, left + boxWidth, top + boxHeight]),
      window: rect(blobInts(window)),
      affine: Boolean(affine),
      deep: Boolean(deep),
      alpha,
      tiles,
      colors,
      matrix: blobInts(matrix),
    };
  });
}

/** An OBJ is listed once for each window that it touches. This keeps one. @param {Sprite[]} sprites */
export function distinctSprites(sprites) {
  return sprites.filter(({ box, window }) => contains(window, box.left, box.top));
}

/** Its time on each scanline that its box covers. @param {Sprite} sprite */
export function spriteCycles({ box, affine }) {
  return affine ? 10 + 2 * (box.right - box.left) : box.right - box.left;
}

/** One channel of an RGB555 colour, in 8 bits. @param {number} colour @param {number} channel */
export function channelOf(colour, channel) {
  const level = (colour >> (5 * channel)) & 31;
  return (level << 3) | (level >> 2);
}

/**
 * Each pixel replaces the one behind: sprites never blend with sprites.
 * @param {Picture} picture
 * @param {Sprite} sprite
 * @param {{x: number, y: number}} origin
 */
export function drawSprite(picture, sprite, origin) {
  const { width, height, box, deep } = sprite;
  const [pa, pb, pc, pd, biasU, biasV] = Array.from(sprite.matrix);
  const tiles = blobBytes(sprite.tiles);
  const colors = blobHalves(sprite.colors);
  const view = moved(picture.area, -origin.x, -origin.y);
  const area = intersection(intersection(box, sprite.window), view);
  const pixels = picture.image.data;
  for (let y = area.top; y < area.bottom; y++) {
    const dy = y - (box.top + box.bottom) / 2;
    for (let x = area.left; x < area.right; x++) {
      const dx = x - (box.left + box.right) / 2;
      const u = ((pa * dx + pb * dy) >> 8) + width / 2 + biasU;
      const v = ((pc * dx + pd * dy) >> 8) + height / 2 + biasV;
      if (u < 0 || u >= width || v < 0 || v >= height) continue;
      const texel = ((v >> 3) * (width >> 3) + (u >> 3)) * 64 + (v & 7) * 8 + (u & 7);
      const index = deep ? tiles[texel] : (tiles[texel >> 1] >> (4 * (texel & 1))) & 15;
      if (!index) continue;
      const at = offsetIn(view, x, y);
      for (let c = 0; c < 3; c++) pixels[4 * at + c] = channelOf(colors[index], c);
      pixels[4 * at + 3] = sprite.alpha;
    }
  }
}
