// Following --watch. A page that was opened from a file cannot fetch, but it can load a script, so
// the command keeps one beside the page that says how its last run went.

import { byId, html } from "page/dom.js";

const POLL_MS = 100;

/** @typedef {{revision: number, working: boolean, errors: string[]}} Status */

/** Null if there is no such script, as when the page has been sent to someone. @returns {Promise<Status | null>} */
function loadStatus() {
  const script = html("script", {
    src: `./${location.pathname.split("/").pop()}.watch.js?${Date.now()}`,
  });
  return new Promise((resolve) => {
    script.onload = script.onerror = (event) => {
      script.remove();
      resolve(
        event instanceof Event && event.type === "load"
          ? Reflect.get(window, "scml2sprStatus")
          : null,
      );
    };
    document.head.append(script);
  });
}

/** @param {string[]} errors */
function showErrors(errors) {
  const text = errors.join("\n");
  if (byId("failure-text").textContent === text) return;
  byId("failure-text").textContent = text;
  byId("failure").hidden = !errors.length;
}

/** @param {number} revision The time at which this page was made, in milliseconds. */
export async function followWatch(revision) {
  const badge = byId("updated");
  const updated = `Updated ${new Date(revision).toLocaleTimeString()}`;
  // The command writes the page first, so its first status may be a moment late.
  for (let misses = 0; misses < 3;) {
    const status = await loadStatus();
    misses = status ? 0 : misses + 1;
    badge.hidden = !status;
    badge.textContent = status?.working ? "Converting…" : updated;
    badge.classList.toggle("stale", Boolean(status?.working || status?.errors.length));
    showErrors(status?.errors ?? []);
    // A page that is older than its status even after a reload must not reload for ever.
    if (status && status.revision > revision && history.state !== status.revision) {
      history.replaceState(status.revision, "");
      location.reload();
      return;
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
