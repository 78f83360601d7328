// The JSON that src/page writes, and other types that the scripts share. It is not embedded.

/**
 * Right and bottom are outside it. Positions are from the character's origin, with y down.
 * @typedef {{left: number, top: number, right: number, bottom: number}} Rect
 */

/** @typedef {"console" | "ideal" | "both" | "difference"} Mode */
/** @typedef {"objs" | "matrices" | "line_cycles" | "upload_bytes" | "decode_time"} TickCost */
/** @typedef {TickCost | "vram_bytes" | "file_bytes"} Cost */
/** @typedef {Partial<Record<Cost, number>>} Limits */

/**
 * @typedef {object} PageData
 * @property {string} title
 * @property {number} revision Under --watch, the time of the run in milliseconds; otherwise 0.
 * @property {ViewData} view
 * @property {string[]} warnings
 * @property {string[]} notes
 * @property {CharacterData[]} characters
 * @property {GroupData} [group]
 */

/**
 * The viewing options of the command line.
 * @typedef {object} ViewData
 * @property {string | null} animation
 * @property {Mode} mode
 * @property {number} zoom
 * @property {string | null} background
 * @property {string} [backdrop] A data URL.
 * @property {[number, number]} [canvas]
 * @property {[number, number]} [origin]
 * @property {string[]} skins
 * @property {boolean} mirror
 * @property {boolean} follow
 * @property {boolean} bones
 * @property {boolean} objs
 * @property {boolean} onion
 * @property {boolean} boxes
 * @property {boolean} atlas
 */

/**
 * @typedef {object} GroupData
 * @property {{character: number, animation: number, x: number, y: number}[]} cast Front to back.
 * @property {number[]} sprites The whole screen's, as a blob for each tick.
 * @property {number[]} copies The most of each character that are on screen at once.
 * @property {Resource[]} resources
 */

/**
 * @typedef {object} Resource
 * @property {string} key A Cost, or something that only a group is short of.
 * @property {string} name
 * @property {number} used
 * @property {number} limit
 * @property {{used: number, limit?: number}[]} members Each character's, with all of its copies.
 */

/**
 * @typedef {object} CharacterData
 * @property {string} name
 * @property {number} figures A blob of JSON.
 * @property {number} palette A blob of RGB555.
 * @property {{tag: string, bytes: number}[]} chunks
 * @property {string[]} limbs
 * @property {number | null} [psnr] Only with a project. Null is a perfect score.
 * @property {number[]} outfits The masks of the skins that can be shown.
 * @property {AnimationData[]} animations
 */

/**
 * Each array of numbers names a blob for each tick.
 * @typedef {object} AnimationData
 * @property {string} name
 * @property {number} ticks
 * @property {"loop" | "once" | "pop"} ending
 * @property {boolean} reflected A copy that --mirror made, so its ideal is its source's, reflected.
 * @property {{sprites: number[], mirrored: number[], brushes?: number[]}[]} outfits
 * @property {Rect} bounds
 * @property {Record<TickCost, number>[]} costs
 * @property {number[]} track
 * @property {number[]} [bones]
 * @property {number[]} [treatments]
 * @property {Score} [score]
 */

/**
 * How a run of ticks is drawn. src/plan/treatments.h says what the fields mean.
 * @typedef {object} FrameTreatment
 * @property {number} ticks
 * @property {"fps" | "target" | "size" | null} hold
 * @property {boolean} draft
 * @property {string | null} flag Of the limit that cost it the most.
 * @property {Treatment[]} limbs
 */

/**
 * @typedef {object} Treatment
 * @property {number} limb
 * @property {"not" | "plain" | "turned"} drawn
 * @property {number} part
 * @property {number} percent The size at which its picture is stored.
 * @property {number} distance
 * @property {true} [rigid]
 * @property {true} [denied]
 * @property {true} [aimed]
 * @property {true} [dithered]
 * @property {true} [hardened]
 */

/**
 * @typedef {object} Score
 * @property {number | null} psnr
 * @property {number} pictures_shown
 * @property {number} pictures_wanted
 * @property {(number | null)[]} ticks
 */

/**
 * What the page uses of `info --json`, with each `decode_percent` also as a `decode_time`.
 * @typedef {Record<Cost, number> & Record<NameList, string[]> & Making} Figures
 * @typedef {"skins" | "boxes" | "points" | "events" | "sounds" | "tags"} NameList
 * @typedef {{target: "ds" | "geds", bpp: number, streamed: boolean, compressed: boolean, scale: number, decode_percent: number, budget?: Limits & {decode_percent?: number}}} Making
 */

/** @typedef {{area: Rect, image: ImageData}} Picture */

export {};
