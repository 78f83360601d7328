// The Limbs panel: how each limb is drawn on this tick, and which limit decided that.

/** @import {Session} from "./session.js" */
/** @import {FrameTreatment, Treatment} from "./types.js" */
import { amount, COST_KEYS, COSTS } from "page/costs.js";
import { button, byId, html, press } from "page/dom.js";
import { blobJson } from "page/payload.js";

/** In pixels. A limb that is nearer to its place than this is only rounded to the grid. */
const NOTICEABLE_DISTANCE = 1;
const HOLD_CAUSES = {
  fps: "because of --fps",
  target: "because libgeds cannot change it sooner",
  size: "to keep the file within its size limit (--size)",
};

/**
 * One thing that was done to a limb. It is `forced` if a larger budget would have done without it.
 * @typedef {{word: string, sentence: string, forced: boolean}} Finding
 */

/** @param {Session} session */
function frameOf({ animation, state }) {
  const blob = animation.treatments?.[state.tick];
  return blob === undefined ? null : /** @type {FrameTreatment} */ (blobJson(blob));
}

/** @param {Treatment} own @returns {Finding} */
function wayOf({ drawn, denied, aimed, distance }) {
  const astray = distance >= NOTICEABLE_DISTANCE;
  const where = astray ? ` It is about ${distance} px from its true place.` : "";
  if (drawn === "not") {
    return { word: "left out", sentence: "It is covered, or too faint to show.", forced: false };
  }
  if (aimed) {
    const sentence = "The hardware turns its picture, so that the game can aim it (--aim).";
    return { word: "turned", sentence, forced: false };
  }
  if (drawn === "turned") {
    const sentence = `The hardware turns or stretches a picture that serves many poses, so its edges are rougher.${where}`;
    return { word: "turned", sentence, forced: true };
  }
  const instead = denied && astray ? " This tick could not afford to turn it." : "";
  const sentence = `It has a stored picture of ${astray ? "a nearby" : "this"} pose.${where}${instead}`;
  return { word: "pre-rendered", sentence, forced: astray };
}

/** @param {FrameTreatment} frame @param {Treatment} own @param {string[]} names @returns {Finding[]} */
function findingsOf(frame, own, names) {
  const findings = [wayOf(own)];
  if (own.drawn === "not") return findings;
  const partners = new Set(
    frame.limbs
      .filter(({ part, limb }) => part === own.part && limb !== own.limb)
      .map(({ limb }) => names[limb]),
  );
  if (partners.size) {
    const who = partners.size > 3 ? `${partners.size} other limbs` : [...partners].join(", ");
    const sentence = `It shares one picture with ${who}${own.rigid ? ", as they move together" : ""}.`;
    findings.push({ word: "merged", sentence, forced: false });
  }
  if (own.percent < 100) {
    findings.push({
      word: "shrunk",
      sentence: `Its picture is stored at ${own.percent}% of its size.`,
      forced: true,
    });
  }
  if (own.hardened) {
    findings.push({
      word: "hardened",
      sentence: "Its soft areas are solid or clear, and do not blend.",
      forced: true,
    });
  }
  if (own.dithered) {
    const sentence = "What is translucent in its picture is a pattern of solid and clear pixels.";
    findings.push({ word: "dithered", sentence, forced: false });
  }
  if (frame.hold) {
    findings.push({
      word: "held",
      sentence: `The pose lasts ${frame.ticks} ticks, ${HOLD_CAUSES[frame.hold]}.`,
      forced: false,
    });
  }
  return findings;
}

/** @param {Session} session @param {FrameTreatment} frame @param {Finding[]} findings */
function reasonOf({ character: { limits, facts } }, { flag, draft }, findings) {
  if (!findings.some(({ forced }) => forced)) return [];
  /** @param {(Node | string)[]} words */
  const reason = (...words) => [html("p", { class: "reason" }, "Decided by ", ...words, ".")];
  if (draft) return reason(html("code", {}, "--effort 0"), ", which stores few pictures");
  if (facts.target === "geds") return reason("libgeds' own limits");
  const key = COST_KEYS.find((each) => COSTS[each].flag === flag);
  const limit = key && limits[key];
  if (!key || limit === undefined) return [];
  const { noun, flag: name } = COSTS[key];
  const value = parseFloat(amount(key, limit));
  return reason(`the limit on ${noun}, `, html("code", {}, `${name} ${value}`));
}

/** @param {Session} session @param {FrameTreatment | null} frame */
function storyOf(session, frame) {
  const {
    character: { limbs },
    state: { limb },
  } = session;
  /** @param {string} text */
  const hint = (text) => html("p", { class: "hint" }, text);
  if (!limbs.includes(limb))
    return [hint("Click a limb, in the picture or below, to see how it is drawn and why.")];
  const heading = html("h3", {}, limb);
  const own = frame?.limbs.find((each) => limbs[each.limb] === limb);
  if (!frame || !own) return [heading, hint("It is not in this pose.")];
  const findings = findingsOf(frame, own, limbs);
  const lines = findings.map(({ word, sentence }) =>
    html("p", {}, html("strong", {}, `${word[0].toUpperCase()}${word.slice(1)}. `), sentence),
  );
  return [heading, ...lines, ...reasonOf(session, frame, findings)];
}

/** @param {Session} session @param {string} limb */
function limbRow(session, limb) {
  const detail = html("span", { class: "detail" });
  const choose = () => session.set({ limb: session.state.limb === limb ? "" : limb });
  return {
    detail,
    element: button(
      { class: "item", title: limb },
      choose,
      html("span", { class: "name" }, limb),
      detail,
    ),
  };
}

/** @param {Session} session */
export function showLimbs(session) {
  /** @type {ReturnType<typeof limbRow>[]} */
  let rows = [];
  session.observe(["subject"], () => {
    rows = session.character.limbs.map((limb) => limbRow(session, limb));
    byId("limb-list").replaceChildren(...rows.map((row) => row.element));
  });
  session.observe(["tab", "subject", "animation", "tick", "limb"], () => {
    if (session.state.tab !== "limbs" || session.onScreen) return;
    const { limbs } = session.character;
    const frame = frameOf(session);
    byId("limb-story").replaceChildren(...storyOf(session, frame));
    rows.forEach(({ element, detail }, limb) => {
      const own = frame?.limbs.find((each) => each.limb === limb);
      const findings = frame && own ? findingsOf(frame, own, limbs) : [];
      detail.textContent = findings.map(({ word }) => word).join(", ");
      element.classList.toggle("absent", frame !== null && !own);
      element.classList.toggle(
        "limited",
        findings.some(({ forced }) => forced),
      );
      press(element, limbs[limb] === session.state.limb);
    });
  });
  session.observe(["limb"], () => {
    rows[session.character.limbs.indexOf(session.state.limb)]?.element.scrollIntoView({
      block: "nearest",
    });
  });
}
