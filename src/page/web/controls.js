// The toolbar, the transport and the keys. Each button in index.html names its action and its key.

/** @import {Session} from "./session.js" */
/** @import {Mode} from "./types.js" */
import { byId, byIdAs, press } from "page/dom.js";
import { chooseGraphs, worstTick } from "page/graphs.js";

const SWITCHES = /** @type {const} */ ([
  "mirror",
  "follow",
  "bones",
  "objs",
  "onion",
  "boxes",
  "graphs",
]);
/** @type {Mode[]} */
const MODES = ["console", "ideal", "both", "difference"];

/** @param {Session} session @param {number} by */
function stepTicks(session, by) {
  const { ticks, state } = session;
  session.set({ tick: (((state.tick + by) % ticks) + ticks) % ticks, playing: false });
}

/** @param {Session} session @param {number} by */
function stepAnimations(session, by) {
  const count = session.character.animations.length;
  if (!session.onScreen)
    session.set({ animation: (session.state.animation + by + count) % count, tick: 0 });
}

/** Moves a list to its next value above or below `from`. @param {string} id @param {number} from @param {number} direction */
function stepList(id, from, direction) {
  const list = byIdAs(id, HTMLSelectElement);
  const values = [...list.options].map((option) => Number(option.value)).filter(Boolean);
  return (
    (direction > 0 ? values : values.reverse()).find((value) => (value - from) * direction > 0) ??
    from
  );
}

/** @param {Session} session @returns {Record<string, () => void>} */
function actionsOf(session) {
  const zoom = () => Number(byId("stage").dataset.zoom);
  return {
    ...Object.fromEntries(
      SWITCHES.map((key) => [key, () => session.set({ [key]: !session.state[key] })]),
    ),
    ...Object.fromEntries(
      MODES.map((mode) => [mode, () => session.allows(mode) && session.set({ mode })]),
    ),
    play: () => session.set({ playing: !session.state.playing }),
    back: () => stepTicks(session, -1),
    forward: () => stepTicks(session, 1),
    leapBack: () => stepTicks(session, -10),
    leapForward: () => stepTicks(session, 10),
    first: () => session.set({ tick: 0, playing: false }),
    last: () => session.set({ tick: Infinity, playing: false }),
    worst: () => session.set({ tick: worstTick(chooseGraphs(session)[0].values), playing: false }),
    previousAnimation: () => stepAnimations(session, -1),
    nextAnimation: () => stepAnimations(session, 1),
    slower: () => session.set({ speed: stepList("speed", session.state.speed, -1) }),
    faster: () => session.set({ speed: stepList("speed", session.state.speed, 1) }),
    zoomOut: () => session.set({ zoom: stepList("zoom", zoom(), -1) }),
    zoomIn: () => session.set({ zoom: stepList("zoom", zoom(), 1) }),
    fit: () => session.set({ zoom: 0, centre: null }),
    clear: () =>
      session.set({
        background:
          session.state.background === "none" ? byIdAs("colour", HTMLInputElement).value : "none",
        backdrop: "",
      }),
    backdrop: () =>
      session.state.backdrop ? session.set({ backdrop: "" }) : byId("backdrop-file").click(),
    deselect: () => session.set({ limb: "" }),
    help: () => byIdAs("help", HTMLDialogElement).showModal(),
  };
}

/** @type {Record<string, string>} */
const KEYS = {
  " ": "play",
  ArrowLeft: "back",
  ArrowRight: "forward",
  "Shift ArrowLeft": "leapBack",
  "Shift ArrowRight": "leapForward",
  Home: "first",
  End: "last",
  w: "worst",
  ArrowUp: "previousAnimation",
  ArrowDown: "nextAnimation",
  "[": "slower",
  "]": "faster",
  "-": "zoomOut",
  "+": "zoomIn",
  "=": "zoomIn",
  0: "fit",
  1: "console",
  2: "ideal",
  3: "both",
  4: "difference",
  m: "mirror",
  f: "follow",
  b: "bones",
  o: "objs",
  n: "onion",
  h: "boxes",
  g: "graphs",
  Escape: "deselect",
  "?": "help",
};

/** Keys that the browser, or the control that has the focus, needs for itself. @param {KeyboardEvent} event */
function isSpokenFor({ target, key, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || byIdAs("help", HTMLDialogElement).open) return true;
  if (target instanceof HTMLSelectElement) return /^( |Arrow.*|Home|End)$/.test(key);
  return key === " " && (target instanceof HTMLButtonElement || target instanceof HTMLInputElement);
}

/** @param {Session} session */
function bindActions(session) {
  const actions = actionsOf(session);
  document.addEventListener("click", (event) => {
    const pressed = event.target instanceof Element && event.target.closest("button");
    if (!pressed) return;
    // After a click with the mouse, the space bar should play and not press that button again.
    if (event.detail) pressed.blur();
    actions[pressed.dataset.action ?? ""]?.();
  });
  document.addEventListener("keydown", (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const action = actions[(event.shiftKey && KEYS[`Shift ${key}`]) || KEYS[key]];
    if (!action || isSpokenFor(event)) return;
    event.preventDefault();
    action();
  });
}

/** @param {Session} session @param {"speed" | "zoom"} key */
function bindList(session, key) {
  const list = byIdAs(key, HTMLSelectElement);
  let byPointer = false;
  list.addEventListener("pointerdown", () => (byPointer = true));
  list.addEventListener("keydown", () => (byPointer = false));
  list.addEventListener("change", () => {
    session.set({ [key]: Number(list.value) });
    if (byPointer) list.blur(); // as for a button
  });
  session.observe([key], () => {
    const value = String(session.state[key]);
    if (![...list.options].some((option) => option.value === value))
      list.add(new Option(`${value}×`, value));
    list.value = value;
  });
}

/** @param {Session} session */
function bindBackground(session) {
  const colour = byIdAs("colour", HTMLInputElement);
  const chooser = byIdAs("backdrop-file", HTMLInputElement);
  /** @param {File | undefined} file */
  const take = (file) => {
    if (!file?.type.startsWith("image/")) return;
    const reader = new FileReader();
    reader.onload = () => session.set({ backdrop: String(reader.result) });
    reader.readAsDataURL(file);
    chooser.value = "";
  };
  colour.addEventListener("input", () => session.set({ background: colour.value }));
  chooser.addEventListener("change", () => take(chooser.files?.[0]));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer?.files[0]);
  });
  session.observe(["background", "backdrop"], () => {
    const { background, backdrop } = session.state;
    if (background !== "none") colour.value = background;
    press(buttonFor("clear"), background === "none");
    press(buttonFor("backdrop"), backdrop !== "");
  });
}

/** @param {string} action */
function buttonFor(action) {
  return /** @type {HTMLButtonElement} */ (
    document.querySelector(`button[data-action="${action}"]`)
  );
}

/** @param {Session} session */
export function showControls(session) {
  bindActions(session);
  bindList(session, "speed");
  bindList(session, "zoom");
  bindBackground(session);
  for (const key of SWITCHES)
    session.observe([key], () => press(buttonFor(key), session.state[key]));
  session.observe(["playing"], () => press(buttonFor("play"), session.state.playing));
  session.observe(["mode", "subject"], () => {
    for (const mode of MODES) {
      press(buttonFor(mode), mode === session.state.mode);
      buttonFor(mode).disabled = !session.allows(mode);
    }
    buttonFor("mirror").disabled = buttonFor("follow").disabled = session.onScreen;
    buttonFor("bones").disabled = !session.shown.some((character) => character.hasIdeal);
  });
}
