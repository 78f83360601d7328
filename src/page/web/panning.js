// Moving about in a picture that is larger than its pane. All the panes show the same part.

/** @import {Session} from "./session.js" */
/** @import {Rect} from "./types.js" */
import { heightOf, widthOf } from "page/rect.js";

/** In CSS pixels. A press that moves less is a click. */
const LEAST_DRAG = 4;

/** @typedef {{viewport: HTMLElement, frame: HTMLElement, area: Rect}} Scroller */

/** Scrolls to put a point in the middle; with null, the middle of the picture. @param {Scroller} scroller @param {{x: number, y: number} | null} centre */
export function scrollToCentre({ viewport, frame, area }, centre) {
  const across = centre ? (centre.x - area.left) / widthOf(area) : 0.5;
  const down = centre ? (centre.y - area.top) / heightOf(area) : 0.5;
  viewport.scrollTo(
    across * frame.offsetWidth - viewport.clientWidth / 2,
    down * frame.offsetHeight - viewport.clientHeight / 2,
  );
}

/** The point of the picture that is under the pointer. @param {Scroller} scroller @param {number} clientX @param {number} clientY */
export function pointAt({ frame, area }, clientX, clientY) {
  const { left, top, width, height } = frame.getBoundingClientRect();
  return {
    x: area.left + ((clientX - left) / width) * widthOf(area),
    y: area.top + ((clientY - top) / height) * heightOf(area),
  };
}

/** Shows the part that lies this many CSS pixels further on. @param {Session} session @param {Scroller} scroller @param {number} x @param {number} y */
function pan(session, scroller, x, y) {
  const { viewport } = scroller;
  viewport.scrollBy(x, y);
  const { left, top, width, height } = viewport.getBoundingClientRect();
  session.set({ centre: pointAt(scroller, left + width / 2, top + height / 2) });
}

/** A drag or the wheel pans. @param {Session} session @param {Scroller} scroller @param {(event: PointerEvent) => void} click For a press that was no drag. */
export function bindPanning(session, scroller, click) {
  const { viewport } = scroller;
  let last = { x: 0, y: 0 };
  let dragged = false;
  viewport.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    viewport.setPointerCapture(event.pointerId);
    last = event;
    dragged = false;
  });
  viewport.addEventListener("pointermove", (event) => {
    if (!viewport.hasPointerCapture(event.pointerId)) return;
    dragged ||= Math.hypot(event.x - last.x, event.y - last.y) >= LEAST_DRAG;
    if (!dragged) return;
    pan(session, scroller, last.x - event.x, last.y - event.y);
    last = event;
  });
  viewport.addEventListener("pointerup", (event) => {
    if (viewport.hasPointerCapture(event.pointerId) && !dragged) click(event);
  });
  viewport.addEventListener(
    "wheel",
    (event) => pan(session, scroller, event.deltaX, event.deltaY),
    { passive: true },
  );
}
