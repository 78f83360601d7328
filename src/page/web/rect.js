// Rectangles, and the pictures that cover them.

/** @import {Picture, Rect} from "./types.js" */

/** @param {ArrayLike<number>} sides Left, top, right and bottom. @returns {Rect} */
export const rect = (sides) => ({
  left: sides[0],
  top: sides[1],
  right: sides[2],
  bottom: sides[3],
});

/** @param {Rect} area */
export const widthOf = (area) => area.right - area.left;

/** @param {Rect} area */
export const heightOf = (area) => area.bottom - area.top;

/** @param {Rect} area */
export const isEmpty = (area) => widthOf(area) <= 0 || heightOf(area) <= 0;

/** @param {Rect} area @param {number} x @param {number} y */
export const moved = (area, x, y) =>
  rect([area.left + x, area.top + y, area.right + x, area.bottom + y]);

/** @param {Rect} area @param {number} by */
export const grown = (area, by) =>
  rect([area.left - by, area.top - by, area.right + by, area.bottom + by]);

/** @param {Rect} area */
export const mirrored = (area) => rect([-area.right, area.top, -area.left, area.bottom]);

/** @param {Rect} area @param {number} x @param {number} y */
export const contains = (area, x, y) =>
  x >= area.left && x < area.right && y >= area.top && y < area.bottom;

/** Where (x, y) is among the pixels of `area`. @param {Rect} area @param {number} x @param {number} y */
export const offsetIn = (area, x, y) => (y - area.top) * widthOf(area) + x - area.left;

/** @param {Rect} a @param {Rect} b */
export function union(a, b) {
  if (isEmpty(a) || isEmpty(b)) return isEmpty(a) ? b : a;
  const { min, max } = Math;
  return rect([
    min(a.left, b.left),
    min(a.top, b.top),
    max(a.right, b.right),
    max(a.bottom, b.bottom),
  ]);
}

/** @param {Rect} a @param {Rect} b */
export function intersection(a, b) {
  const { min, max } = Math;
  return rect([
    max(a.left, b.left),
    max(a.top, b.top),
    min(a.right, b.right),
    min(a.bottom, b.bottom),
  ]);
}

/** @param {Rect} area @returns {Picture} */
export function clearPicture(area) {
  return { area, image: new ImageData(widthOf(area), heightOf(area)) };
}
