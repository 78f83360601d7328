// The lists on the left: a group's members, the animations and the skins.

/** @import {Session} from "./session.js" */
import { skinMask } from "page/character.js";
import { counted, decibels, kilobytes } from "page/costs.js";
import { button, byId, html, press } from "page/dom.js";
import { SCREEN } from "page/session.js";

/** @param {string} name @param {string} detail @param {() => void} action */
function item(name, detail, action) {
  return button(
    { class: "item", title: name },
    action,
    html("span", { class: "name" }, name),
    html("span", { class: "detail" }, detail),
  );
}

/** Fills a list, and hides its section if it is empty. @param {string} id @param {HTMLElement[]} items */
function fill(id, items) {
  byId(id).replaceChildren(...items);
  byId(`${id}-section`).hidden = !items.length;
}

/** @param {string} id @param {(index: number) => boolean} isChosen */
function mark(id, isChosen) {
  [...byId(id).children].forEach((child, i) => press(child, isChosen(i)));
}

/** @param {Session} session */
function showMembers(session) {
  const members = session.characters.map(({ name, facts }, i) =>
    item(name, kilobytes(facts.file_bytes), () => session.choose(i)),
  );
  const screen = item("Whole screen", "", () => session.choose(SCREEN));
  fill("members", session.data.group ? [screen, ...members] : []);
  session.observe(["subject"], () => mark("members", (i) => i === session.state.subject + 1));
}

/** @param {Session} session */
function showAnimations(session) {
  session.observe(["subject"], () => {
    const items = session.character.animations.map(({ name, ticks, score }, animation) =>
      item(name, score ? decibels(score.psnr) : counted(ticks, "tick"), () =>
        session.set({ animation, tick: 0 }),
      ),
    );
    fill("animations", session.onScreen ? [] : items);
  });
  session.observe(["subject", "animation"], () => {
    mark("animations", (i) => i === session.state.animation);
    byId("animations").children[session.state.animation]?.scrollIntoView({ block: "nearest" });
  });
}

/** A page with many skins holds them only one at a time. @param {Session} session @param {string} name */
function toggleSkin(session, name) {
  const { skins } = session.state;
  const isWorn = skins.includes(name);
  const wanted = isWorn ? skins.filter((other) => other !== name) : [...skins, name];
  const possible = session.shown.every((character) =>
    character.outfits.includes(skinMask(character, wanted)),
  );
  session.set({ skins: possible ? wanted : [name].filter(() => !isWorn) });
}

/** @param {Session} session */
function showSkins(session) {
  const names = () => [
    ...new Set(session.onScreen ? [] : session.shown.flatMap((character) => character.facts.skins)),
  ];
  session.observe(["subject"], () =>
    fill(
      "skins",
      names().map((name) => item(name, "", () => toggleSkin(session, name))),
    ),
  );
  session.observe(["subject", "skins"], () =>
    mark("skins", (i) => session.state.skins.includes(names()[i])),
  );
}

/** @param {Session} session */
export function showSidebar(session) {
  showMembers(session);
  showAnimations(session);
  showSkins(session);
}
