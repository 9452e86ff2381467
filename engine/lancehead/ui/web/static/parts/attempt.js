// One go at an exercise. The answer's own move is met by its reply; any other good move ends it at once.

const REPLY_MILLISECONDS = 450;

export class Attempt {
  isSolved = false;
  #exercise;
  #table;
  #turn = 0;

  // `table` has `show(position)` and `hand`.
  constructor(exercise, table) {
    this.#exercise = exercise;
    this.#table = table;
    this.ask();
  }

  get bestMove() {
    return this.#exercise.answer[2 * this.#turn];
  }

  // The moves made so far.
  get moves() {
    return this.#exercise.answer.slice(0, 2 * this.#turn);
  }

  accepts(move) {
    return this.#exercise.turns[this.#turn].good.includes(move.uci);
  }

  // Shows the position that is to be solved, also after a wrong try.
  ask() {
    this.#table.show(this.moves.at(-1) ?? this.#exercise.position);
    this.#table.hand.allow(this.#exercise.turns[this.#turn].legal);
  }

  // Plays a good move, and any reply. `isSolved` is up to date at once.
  async play(move) {
    this.#table.show(move);
    this.isSolved = move.uci !== this.bestMove.uci || this.#turn + 1 === this.#exercise.turns.length;
    if (this.isSolved) return;
    this.#turn++;
    await new Promise((resolve) => setTimeout(resolve, REPLY_MILLISECONDS));
    if (!this.isSolved) this.ask();
  }
}
