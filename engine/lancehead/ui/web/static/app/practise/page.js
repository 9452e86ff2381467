// The player's own mistakes, one at a time. The first try sets when an exercise comes back.

import { arrowFor } from "../../parts/arrows.js";
import { Attempt } from "../../parts/attempt.js";
import { button, icon } from "../../parts/buttons.js";
import { el, fill } from "../../parts/dom.js";
import { moveName, numberBefore, turnOf } from "../../parts/fen.js";
import { moveButton } from "../../parts/move-list.js";
import { Table } from "../../parts/table.js";
import { verdictDrawing } from "../../parts/verdict.js";
import { get, post } from "../api.js";
import { known, playersOf, relativeTime, showAgain } from "../widgets.js";
import { restPage } from "./rest.js";

export async function practisePage(_, signal) {
  const { exercise, ...standing } = await get("practice/next", signal);
  return exercise ? new ExercisePage(exercise, standing, signal) : restPage(standing, signal);
}

class ExercisePage {
  #card = el("section.verdict", { "aria-live": "polite" });
  #actions = el(".actions");
  #standing = el("dl.standing");
  #hintButton = button("Hint", () => this.#hint(), { picture: "hint" });
  #answerButton = button("Show the answer", () => this.#reveal(), { picture: "analyse" });
  #record = null; // the server's answer to the first outcome, once there is one
  #hasHint = false;

  constructor(exercise, standing, signal) {
    Object.assign(this, { exercise, signal, table: new Table((move) => this.#try(move)) });
    const { table } = this;
    const { headers, position } = exercise;
    const facts = [known(headers.Date), `move ${parseInt(numberBefore(exercise.answer[0].fen))}`].filter(Boolean);
    const title = el(".title", {}, el("b", {}, playersOf(headers)), el("small", {}, facts.join(" · ")));
    table.panel.append(
      el("header.heading", {}, title),
      this.#card,
      this.#actions,
      el(".spacer"),
      this.#standing,
      el(".move-tools", {}, table.entry),
    );
    table.element.classList.add("practising");
    table.showPlayers(headers);
    table.turnTo(turnOf(position.fen));
    this.attempt = new Attempt(exercise, table);
    this.element = table.element;
    this.keys = {
      f: () => table.flip(),
      h: () => this.attempt.isSolved || this.#hint(),
      Enter: () => table.entry.focus(),
      " ": () => this.#actions.querySelector(".primary")?.click(),
    };
    this.#count(standing);
    this.#ask("", exercise.task, "You went wrong here in the game. Any good move will do.");
  }

  #ask(look, title, text) {
    this.#say(look, title, el("p.sentence", {}, text));
    fill(this.#actions, this.#hintButton, this.#answerButton);
  }

  #say(look, title, ...content) {
    this.#card.className = `verdict ${look}`;
    fill(this.#card, el("h3.task", {}, title), content);
    this.table.board.draw("note");
  }

  #count(standing) {
    const figure = (label, count) => el("div", {}, el("dd", {}, `${count}`), el("dt", {}, label));
    const later = standing.total - standing.new - standing.again;
    fill(this.#standing, figure("Due again", standing.again), figure("New", standing.new), figure("Scheduled", later));
  }

  // The good moves were found by a lighter search. If the coach finds no fault with another, that is good too.
  async #try(move) {
    if (this.attempt.accepts(move)) return this.#accept(move);
    this.table.show(move);
    this.#say("", moveName(move), el("p.quiet.waiting", {}, "The coach is looking"));
    fill(this.#actions);
    const verdict = await this.#verdictOn(move);
    const isRepeated = !this.attempt.moves.length && move.uci === this.exercise.played;
    if (!verdict.better && !isRepeated && !this.exercise.is_mate) return this.#accept(move);
    this.#refuse(move, verdict, isRepeated);
  }

  #verdictOn(move) {
    const { history } = this.exercise;
    const moves = [...this.attempt.moves, move].map((each) => each.uci);
    return post("position/verdict", { ...history, moves: [...history.moves, ...moves] }, this.signal);
  }

  async #accept(move) {
    const playing = this.attempt.play(move);
    const title = `${moveName(move)} is right`;
    if (this.attempt.isSolved) return this.#finish(move, "good", title, this.#hasHint ? "hinted" : "solved");
    this.#ask("good", title, "Now go on.");
    await playing;
  }

  // The verdict is told only if it does not give the answer away.
  #refuse(move, verdict, isRepeated) {
    const isTold = verdict.better && verdict.is_after_move;
    const words = [isRepeated && "You played this in the game.", isTold ? verdict.sentence : "There is a better move."];
    this.#say("blunder", `Not ${moveName(move)}`, el("p.sentence", {}, words.filter(Boolean).join(" ")));
    const told = { ...verdict, better: null, arrows: verdict.arrows.filter((arrow) => arrow.color !== "green") };
    if (isTold) this.table.board.draw("note", verdictDrawing({ uci: move.uci, verdict: told }));
    const again = () => {
      this.attempt.ask();
      this.#ask("", this.exercise.task, "Try another move.");
    };
    fill(this.#actions, button("Try again", again, { look: "primary", picture: "undo" }), this.#answerButton);
    this.#keep("missed");
  }

  #hint() {
    const { from } = arrowFor(this.attempt.bestMove);
    this.#hasHint = true;
    this.table.board.draw("note", { arrows: [{ from, to: from, color: "green" }] });
  }

  #reveal() {
    const { bestMove } = this.attempt;
    this.attempt.isSolved = true;
    this.table.show(bestMove);
    this.#finish(bestMove, "", `The answer is ${moveName(bestMove)}`, "missed");
  }

  async #finish(move, look, title, outcome) {
    const { answer, lesson, game, ply } = this.exercise;
    const merit = el("p.sentence");
    const when = el("p.quiet");
    const moves = answer.map((each, index) => moveButton(each, () => this.table.show(each), index === 0));
    const isAllShown = answer.length === 1 && answer[0].uci === move.uci;
    const best = !isAllShown && el("p.line.better", {}, el("b.title", {}, "Best"), el("span", {}, moves));
    this.#say(look, title, merit, best, el("p.lesson", {}, lesson), when);
    fill(this.#actions);
    const { due } = await this.#keep(outcome);
    when.textContent = due ? `This comes back ${relativeTime(due)}.` : "";
    const next = button("Next", showAgain, { look: "primary", picture: "forward" });
    fill(this.#actions, next, el("a.button", { href: `#game/${game}/${ply}` }, icon("analyse"), "Open the game"));
    const verdict = await this.#verdictOn(move);
    if (!verdict.better) merit.textContent = verdict.sentence;
  }

  async #keep(outcome) {
    const record = await (this.#record ??= post(`practice/${this.exercise.id}`, { outcome }));
    this.#count(record);
    dispatchEvent(new Event("practised"));
    return record;
  }
}
