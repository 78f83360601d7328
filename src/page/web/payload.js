// Reads the data that src/page/payload.c wrote into the page.

/** @import {PageData} from "./types.js" */

/** @type {Uint8Array[]} */
const blobs = [];

/** @param {string} base64 @returns {Promise<PageData>} */
export async function readPayload(base64) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const buffer = await new Response(stream).arrayBuffer();
  const [count] = new Uint32Array(buffer, 0, 1);
  let offset = 4 + 4 * count;
  for (const size of new Uint32Array(buffer, 4, count)) {
    blobs.push(new Uint8Array(buffer, offset, size));
    offset += 4 * Math.ceil(size / 4);
  }
  return /** @type {PageData} */ (blobJson(count - 1));
}

/** @param {number} number */
export function blobBytes(number) {
  return blobs[number];
}

/** @param {number} number @returns {unknown} */
export function blobJson(number) {
  return JSON.parse(new TextDecoder().decode(blobs[number]));
}

/** @param {number} number */
export function blobHalves(number) {
  const { buffer, byteOffset, length } = blobs[number];
  return new Uint16Array(buffer, byteOffset, length >> 1);
}

/** @param {number} number */
export function blobInts(number) {
  const { buffer, byteOffset, length } = blobs[number];
  return new Int32Array(buffer, byteOffset, length >> 2);
}

/** A blob of 32-bit values, cut into rows. @param {number} number @param {number} width */
export function blobRows(number, width) {
  const ints = blobInts(number);
  return Array.from({ length: ints.length / width }, (_, i) =>
    ints.subarray(i * width, (i + 1) * width),
  );
}

/** The same bits, read as floats. @param {Int32Array} ints */
export function asFloats(ints) {
  return new Float32Array(ints.buffer, ints.byteOffset, ints.length);
}
