// The header's summary, and the tabs on the right.

/** @import {Session} from "./session.js" */
import { showBudget } from "page/budget.js";
import { counted, kilobytes } from "page/costs.js";
import { byId, html, press } from "page/dom.js";
import { showLimbs } from "page/limbs.js";
import { showTiles } from "page/tiles.js";

const TABS = ["budget", "limbs", "tiles", "messages"];

/** @param {Session} session */
function summary({ data, onScreen, actors, character: { name, facts, animations } }) {
  if (onScreen) return `${counted(actors.length, "character")} on one screen`;
  const scale = facts.scale ? [`scale ${Number(facts.scale.toPrecision(4))}`] : [];
  const way = facts.compressed ? "compressed" : facts.streamed ? "streamed" : "resident";
  const storage = `${facts.bpp}bpp, ${way}`;
  return [
    ...(name === data.title ? [] : [name]),
    counted(animations.length, "animation"),
    ...scale,
    storage,
    kilobytes(facts.file_bytes),
  ].join(" · ");
}

/** @param {Session} session */
function showMessages({ data: { warnings, notes } }) {
  byId("messages").replaceChildren(
    ...warnings.map((text) => html("p", { class: "message warning" }, text)),
    ...notes.map((text) => html("p", { class: "message" }, text)),
  );
  if (warnings.length)
    byId("messages-tab").append(html("span", { class: "count" }, String(warnings.length)));
}

/** @param {Session} session @param {string} tab */
function hasTab({ onScreen, character, data }, tab) {
  if (tab === "messages") return data.warnings.length + data.notes.length > 0;
  return tab === "budget" || (!onScreen && (tab === "tiles" || character.hasIdeal));
}

/** @param {Session} session */
export function showInspector(session) {
  document.title = `${session.data.title} · scml2spr`;
  byId("title").textContent = session.data.title;
  session.observe(["subject"], () => (byId("summary").textContent = summary(session)));
  for (const tab of TABS) byId(`${tab}-tab`).addEventListener("click", () => session.set({ tab }));
  session.observe(["tab", "subject"], () => {
    const open = hasTab(session, session.state.tab) ? session.state.tab : TABS[0];
    for (const tab of TABS) {
      byId(`${tab}-tab`).hidden = !hasTab(session, tab);
      press(byId(`${tab}-tab`), tab === open);
      byId(tab).hidden = tab !== open;
    }
  });
  showBudget(session);
  showLimbs(session);
  showTiles(session);
  showMessages(session);
}
