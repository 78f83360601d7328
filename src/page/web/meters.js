// The bars and lines that the Budget panel is made of.

import { html } from "page/dom.js";

const SHADES = 8;

/** A bar of coloured parts. @param {number[]} parts @param {number} whole @param {string[]} titles */
export function meter(parts, whole, titles = []) {
  const spans = parts.map((part, i) => {
    const span = html("span", { class: `shade-${i % SHADES}`, title: titles[i] ?? "" });
    span.style.width = `${(100 * part) / (whole || 1)}%`;
    return span;
  });
  return html("div", { class: "meter" }, ...spans);
}

/** @param {Node | string} name @param {Node | string} value */
export const line = (name, value) =>
  html(
    "div",
    { class: "line" },
    html("span", { class: "name" }, name),
    html("span", { class: "detail" }, value),
  );

/** @param {number} index @param {string} name */
export const keyed = (index, name) =>
  html("span", {}, html("i", { class: `key shade-${index % SHADES}` }), name);
