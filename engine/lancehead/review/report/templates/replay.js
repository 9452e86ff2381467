"use strict";
// Replays the games and checks the puzzles' answers. It knows no rules: each step lists the squares that change.

const FILES = "abcdefgh";
const all = (root, selector) => [...root.querySelectorAll(selector)];
const make = (name, properties) => Object.assign(document.createElement(name), properties);

class Position {
  constructor(pieces, rest, move = "") {
    Object.assign(this, { pieces, rest, move }); // pieces: FEN letters by square; rest: the FEN after its first field
  }

  static fromFen(fen) {
    const [placement, ...rest] = fen.split(" ");
    const letters = [...placement.replace(/\d/g, (gap) => "-".repeat(gap)).replaceAll("/", "")];
    const pieces = letters.map((letter, index) => [FILES[index % 8] + (8 - (index >> 3)), letter]);
    return new Position(Object.fromEntries(pieces), rest.join(" "));
  }

  after(step) {
    const [move, changes, rest] = step.split("|");
    const pieces = { ...this.pieces };
    for (const change of changes.match(/.../g)) pieces[change.slice(0, 2)] = change[2];
    return new Position(pieces, rest, move);
  }

  // This position, and the one after each step.
  through(steps) {
    const positions = [this];
    for (const step of steps) positions.push(positions.at(-1).after(step));
    return positions;
  }

  get fen() {
    const ranks = [..."87654321"].map((rank) => [...FILES].map((file) => this.pieces[file + rank]).join(""));
    return `${ranks.join("/").replace(/-+/g, (gap) => gap.length)} ${this.rest}`;
  }

  get isWhitesTurn() {
    return this.rest[0] === "w";
  }
}

const squaresOf = (move) => (move ? [move.slice(0, 2), move.slice(2, 4)] : []);
const isWhite = (letter) => letter < "a";

function draw(board, position, { lit = squaresOf(position.move), arrows = {} } = {}) {
  const lights = lit.map((square) => make("i", { className: `lit ${square}` }));
  const pieces = Object.entries(position.pieces)
    .filter(([, letter]) => letter !== "-")
    .map(([square, letter]) => make("i", { className: `${isWhite(letter) ? "w" : "b"}${letter.toLowerCase()} ${square}` }));
  const svg = (name) => document.createElementNS("http://www.w3.org/2000/svg", name);
  const overlay = svg("svg");
  overlay.setAttribute("viewBox", "-.5 -7.5 8 8");
  for (const [name, move] of Object.entries(arrows).filter(([, move]) => move)) {
    const points = squaresOf(move).map(([file, rank]) => `${FILES.indexOf(file)},${1 - rank}`);
    const arrow = overlay.appendChild(svg("path"));
    arrow.setAttribute("d", `M${points.join(" ")}`);
    arrow.setAttribute("class", name);
  }
  board.replaceChildren(...lights, ...pieces, overlay);
  board.setAttribute("aria-label", `The position ${position.fen}`);
}

// Turns text with one word to a move into buttons.
function buttonsFor(element, onClick) {
  const buttons = element.textContent.split(" ").filter(Boolean).map((word, index) =>
    make("button", { textContent: word, tabIndex: -1, onclick: () => onClick(index + 1) }));
  element.replaceChildren(...buttons.flatMap((button) => [button, " "]));
  return buttons;
}

class Game {
  static opened = new Map();
  static active = null; // the one that the keys control

  static of(element) {
    if (!Game.opened.has(element)) Game.opened.set(element, new Game(element));
    return Game.opened.get(element);
  }

  constructor(element) {
    this.element = element;
    this.data = JSON.parse(this.find("script").textContent);
    this.positions = Position.fromFen(this.data.fen).through(this.data.steps);
    this.find(".columns").prepend(document.getElementById("viewer").content.cloneNode(true));
    this.find(".board").classList.toggle("flipped", element.dataset.viewpoint === "Black");
    this.moveButtons = buttonsFor(this.find(".moves"), (ply) => this.jump(ply));
    this.articles = new Map(all(element, "article").map((article) => [Number(article.dataset.ply), article]));
    for (const [ply, article] of this.articles) this.moveButtons[ply - 1].className = `marked ${article.className}`;
    this.lines = new Map(all(element, "[data-line]").map((span) => [span.dataset.line, this.readLine(span)]));
    for (const button of all(element, "[data-action]")) button.onclick = () => this[button.dataset.action]();
    for (const name of ["pointerdown", "focusin"]) element.addEventListener(name, () => (Game.active = this));
    this.find(".graphs")?.append(make("div", { className: "cursor" }));
    this.find(".graphs")?.addEventListener("click", (event) => this.clickGraph(event));
    this.go(0);
  }

