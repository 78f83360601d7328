// What the page is showing. Controls change it, and the views observe it.

/** @import {Mode, PageData} from "./types.js" */
import { Actor, readCharacter } from "page/character.js";

/** The subject that is a group's whole screen. */
export const SCREEN = -1;
/** The grey of `rom --plain`. */
const USUAL_BACKGROUND = "#848484";

/**
 * @typedef {object} State
 * @property {number} subject The character that the graphs and panels describe, or SCREEN.
 * @property {number} animation
 * @property {number} tick
 * @property {boolean} playing
 * @property {number} speed
 * @property {number} zoom 0 fits the window.
 * @property {{x: number, y: number} | null} centre Of a picture that is too large to show whole.
 * @property {Mode} mode
 * @property {string[]} skins
 * @property {boolean} mirror
 * @property {boolean} follow
 * @property {boolean} bones
 * @property {boolean} objs
 * @property {boolean} onion
 * @property {boolean} boxes
 * @property {string} background A colour, or "none".
 * @property {string} backdrop The URL of an image, or "".
 * @property {string} limb The chosen limb's name, or "".
 * @property {string} tab
 * @property {string} resource The key of the one whose shares are listed.
 * @property {boolean} graphs
 */

/** @param {PageData} data @returns {State} */
function startingState({ view, group, characters: [first] }) {
  const { mode, skins, mirror, follow, bones, objs, onion, boxes } = view;
  return {
    ...{ mode, skins, mirror, follow, objs, onion, boxes },
    bones: bones && first.limbs.length > 0,
    subject: group ? SCREEN : 0,
    animation: Math.max(
      first.animations.findIndex(({ name }) => name === view.animation),
      0,
    ),
    tick: 0,
    playing: !matchMedia("(prefers-reduced-motion: reduce)").matches,
    speed: 1,
    zoom: view.zoom > 1 ? view.zoom : 0,
    centre: null,
    background: view.background ?? USUAL_BACKGROUND,
    backdrop: view.backdrop ?? "",
    limb: "",
    tab: view.atlas ? "tiles" : "budget",
    resource: "objs",
    graphs: true,
  };
}

export class Session {
  /** @type {{keys: (keyof State)[], show: () => void}[]} */
  #observers = [];

  /** @param {PageData} data */
  constructor(data) {
    this.data = data;
    this.characters = data.characters.map(readCharacter);
    this.state = startingState(data);
  }

  /** The subject, or on a group's screen its first member. */
  get character() {
    return this.characters[Math.max(this.state.subject, 0)];
  }

  get animation() {
    return this.character.animations[this.state.animation];
  }

  get onScreen() {
    return this.state.subject === SCREEN;
  }

  /** The subject's actors, front to back. */
  get actors() {
    const { data, state, characters } = this;
    if (!data.group || !this.onScreen) return [new Actor(this.character, this.animation, state)];
    const asPlayed = { skins: [], mirror: false, follow: false };
    return data.group.cast.map((copy) => {
      const character = characters[copy.character];
      return new Actor(character, character.animations[copy.animation], asPlayed, copy);
    });
  }

  /** On a group's screen, the OBJs of each tick as one player shows them all. */
  get screen() {
    return this.onScreen ? this.data.group?.sprites : undefined;
  }

  get ticks() {
    return this.screen?.length ?? this.animation.ticks;
  }

  /** Every character that is drawn. Several files stand side by side, but a group's do not. */
  get shown() {
    return this.data.group && !this.onScreen ? [this.character] : this.characters;
  }

  get hasIdeal() {
    const has = this.shown.map((character) => character.hasIdeal);
    return this.onScreen ? has.every(Boolean) : has.some(Boolean);
  }

  /** @param {Mode} mode */
  allows(mode) {
    const comparesFiles = !this.data.group && this.characters.length > 1;
    return mode === "console" || this.hasIdeal || (mode === "difference" && comparesFiles);
  }

  /** Calls `show` now, and after any change to these keys. @param {(keyof State)[]} keys @param {() => void} show */
  observe(keys, show) {
    this.#observers.push({ keys, show });
    show();
  }

  /** Values that the subject cannot have become the nearest that it can. @param {Partial<State>} changes */
  set(changes) {
    const before = this.state;
    const state = (this.state = { ...before, ...changes });
    state.subject = Math.min(
      Math.max(state.subject, this.data.group ? SCREEN : 0),
      this.characters.length - 1,
    );
    state.animation = Math.min(state.animation, this.character.animations.length - 1);
    state.tick = Math.min(Math.max(state.tick, 0), this.ticks - 1);
    if (!this.allows(state.mode)) state.mode = "console";
    for (const { keys, show } of this.#observers) {
      if (keys.some((key) => state[key] !== before[key])) show();
    }
  }

  /** Changes the subject, and stays on the animation of this name if it has one. @param {number} subject @param {string} name */
  choose(subject, name = this.animation.name) {
    const found =
      this.characters[subject]?.animations.findIndex((other) => other.name === name) ?? 0;
    this.set({ subject, animation: Math.max(found, 0) });
  }

  /** Keeps the state through a reload, for as long as the command's viewing options are the same. */
  persist() {
    const key = `scml2spr ${location.pathname}`;
    const view = JSON.stringify([this.data.title, this.data.view]);
    try {
      const kept = JSON.parse(sessionStorage.getItem(key) ?? "null");
      if (kept?.view === view) {
        this.choose(kept.state.subject, kept.name);
        this.set({ ...kept.state, animation: this.state.animation });
      }
      addEventListener("pagehide", () => {
        const { state, animation } = this;
        // Storage holds only a few megabytes.
        const backdrop = state.backdrop.length < 2e6 ? state.backdrop : "";
        sessionStorage.setItem(
          key,
          JSON.stringify({ view, name: animation.name, state: { ...state, backdrop } }),
        );
      });
    } catch {
      // A browser may refuse storage to a file, and the page then starts afresh.
    }
  }
}
