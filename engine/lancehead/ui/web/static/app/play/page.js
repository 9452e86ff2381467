// A game against the engine. The server holds the game and the clocks; this page shows them, and passes on requests.

import { arrowFor } from "../../parts/arrows.js";
import { el, fill } from "../../parts/dom.js";
import { turnOf } from "../../parts/fen.js";
import { Tree, lineFrom } from "../../parts/tree.js";
import { findingDrawing } from "../../parts/verdict.js";
import { Viewer } from "../../parts/viewer.js";
import { get, pause, post } from "../api.js";
import { confirmed, toast } from "../messages.js";
import { resultText } from "../widgets.js";
import { gameButtons } from "./buttons.js";
import { Clocks } from "./clocks.js";
import { lobbyPage, outcomeOf, warningSwitch } from "./lobby.js";

const POLL_MILLISECONDS = 1000;
const THINKING = "Lancehead is thinking";
const LOOKING = "The coach is looking";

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
  #does = {
    hint: () => this.#showHint(),
    why: () => this.#consult("why", LOOKING),
    draw: () => this.#consult("draw", "Lancehead is considering a draw"),
    undo: () => this.#ask("undo", "Taking back"),
    resign: () => this.#resign(),
    thinkAgain: () => this.#ask("look", "Taking back"),
    insist: () => this.#move(this.#doubted),
    review: async () => (location.hash = `game/${await post(`play/${this.key}/review`)}`),
    beginAnother: () => (location.hash = "play"),
  };

  constructor(key, game, signal) {
    Object.assign(this, { key, game, signal });
    this.viewer = new Viewer({
      onGo: () => this.#offer(),
      onMove: (move) => this.#move(move),
      idleCard: () => this.#card(),
    });
    const { table, card, controls } = this.viewer;
    this.clocks = new Clocks(table.seats, () => this.#waiting || this.#ask("look", "Your time is up"), signal);
    this.warnings = warningSwitch("Warn me");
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
      const seen = this.game;
      const state = await get(`play/${this.key}/state`, this.signal);
      const isNews = state && state !== seen.state && seen === this.game && !this.#waiting;
      if (isNews) this.#show(await get(`play/${this.key}`, this.signal));
    }
  }

  get #canMove() {
    return this.game.legal.length > 0 && !this.#waiting && !this.#doubted;
  }

  // Sends a request, and shows the game as it then stands. Returns what else the answer holds.
  async #ask(action, waiting, fields = {}) {
    const request = { seen: this.game.state, ...fields };
    this.#waiting = waiting;
    if (action !== "reply") this.clocks.stop();
    this.#refresh();
    try {
      const { game, ...rest } = await post(`play/${this.key}/${action}`, request, this.signal);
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
    const state = { canMove: this.#canMove, isWaiting: Boolean(this.#waiting), isDoubted: Boolean(this.#doubted) };
    fill(this.#actions, gameButtons(this.game, this.#does, state));
  }

  #offer() {
    const { table, node } = this.viewer;
    table.hand.allow(node === this.latest && this.#canMove ? this.game.legal : []);
    table.board.draw("advice");
    this.clocks.draw();
  }

  async #move(move) {
    const tentative = () => this.viewer.tree.add(this.latest, [move]);
    const isCoached = this.warnings.input.checked;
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
    this.#hint ??= (await this.#ask("hint", LOOKING)).advice;
    if (!this.#hint) return;
    const arrow = arrowFor(this.#hint, "green");
    const ring = { sentence: "Look at this piece. Ask again to see its move.", arrows: [{ ...arrow, to: arrow.from }] };
    this.viewer.go(this.latest);
    this.#say(isFirst ? ring : { ...this.#hint, arrows: [arrow, ...(this.#hint.arrows ?? [])] });
  }

  async #consult(action, waiting) {
    this.#say((await this.#ask(action, waiting)).advice);
  }

  async #resign() {
    if (await confirmed("Resign?", "You can review the game afterwards.", "Resign")) {
      await this.#ask("resign", "Resigning");
    }
  }

  #say(advice) {
    if (!advice) return;
    this.#words = advice.sentence;
    this.#refresh();
    this.viewer.table.board.draw("advice", findingDrawing(advice));
  }

  #card() {
    if (this.#waiting) return el("h3.waiting", {}, this.#waiting);
    if (!this.game.ending) return [el("h3", {}, "Your move"), el("p.sentence", {}, this.#words)];
    const { result, reason } = this.game.ending;
    return [el("h3", {}, outcomeOf(this.game), el("small", {}, resultText(result))), el("p", {}, `${reason}.`)];
  }
}
