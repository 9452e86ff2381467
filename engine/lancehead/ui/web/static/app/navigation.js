// The bar of tabs, with the theme and the list of keys.

import { icon, iconButton } from "../parts/buttons.js";
import { capitalised, el } from "../parts/dom.js";
import { get } from "./api.js";
import { dialog } from "./messages.js";
import { keepSetting, setting } from "./settings.js";

const TABS = ["analyse", "play", "review", "practise"];
const REFRESH_MILLISECONDS = 3000;
const KEYS = {
  "← →": "Back and forward",
  "↑ ↓": "Another variation at this move",
  "Home End": "The start, and the end of the line",
  Enter: "Type a move, such as Nf3",
  Space: "Play the engine's move; go to the next exercise",
  "B W": "Step into the better line, or the line that shows why",
  Esc: "Back out of that line",
  N: "The next marked move",
  F: "Flip the board",
  "E T": "The engine, and the threat",
  H: "A hint",
  "Ctrl-V": "Open the FEN or PGN that you have copied",
  "Right-drag": "Draw an arrow",
};

export class Navigation {
  #links = Object.fromEntries(TABS.map((name) => [name, tab(name)]));

  constructor(header) {
    const tools = [
      iconButton("keys", "Keys (?)", () => this.showKeys()),
      iconButton("theme", "Light or dark", switchTheme),
    ];
    header.append(el("nav", {}, Object.values(this.#links)), el(".tools", {}, tools));
    document.documentElement.dataset.theme = setting("theme");
    addEventListener("hashchange", (event) => this.#remember(new URL(event.oldURL).hash));
    setInterval(() => document.hidden || this.#count(), REFRESH_MILLISECONDS);
    addEventListener("practised", () => this.#count());
  }

  point(current) {
    for (const [name, link] of Object.entries(this.#links)) link.ariaCurrent = name === current ? "page" : null;
    document.title = `${capitalised(current)} · Lancehead`;
    this.#count();
  }

  showKeys() {
    const row = ([keys, action]) => [
      el(
        "dt",
        {},
        keys.split(" ").map((key) => el("kbd", {}, key)),
      ),
      el("dd", {}, action),
    ];
    dialog("Keys", el("dl.keys", {}, Object.entries(KEYS).map(row)));
  }

  // A tab leads back to where it was left. The tab that is open leads to its first page.
  #remember(left) {
    const [from, to] = [left, location.hash].map((hash) => hash.slice(1).split("/")[0]);
    if (TABS.includes(from)) this.#links[from].hash = left;
    if (TABS.includes(to)) this.#links[to].hash = to;
  }

  async #count() {
    const standing = await get("practice").catch(() => null);
    if (!standing) return;
    this.#links.review.querySelector(".count").textContent = standing.unreviewed || "";
    this.#links.practise.querySelector(".count").textContent = standing.new + standing.again || "";
  }
}

const tab = (name) => el("a", { href: `#${name}` }, icon(name), el("span", {}, capitalised(name)), el("small.count"));

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = (setting("theme") || system) === "dark" ? "light" : "dark";
  keepSetting("theme", (document.documentElement.dataset.theme = other === system ? "" : other));
}
