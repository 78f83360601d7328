// The ideal picture. src/raster/canvas.c is the original, and a test holds the two equal.

/** @import {Picture, Rect} from "./types.js" */
import { asFloats, blobBytes, blobInts, blobRows } from "page/payload.js";
import { intersection, mirrored, moved, offsetIn, rect } from "page/rect.js";

const FIXED_ONE = 65536;
const TEXTURE_HEADER_BYTES = 8;

/**
 * One limb's image, or one triangle of its mesh, placed.
 * @typedef {object} Brush
 * @property {number} limb
 * @property {number} texture A blob: its width and height, then premultiplied RGBA.
 * @property {number} opacity From 0 to 256.
 * @property {boolean} nearest
 * @property {Rect} area
 * @property {Float32Array} back From the screen to the texture.
 * @property {Float32Array} triangle The x and y of three corners on the screen; all 0 for an image.
 */

/** The limbs of a tick, front to back. @param {number} blob @returns {Brush[]} */
export function readBrushes(blob) {
  return blobRows(blob, 20).map((row) => ({
    limb: row[0],
    texture: row[1],
    opacity: row[2],
    nearest: Boolean(row[3]),
    area: rect(row.subarray(4)),
    back: asFloats(row.subarray(8, 14)),
    triangle: asFloats(row.subarray(14)),
  }));
}

/** @param {number} a @param {number} b @param {number} share Of `b`, from 0 to 256. */
const mix = (a, b, share) => (a * (256 - share) + b * share + 128) >> 8;

/**
 * A texture coordinate in fixed point at the start of a row, rounded at each step as C's floats are.
 * @param {Brush} brush @param {number} axis @param {number} y
 */
function rowStart({ back, area, nearest }, axis, y) {
  const { fround } = Math;
  const turned =
    fround(back[2 * axis] * (area.left + 0.5)) + fround(back[2 * axis + 1] * (y + 0.5));
  const start = fround(fround(turned) + back[4 + axis]);
  return Math.trunc(fround(start - (nearest ? 0 : 0.5)) * FIXED_ONE);
}

/**
 * The first column of a row that the brush draws, and the one after its last, as in triangle.h.
 * @param {Brush} brush @param {Rect} area @param {number} y
 */
function rowSpan({ triangle }, area, y) {
  if (triangle.every((number) => number === 0)) return [area.left, area.right];
  const { fround } = Math;
  const crossings = [0, 2, 4].flatMap((from) => {
    const to = (from + 2) % 6;
    const [top, bottom] = triangle[from + 1] < triangle[to + 1] ? [from, to] : [to, from];
    if (y + 0.5 < triangle[top + 1] || y + 0.5 >= triangle[bottom + 1]) return [];
    const run = fround(
      fround(y + 0.5 - triangle[top + 1]) * fround(triangle[bottom] - triangle[top]),
    );
    const x = fround(
      triangle[top] + fround(run / fround(triangle[bottom + 1] - triangle[top + 1])),
    );
    return [Math.ceil(fround(x - 0.5))];
  });
  return [
    Math.max(Math.min(...crossings), area.left),
    Math.min(Math.max(...crossings), area.right),
  ];
}

/**
 * Draws behind what is there, in premultiplied colour.
 * @param {Picture} picture
 * @param {Brush} brush
 * @param {{x: number, y: number, reflected: boolean}} origin
 */
export function drawBehind(picture, brush, origin) {
  const [width, height] = blobInts(brush.texture);
  const texels = blobBytes(brush.texture).subarray(TEXTURE_HEADER_BYTES);
  const view = moved(picture.area, -origin.x, -origin.y);
  const area = intersection(brush.area, origin.reflected ? mirrored(view) : view);
  const du = Math.trunc(brush.back[0] * FIXED_ONE);
  const dv = Math.trunc(brush.back[2] * FIXED_ONE);
  const pixels = picture.image.data;
  for (let y = area.top; y < area.bottom; y++) {
    const [first, end] = rowSpan(brush, area, y);
    let u = rowStart(brush, 0, y) + (first - brush.area.left) * du;
    let v = rowStart(brush, 1, y) + (first - brush.area.left) * dv;
    for (let x = first; x < end; x++, u += du, v += dv) {
      if (u < 0 || v < 0 || u >= (width - 1) * FIXED_ONE || v >= (height - 1) * FIXED_ONE) continue;
      const at = offsetIn(view, origin.reflected ? -1 - x : x, y);
      const covered = pixels[4 * at + 3];
      const share = ((255 - covered + ((255 - covered) >> 7)) * brush.opacity) >> 8;
      const across = brush.nearest ? 0 : (u >> 8) & 255;
      const down = brush.nearest ? 0 : (v >> 8) & 255;
      for (let c = 0, t = 4 * ((v >> 16) * width + (u >> 16)); c < 4 && share; c++, t++) {
        const left = mix(texels[t], texels[t + 4 * width], down);
        const right = mix(texels[t + 4], texels[t + 4 + 4 * width], down);
        pixels[4 * at + c] += (mix(left, right, across) * share + 128) >> 8;
      }
    }
  }
}

/** Finishes a picture that `drawBehind` drew. @param {Picture} picture */
export function unpremultiply({ image: { data } }) {
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3];
    if (alpha === 255) continue;
    const gain = alpha && Math.trunc((255 * FIXED_ONE) / alpha);
    for (let c = at; c < at + 3; c++) data[c] = (Math.min(data[c], alpha) * gain + 32768) >> 16;
  }
}
