// A game against the engine. The server holds the game and the clocks; this page shows them, and passes on requests.

import { button } from "../../parts/buttons.js";
import { el, fill } from "../../parts/dom.js";
import { turnOf } from "../../parts/fen.js";
import { Tree, lineFrom } from "../../parts/tree.js";
import { findingDrawing } from "../../parts/verdict.js";
import { Viewer } from "../../parts/viewer.js";
import { get, pause, post } from "../api.js";
import { confirmed, toast } from "../messages.js";
import { resultText, toggle } from "../widgets.js";
import { Clocks } from "./clocks.js";
import { lobbyPage, outcomeOf } from "./lobby.js";

const POLL_MILLISECONDS = 1000;
const THINKING = "Lancehead is thinking";

export async function playPage([key, fen, chess960], signal) {
  if (key === "from") return lobbyPage(signal, { fen: decodeURIComponent(fen), chess960: chess960 === "true" });
  return key ? new PlayPage(key, await get(`play/${key}`, signal), signal) : lobbyPage(signal);
}

class PlayPage {
  #actions = el(".actions");
  #waiting = ""; // what the server is doing, while it is
  #words = ""; // the coach's last
  #hint = null;
  #doubted = null; // the node of a move that the coach has warned of, and that is not played yet

  constructor(key, game, signal) {
    Object.assign(this, { key, game, signal });
    this.viewer = new Viewer({ onGo: () => this.#offer(), onMove: (move) => this.#move(move), idleCard: () => this.#card() });
    const { table, card, controls } = this.viewer;
    this.clocks = new Clocks(table.seats, () => this.#waiting || this.#ask("flag", "Your time is up"), signal);
    this.warnings = toggle("switch", "warnings", "Warn me", "The coach stops you before a mistake or a blunder");
    card.after(this.#actions);
    controls.before(el(".move-tools", {}, table.entry, this.warnings.element));
    table.element.classList.add("playing");
    table.turnTo(game.side);
    this.element = table.element;
    this.keys = { ...this.viewer.keys, Enter: () => table.entry.focus(), h: () => this.#canMove && this.#showHint() };
  }

  // Polling keeps the clock running, and brings in what another tab has played.
  async start() {
    this.#show(this.game);
    for (;;) {
      await pause(POLL_MILLISECONDS, this.signal);
      const seen = this.game, state = await get(`play/${this.key}/state`, this.signal);
      const isNews = state && state !== seen.state && seen === this.game && !this.#waiting;
      if (isNews) this.#show(await get(`play/${this.key}`, this.signal));
    }
  }

  get #canMove() {
    return this.game.legal.length > 0 && !this.#waiting && !this.#doubted;
  }

  // Sends a request, and shows the game as it then stands. Returns what else the answer holds.
  async #ask(action, waiting, fields = {}) {
    this.#waiting = waiting;
    if (action !== "reply") this.clocks.stop();
    this.#refresh();
    try {
      const { game, ...rest } = await post(`play/${this.key}/${action}`, { seen: this.game.state, ...fields }, this.signal);
      this.#waiting = "";
      this.#show(game);
      return rest;
    } catch (error) {
      this.signal.throwIfAborted();
      this.#waiting = "";
      this.#show(this.game, { mayReply: false });
      throw error;
    }
  }

  #show(game, { mayReply = true } = {}) {
    if (game.state !== this.game.state) this.#hint = null;
    this.game = game;
    this.#words = "";
    this.#doubted = null;
    this.viewer.load(new Tree(game.tree));
    this.latest = lineFrom(this.viewer.tree.root).at(-1);
    this.clocks.set(game.clocks, game.ending ? null : turnOf(this.latest.fen));
    this.viewer.go(this.latest);
    this.#refresh();
    if (game.troubles.length) toast(game.troubles.join(" "), "error");
    if (mayReply && !game.ending && !game.legal.length) this.#ask("reply", THINKING);
  }

  #refresh() {
    this.viewer.redraw();
    this.#offer();
    fill(this.#actions, this.#buttons());
  }

  #offer() {
    const { table, node } = this.viewer;
    table.hand.allow(node === this.latest && this.#canMove ? this.game.legal : []);
    table.board.draw("advice");
    this.clocks.draw();
  }

  async #move(move) {
    const tentative = () => this.viewer.tree.add(this.latest, [move]), isCoached = this.warnings.input.checked;
    this.viewer.go(tentative());
    const { warning } = await this.#ask("move", THINKING, { uci: move.uci, is_coached: isCoached });
    if (!warning) return;
    this.#doubted = Object.assign(tentative(), { verdict: { ...warning, better: null, played: null } });
    this.viewer.go(this.#doubted);
    this.#refresh();
  }

  // The first hint shows only the piece.
  async #showHint() {
    const isFirst = !this.#hint;
    this.#hint ??= (await this.#ask("hint", "The coach is looking")).advice;
    if (!this.#hint) return;
    const { uci, arrows = [] } = this.#hint, [from, to] = [uci.slice(0, 2), uci.slice(2, 4)];
    this.viewer.go(this.latest);
    if (isFirst) this.#say({ sentence: "Look at this piece. Ask again to see its move.", arrows: [{ from, to: from, color: "green" }] });
    else this.#say({ ...this.#hint, arrows: [{ from, to, color: "green" }, ...arrows] });
  }

  #say(advice) {
    if (!advice) return;
    this.#words = advice.sentence;
    this.#refresh();
    this.viewer.table.board.draw("advice", findingDrawing(advice));
  }

  #card() {
    const { ending } = this.game;
    if (this.#waiting) return el("h3.waiting", {}, this.#waiting);
    if (ending) return [el("h3", {}, outcomeOf(this.game), el("small", {}, resultText(ending.result))), el("p", {}, `${ending.reason}.`)];
    return [el("h3", {}, "Your move"), el("p.sentence", {}, this.#words)];
  }

  #buttons() {
    const { game } = this, disabled = !this.#canMove;
    const ask = (action, waiting) => async () => this.#say((await this.#ask(action, waiting)).advice);
    const undo = button("Take back", ask("undo", "Taking back"), { picture: "undo", disabled: !game.can_undo || Boolean(this.#waiting) });
    if (this.#doubted) {
      return [
        button("Think again", () => this.#ask("flag", "Taking back"), { look: "primary", picture: "undo" }),
        button("Play it anyway", () => this.#move(this.#doubted)),
      ];
    }
    if (game.ending) {
      const review = async () => (location.hash = `game/${await post(`play/${this.key}/review`)}`);
      return [
        button("Review", review, { look: "primary", picture: "review", disabled: !this.latest.parent }),
        button("New game", () => (location.hash = "play"), { picture: "add" }),
        game.can_undo && undo,
      ];
    }
    const resign = async () => (await confirmed("Resign?", "You can review the game afterwards.", "Resign")) && this.#ask("resign", "Resigning");
    return [
      button("Hint", () => this.#showHint(), { picture: "hint", disabled }),
      button("Why?", ask("why", "The coach is looking"), { picture: "comment", disabled, title: "What the last move does" }),
      undo,
      button("Draw", ask("draw", "Lancehead is considering a draw"), { picture: "draw", disabled, title: "Offer a draw" }),
      button("Resign", resign, { picture: "resign", disabled }),
    ];
  }
}
