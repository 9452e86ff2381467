// The person's own arrows and rings, drawn with the right button. A left click wipes them.

export class Pencil {
  #arrows = [];
  #from = null;

  constructor(board) {
    this.board = board;
    board.element.addEventListener("contextmenu", (event) => event.preventDefault());
    board.element.addEventListener("pointerdown", (event) => {
      this.#from = event.button === 2 ? board.squareAt(event) : null;
      if (!this.#from) this.wipe();
    });
    board.element.addEventListener(
      "pointerup",
      (event) => this.#from && this.#toggle(this.#from, board.squareAt(event)),
    );
  }

  wipe() {
    this.#arrows = [];
    this.board.draw("pencil");
  }

  #toggle(from, to) {
    const others = this.#arrows.filter((arrow) => arrow.from !== from || arrow.to !== to);
    this.#arrows = to && others.length === this.#arrows.length ? [...others, { from, to, color: "purple" }] : others;
    this.board.draw("pencil", { arrows: this.#arrows });
  }
}