  find(selector) {
    return this.element.querySelector(selector);
  }

  readLine(span) {
    const key = span.dataset.line, ply = parseInt(key);
    const line = {
      ply,
      title: key.endsWith("better") ? "The better line" : "With best play",
      score: span.nextElementSibling.textContent,
      positions: this.positions[ply - 1].through(this.data.lines[key]),
    };
    line.buttons = buttonsFor(span, (depth) => this.jump(ply, line, depth));
    return line;
  }

  // Shows the game after `ply` moves, or else `depth` moves into a line that takes the place of that move.
  go(ply, line = null, depth = 0) {
    Object.assign(this, { ply: Math.max(0, Math.min(ply, this.data.steps.length)), line, depth });
    const position = line ? line.positions[depth] : this.positions[this.ply];
    const [played, better] = ["played", "better"].map((name) => !line && this.lines.get(`${this.ply}-${name}`));
    const arrows = { better: better && better.positions[1].move, reply: better && played && played.positions[2]?.move };
    const article = this.articles.get(this.ply);
    draw(this.find(".board"), position, { arrows });
    this.find(".viewer").className = `viewer ${line ? "in-line" : (article?.className ?? "")}`;
    this.find(".fen input").value = position.fen;
    this.find("[data-action=copy]").textContent = "Copy FEN";
    this.find("[data-action=showPlayed]").hidden = !played;
    this.find("[data-action=showBetter]").hidden = !better;
    this.find("[data-action=leaveLine]").hidden = !line;
    this.element.style.setProperty("--progress", this.ply / this.data.steps.length);
    this.element.style.setProperty("--chances", `${this.data.chances[line === this.lines.get(`${ply}-better`) ? ply - 1 : this.ply]}%`);
    this.comment(article);
    this.seat();
  }

  comment(article) {
    const { ply, line } = this;
    const button = line ? line.buttons[this.depth - 1] : this.moveButtons[ply - 1];
    this.find("[aria-current]")?.removeAttribute("aria-current");
    button?.setAttribute("aria-current", "true");
    const number = (line ? line.positions[this.depth] : this.positions[ply]).rest.split(" ").at(-1) - 1;
    const move = button?.textContent.replace(/^(?!\d)/, `${number}...`) ?? "Start";
    const words = line ? [] : [article?.querySelector(".sentence").textContent, this.data.comments[ply]];
    this.find(".heading").textContent = line ? `${line.title}: ${move}` : move;
    this.find(".score").textContent = line ? line.score : this.data.scores[ply];
    this.find(".commentary .sentence").textContent = words.filter(Boolean).join(" ");
  }

  seat() {
    const colors = this.find(".board").classList.contains("flipped") ? ["white", "black"] : ["black", "white"];
    all(this.element, ".seat").forEach((seat, index) => {
      const hasJustMoved = this.positions[this.ply].isWhitesTurn !== (colors[index] === "white");
      seat.querySelector("b").textContent = this.find(`.tallies .${colors[index]}`).textContent;
      seat.querySelector("time").textContent = this.data.clocks[this.ply - !hasJustMoved] ?? "";
    });
  }

  // On a phone the board may be out of sight.
  jump(...place) {
    this.go(...place);
    this.find(".viewer").scrollIntoView({ block: "nearest" });
  }

  clickGraph(event) {
    const box = event.currentTarget.getBoundingClientRect();
    if (!event.target.href) this.go(Math.round(((event.clientX - box.left) / box.width) * this.data.steps.length));
  }

