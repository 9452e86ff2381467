// Buttons, and the icons on them.

import { el, svg } from "./dom.js";

const COPIED_MILLISECONDS = 1500;
const ICONS = {
  first: "M6 5v14M18 6l-7 6 7 6",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  last: "M18 5v14M6 6l7 6-7 6",
  flip: "M8 20V5M4 9l4-4 4 4M16 4v15M12 15l4 4 4-4",
  mark: "M12 3l10 17H2zM12 10v4M12 17v.1",
  analyse: "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM15.5 15.5L21 21",
  play: "M12 3a3.2 3.2 0 100 6.4A3.2 3.2 0 0012 3zM10 9.5C10 14 8 16 6 18v3h12v-3c-2-2-4-4-4-8.5",
  review: "M3 4v16h18M7 15l4-5 3 3 6-7",
  practise: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 8a4 4 0 100 8 4 4 0 000-8zM12 12v.1",
  open: "M3 19V5h6l2 3h10v11z",
  download: "M12 4v11M7 11l5 5 5-5M4 20h16",
  upload: "M12 16V5M7 9l5-5 5 5M4 20h16",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  remove: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  promote: "M12 20V5M6 11l6-6 6 6",
  comment: "M4 5h16v11h-9l-5 4v-4H4z",
  hint: "M9.5 21h5M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8z",
  undo: "M8 4L3 9l5 5M3 9h12a5.5 5.5 0 010 11h-4",
  resign: "M5 21V4h14l-3 4.5 3 4.5H5",
  draw: "M5 9h14M5 15h14",
  add: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  theme: "M20 14.5A8.5 8.5 0 019.5 4 8.5 8.5 0 1020 14.5z",
  keys: "M2 6h20v12H2zM6 10h.1M10 10h.1M14 10h.1M18 10h.1M8 14h8",
};

export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));

export const button = (label, onclick, { look = "", picture = null, ...rest } = {}) =>
  el(`button.${look}`, { type: "button", onclick, ...rest }, picture && icon(picture), label);

// `textOf` gives what to copy at the time of the click.
export function copyButton(noun, textOf) {
  const copy = async () => {
    await navigator.clipboard.writeText(textOf());
    element.lastChild.textContent = "Copied";
    setTimeout(() => (element.lastChild.textContent = `Copy ${noun}`), COPIED_MILLISECONDS);
  };
  const element = button(`Copy ${noun}`, copy, { picture: "copy" });
  return element;
}

export const iconButton = (picture, label, onclick) =>
  el("button.plain", { type: "button", onclick, title: label, "aria-label": label }, icon(picture));
