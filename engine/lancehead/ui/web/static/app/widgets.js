// Small things that several pages use.

import { el } from "../parts/dom.js";
import { keepSetting, setting } from "./settings.js";

const UNITS = { year: 365 * 86400, month: 30 * 86400, day: 86400, hour: 3600, minute: 60 };

// A checkbox for a setting, which looks like a "switch" or a "chip".
export function toggle(look, name, label, title, onChange = () => {}) {
  const onchange = () => {
    keepSetting(name, input.checked);
    onChange();
  };
  const input = el("input", { type: "checkbox", checked: setting(name), onchange });
  return { input, element: el(`label.${look}`, { title }, input, el("span", {}, label)) };
}

// Opens the current page afresh.
export const showAgain = () => dispatchEvent(new PopStateEvent("popstate"));

export const progress = (value, max) => el("progress", { value, max: Math.max(max, 1) });

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-chess-pgn" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// As in "in 3 days" or "5 minutes ago".
export function relativeTime(timestamp) {
  const seconds = (new Date(timestamp) - Date.now()) / 1000;
  const unit = Object.keys(UNITS).find((name) => Math.abs(seconds) >= 0.95 * UNITS[name]);
  if (!unit) return seconds > 0 ? "in a moment" : "just now";
  return new Intl.RelativeTimeFormat("en").format(Math.round(seconds / UNITS[unit]), unit);
}

export const known = (tag = "") => tag.replace(/\.\?\?/g, "").replace(/^[?*-]+$/, "");
export const playersOf = (headers) => `${known(headers.White) || "White"} – ${known(headers.Black) || "Black"}`;
export const resultText = (result) => known(result).replaceAll("1/2", "½");
