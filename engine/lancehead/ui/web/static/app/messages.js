// Passing messages, and dialogs.

import { button, iconButton } from "../parts/buttons.js";
import { el } from "../parts/dom.js";

const TOAST_MILLISECONDS = { note: 3500, error: 9000 };

export function toast(text, look = "note") {
  document.querySelector(".toast")?.remove();
  const element = el(`p.toast.${look}`, { role: "alert", onclick: () => element.remove() }, text);
  document.body.append(element);
  setTimeout(() => element.remove(), TOAST_MILLISECONDS[look]);
  return element;
}

export function dialog(title, ...content) {
  const heading = el(
    "header",
    {},
    el("h2", {}, title),
    iconButton("close", "Close", () => element.close()),
  );
  const element = el(
    "dialog",
    { "aria-label": title, onclose: () => element.remove() },
    el("div", {}, heading, content),
  );
  element.addEventListener("pointerdown", (event) => event.target === element && element.close());
  document.body.append(element);
  element.showModal();
  return element;
}

// Resolves to whether the person agrees.
export function confirmed(title, text, action) {
  const choices = [
    button("Cancel", () => element.close()),
    button(action, () => element.close("yes"), { look: "danger" }),
  ];
  const element = dialog(title, el("p", {}, text), el(".choices", {}, choices));
  return new Promise((resolve) => element.addEventListener("close", () => resolve(element.returnValue === "yes")));
}