  first() { this.go(0); }
  last() { this.go(Infinity); }
  back() { this.depth > 1 ? this.go(this.ply, this.line, this.depth - 1) : this.go(this.ply - 1); }
  forward() { this.line ? this.go(this.ply, this.line, Math.min(this.depth + 1, this.line.buttons.length)) : this.go(this.ply + 1); }
  leaveLine() { this.go(this.ply); }
  showBetter() { this.enter("better", 1); }
  showPlayed() { this.enter("played", 2); }

  enter(name, depth) {
    const line = this.lines.get(`${this.ply}-${name}`);
    if (line) this.go(this.ply, line, Math.min(depth, line.buttons.length));
  }

  nextMark() {
    const plies = [...this.articles.keys()];
    this.go(plies.find((ply) => ply > this.ply) ?? plies[0] ?? this.ply);
  }

  flip() {
    this.find(".board").classList.toggle("flipped");
    this.seat();
  }

  async copy() {
    const input = this.find(".fen input");
    input.select(); // so that it can be copied by hand, should the browser refuse
    await navigator.clipboard.writeText(input.value);
    input.blur();
    this.find("[data-action=copy]").textContent = "Copied";
  }
}

class Puzzle {
  static begun = new Map();

  static of(element) {
    if (!Puzzle.begun.has(element)) Puzzle.begun.set(element, new Puzzle(element));
    return Puzzle.begun.get(element);
  }

  constructor(element) {
    this.board = element.querySelector(".board");
    this.verdict = element.querySelector("output");
    this.answer = element.querySelector("details");
    this.positions = Position.fromFen(element.dataset.fen).through(element.dataset.steps.split(","));
    Object.assign(this, { ply: 0, from: null });
  }

  click(event) {
    const position = this.positions[this.ply], wanted = this.positions[this.ply + 1];
    if (!wanted) return;
    const square = this.squareAt(event), letter = position.pieces[square];
    if (this.from + square === wanted.move.slice(0, 4)) return this.advance();
    const isOwn = letter !== "-" && isWhite(letter) === position.isWhitesTurn;
    this.verdict.value = this.from && !isOwn ? "No. Try again." : "";
    this.from = isOwn ? square : null;
    draw(this.board, position, { lit: isOwn ? [square] : [] });
  }

  advance() {
    this.ply = Math.min(this.ply + 2, this.positions.length - 1);
    this.from = null;
    this.answer.open = this.ply === this.positions.length - 1;
    this.verdict.value = this.answer.open ? "Solved." : "Yes. And now?";
    draw(this.board, this.positions[this.ply]);
  }

  squareAt({ clientX, clientY }) {
    const box = this.board.getBoundingClientRect();
    const place = [(clientX - box.left) / box.width, (box.bottom - clientY) / box.height];
    const isFlipped = this.board.classList.contains("flipped");
    const [file, rank] = place.map((share) => Math.min(7, Math.floor(8 * (isFlipped ? 1 - share : share))));
    return FILES[file] + (rank + 1);
  }
}

function follow(address) {
  const [, id, ply] = address.match(/^#(game-\d+)(?:-(\d+))?$/) ?? [];
  const element = document.getElementById(id);
  if (!element) return false;
  element.open = true;
  Game.active = Game.of(element);
  Game.active.jump(Number(ply ?? 0));
  return true;
}

const KEYS = { ArrowLeft: "back", ArrowRight: "forward", Escape: "leaveLine", b: "showBetter", f: "flip", n: "nextMark", w: "showPlayed" };

addEventListener("keydown", (event) => {
  const isTaken = event.altKey || event.ctrlKey || event.metaKey || event.target.matches("input");
  if (isTaken || !KEYS[event.key] || !Game.active?.element.open) return;
  event.preventDefault();
  Game.active[KEYS[event.key]]();
});
addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#game-']");
  if (link && follow(link.hash)) event.preventDefault();
  if (event.target.matches(".puzzle .board")) Puzzle.of(event.target.closest(".puzzle")).click(event);
});
addEventListener("toggle", ({ target }) => target.matches(".game[open]") && (Game.active = Game.of(target)), true);
addEventListener("hashchange", () => follow(location.hash));
document.documentElement.className = "scripted";
for (const element of all(document, ".game[open]")) Game.active = Game.of(element);
addEventListener("load", () => follow(location.hash));
