// Playing: 60 ticks a second, whatever the display's own rate.

/** @import {Session} from "./session.js" */

const TICK_MS = 1000 / 60;
/** An animation that plays once rests on its last tick for this many, and starts again. */
const REST_TICKS = 30;
/** After the tab has been hidden, playing goes on from where it was. */
const LONGEST_GAP_MS = 250;

/** @param {Session} session */
export function runClock(session) {
  let request = 0;
  let last = 0;
  let owed = 0;
  let rested = 0;

  const step = (/** @type {number} */ tick) => {
    if (tick < session.ticks - 1) return tick + 1;
    const loops = session.onScreen || session.animation.ending === "loop";
    if (!loops && ++rested <= REST_TICKS * session.state.speed) return tick;
    rested = 0;
    return 0;
  };
  const frame = (/** @type {number} */ now) => {
    owed += (Math.min(now - (last || now), LONGEST_GAP_MS) / TICK_MS) * session.state.speed;
    last = now;
    let { tick } = session.state;
    for (; owed >= 1; owed--) tick = step(tick);
    request = requestAnimationFrame(frame);
    session.set({ tick });
  };

  session.observe(["playing"], () => {
    cancelAnimationFrame(request);
    // Half a tick in hand keeps a 60 Hz display's jitter from dropping one tick and doubling another.
    owed = 0.5;
    last = 0;
    if (session.state.playing) request = requestAnimationFrame(frame);
  });
}
