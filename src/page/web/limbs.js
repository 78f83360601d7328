// The Limbs panel.

/** @import {Session} from "./session.js" */
import { button, byId, html, press } from "page/dom.js";

/** @param {Session} session */
export function showLimbs(session) {
  session.observe(["subject"], () => {
    const items = session.character.limbs.map((limb) =>
      button(
        { class: "item", title: limb },
        () => session.set({ limb: session.state.limb === limb ? "" : limb }),
        html("span", { class: "name" }, limb),
      ),
    );
    byId("limb-list").replaceChildren(...items);
  });
  session.observe(["subject", "limb"], () => {
    [...byId("limb-list").children].forEach((item, i) =>
      press(item, session.character.limbs[i] === session.state.limb),
    );
  });
}
