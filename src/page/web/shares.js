// The Budget panel of a group's screen: each total, and how it is shared among the members.

/** @import {Session} from "./session.js" */
/** @import {Cost, GroupData, Resource} from "./types.js" */
import { amount, amountOf, COSTS, decibels } from "page/costs.js";
import { button, html, press } from "page/dom.js";
import { keyed, line, meter } from "page/meters.js";

/** @param {Resource} resource */
const labelOf = ({ key, name }) =>
  key in COSTS ? COSTS[/** @type {Cost} */ (key)].label : name[0].toUpperCase() + name.slice(1);

/** @param {Session} session @param {Resource} resource @param {boolean} isChosen */
function totalOf(session, resource, isChosen) {
  const { key, used, limit, members } = resource;
  const titles = session.characters.map(
    ({ name }, i) => `${name}: ${amount(key, members[i].used)}`,
  );
  // Members of a pool take turns, and some share colours, so their sum may be more than is used.
  const sum = members.reduce((all, member) => all + member.used, 0);
  const parts = members.map((member) => (member.used * used) / (sum || 1));
  const element = button(
    { class: used > limit ? "use over" : "use", title: "Click for each one's share of this" },
    () => session.set({ resource: key }),
    line(labelOf(resource), amountOf(key, used, limit)),
    meter(parts, Math.max(limit, used), titles),
  );
  press(element, isChosen);
  return element;
}

/** @param {Session} session @param {GroupData} group @param {Resource} resource */
function sharesOf({ characters }, { copies }, { key, members }) {
  const rows = characters.map(({ name, psnr }, i) =>
    html(
      "tr",
      {},
      html(
        "td",
        { class: "name", title: name },
        keyed(i, copies[i] > 1 ? `${copies[i]} × ${name}` : name),
      ),
      html("td", {}, amountOf(key, members[i].used, members[i].limit || undefined)),
      html("td", { class: "detail" }, decibels(psnr)),
    ),
  );
  return html("table", {}, ...rows);
}

/** @param {Session} session @param {GroupData} group */
export function groupBudget(session, group) {
  const resources = group.resources.filter(({ used }) => used);
  const chosen = resources.find(({ key }) => key === session.state.resource) ?? resources[0];
  return [
    html("h2", {}, "Everyone at their worst"),
    ...resources.map((resource) => totalOf(session, resource, resource === chosen)),
    html("h2", {}, `Each one's share: ${labelOf(chosen)}`),
    sharesOf(session, group, chosen),
  ];
}
