// The collections of games; and of one of them, the progress, the player's summary and the games.

import { button, icon, iconButton } from "../../parts/buttons.js";
import { counted, el, fill } from "../../parts/dom.js";
import { get, pause, put, remove } from "../api.js";
import { confirmed } from "../messages.js";
import { download, progress, showAgain } from "../widgets.js";
import { GameList } from "./game-list.js";
import { dropZone } from "./upload.js";

const POLL_MILLISECONDS = 700;
const INTRODUCTION =
  "Export your games from lichess, chess.com or any chess program. The coach marks each mistake and says why, " +
  "sums up what to work on, and turns your mistakes into exercises. Nothing leaves this computer.";

export async function reviewPage([id], signal) {
  const { collections, limits } = await get("collections", signal);
  if (!collections.length) {
    return {
      element: el(".empty", {}, el("h2", {}, "Review your games"), el("p", {}, INTRODUCTION), dropZone(limits)),
    };
  }
  const collection = await get(`collections/${id ?? collections[0].id}`, signal);
  return new CollectionPage(collection, collections, limits, signal);
}

class CollectionPage {
  #progress = el(".progress");
  #summary = el("section.summary");
  #games = new GameList();
  #summarised = null; // what the summary was made from

  constructor(collection, collections, limits, signal) {
    Object.assign(this, { collection, signal, path: `collections/${collection.id}` });
    const link = (each) => collectionLink(each, each.id === collection.id);
    const side = el("aside", {}, dropZone(limits), el("ul.list", {}, collections.map(link)));
    const content = el(
      ".collection",
      {},
      this.#header(),
      this.#progress,
      this.#summary,
      el("h2", {}, "Games"),
      this.#games.element,
    );
    this.element = el(".page.review", {}, side, content);
  }

  async start() {
    while (await this.#show()) {
      await pause(POLL_MILLISECONDS, this.signal);
      this.collection = await get(this.path, this.signal);
    }
  }

  #header() {
    const { name, names, player } = this.collection;
    const stem = name.replace(/\.pgn.*$/i, "");
    const options = names.map((each) => el("option", { value: each, selected: each === player }, each));
    const select = el(
      "select",
      { onchange: () => this.#choose(select.value || null) },
      el("option", { value: "" }, "Choose…"),
      options,
    );
    const report = {
      href: `api/${this.path}/report`,
      download: `${stem}.html`,
      title: "One page that opens without Lancehead",
    };
    const savePgn = async () => download(`${stem} (reviewed).pgn`, await get(`${this.path}/pgn`));
    return el(
      "header",
      {},
      el("h1", {}, name),
      names.length && el("label.player", {}, "You are", select),
      el("a.button", report, icon("download"), "Report"),
      button("PGN", savePgn, { picture: "download", title: "The games with the coach's notes" }),
      iconButton("remove", "Remove these games", () => this.#remove()),
    );
  }

  // Returns whether there is more to come.
  async #show() {
    const games = this.collection.entries.filter((entry) => entry.game && !entry.failure);
    const finished = games.filter((entry) => entry.tallies).length;
    const sum = (pliesOf) => games.reduce((total, entry) => total + pliesOf(entry), 0);
    const bar = progress(
      sum((entry) => (entry.tallies ? entry.plies : (entry.done ?? 0))),
      sum((entry) => entry.plies),
    );
    const words = `${finished} of ${counted(games.length, "game")} reviewed. You can open any of them now.`;
    fill(this.#progress, finished < games.length && [bar, el("small", {}, words)]);
    this.#games.show(this.collection.entries);
    await this.#summarise(`${finished} ${this.collection.player}`);
    return finished < games.length;
  }

  async #summarise(source) {
    if (source === this.#summarised) return;
    this.#summarised = source;
    const { player, names } = this.collection;
    const html = await get(`${this.path}/summary`, this.signal); // from a template that escapes every value
    if (source !== this.#summarised) return;
    const wasOpen = Boolean(this.#summary.querySelector("details[open]"));
    this.#summary.innerHTML = html;
    this.#summary.querySelector("details")?.toggleAttribute("open", wasOpen);
    if (!player && names.length) {
      fill(this.#summary, el("p.notice", {}, "Say who you are, above, to get your summary and your exercises."));
    }
  }

  async #choose(player) {
    await put(`${this.path}/player`, { player });
    this.collection = await get(this.path, this.signal);
    await this.#show();
  }

  async #remove() {
    const text = `The reviews of ${this.collection.name} will go, and so will your progress with their exercises.`;
    if (!(await confirmed("Remove these games?", text, "Remove"))) return;
    await remove(this.path);
    history.replaceState(null, "", "#review");
    showAgain();
  }
}

function collectionLink({ id, name, games }, isCurrent) {
  const label = el("span", {}, el("b", {}, name), el("small", {}, counted(games, "game")));
  return el("li", {}, el("a", { href: `#review/${id}`, ariaCurrent: isCurrent ? "page" : null }, label));
}
