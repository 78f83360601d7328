// What the costs are called, and how figures are written.

/** @import {Cost} from "./types.js" */

/** In the ticks of the console's timers. */
export const PERCENT_OF_FRAME = 5601.9;

/** @param {number} bytes */
export function kilobytes(bytes) {
  return `${(bytes / 1024).toFixed(bytes < 100 * 1024 ? 1 : 0).replace(/\.0$/, "")} KB`;
}

/** @param {number | null | undefined} psnr Null is a perfect score. */
export function decibels(psnr) {
  return typeof psnr === "number" ? `${psnr.toFixed(1)} dB` : "exact";
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @type {Record<Cost, {label: string, noun: string, flag: string, about: string}>} */
export const COSTS = {
  objs: {
    label: "OBJs",
    noun: "OBJs",
    flag: "--objs",
    about: "Hardware sprites in use on one tick",
  },
  matrices: {
    label: "Matrices",
    noun: "matrices",
    flag: "--matrices",
    about: "Different turns or stretches on one tick",
  },
  line_cycles: {
    label: "Scanline time",
    noun: "scanline time",
    flag: "--line-cycles",
    about: "Cycles to draw the busiest line of the screen",
  },
  upload_bytes: {
    label: "Upload",
    noun: "one tick's upload",
    flag: "--upload",
    about: "The most tiles that one tick may have to copy to VRAM",
  },
  decode_time: {
    label: "Decoding",
    noun: "decoding time",
    flag: "--decode",
    about: "The most of a frame that decoding one tick's compressed tiles may take",
  },
  vram_bytes: { label: "VRAM", noun: "VRAM", flag: "--vram", about: "Sprite memory" },
  file_bytes: {
    label: "File",
    noun: "the file's size",
    flag: "--size",
    about: "Main memory, and room in the ROM",
  },
};

export const COST_KEYS = /** @type {Cost[]} */ (Object.keys(COSTS));

/** @param {string} key @param {number} value */
export function amount(key, value) {
  if (key === "decode_time") return `${Number((value / PERCENT_OF_FRAME).toFixed(1))}%`;
  return key.endsWith("_bytes") ? kilobytes(value) : String(value);
}

/** Such as "45 of 64". @param {string} key @param {number} value @param {number | undefined} limit */
export function amountOf(key, value, limit) {
  if (limit === undefined) return amount(key, value);
  return `${amount(key, value).replace(/ KB|%/, "")} of ${amount(key, limit)}`;
}
