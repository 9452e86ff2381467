// The top of the panel: what is open and how its review is going, and the ways to open, save and review.

import { button, copyButton, icon } from "../../parts/buttons.js";
import { el, fill } from "../../parts/dom.js";
import { lineFrom } from "../../parts/tree.js";
import { get, pause, post } from "../api.js";
import { dialog, toast } from "../messages.js";
import { download, known, playersOf, progress } from "../widgets.js";
import { keptFields } from "./autosave.js";
import { showOpener } from "./opener.js";

const POLL_MILLISECONDS = 600;

export class Heading {
  #title = el(".title");

  constructor(viewer, opened, signal) {
    Object.assign(this, { viewer, opened, signal });
    const back = el("a.plain", { href: `#review/${opened.collection}`, title: `Back to ${opened.name}` }, icon("back"));
    const tool = (label, picture, onclick) => button(label, onclick, { look: "plain", picture });
    const tools = [
      tool("New", "add", () => (location.hash = "analyse")),
      tool("Open", "open", () => showOpener(viewer.node.fen)),
      tool("Save", "download", () => this.#showExport()),
      !opened.game && tool("Review", "review", () => this.#review()),
    ];
    this.element = el("header.heading", {}, opened.game && back, this.#title, el(".file-tools", {}, tools));
    this.#describe();
  }

  // Resolves as soon as it is known whether the review is ready. If it is not, it is added when it comes.
  async loadReview() {
    if (!this.opened.game) return;
    const { review, opening, done, failure } = await get(`games/${this.opened.game}/review`, this.signal);
    if (review) {
      this.viewer.addReview(review);
      this.#describe(opening);
    } else if (failure) {
      toast(`The review failed: ${failure}`, "error");
    } else {
      const plies = lineFrom(this.viewer.tree.root).length - 1;
      fill(
        this.#title,
        el("small", {}, done == null ? "Waiting for its review" : "Reviewing"),
        progress(done ?? 0, plies),
      );
      pause(POLL_MILLISECONDS, this.signal).then(() => this.loadReview());
    }
  }

  // A game from Review keeps the name that its review gives.
  showOpening(opening) {
    if (!this.opened.game) this.#describe(opening);
  }

  #describe(opening) {
    const { headers } = this.opened.tree;
    const [first, ...rest] = [opening, known(headers.Event), known(headers.Date)].filter(Boolean);
    fill(this.#title, el("b", { title: first ?? "" }, first ?? "Analysis"), el("small", {}, rest.join(" · ")));
  }

  async #review() {
    location.hash = `game/${await post("games", this.viewer.tree.flattened(keptFields))}`;
  }

  async #showExport() {
    const { tree, node } = this.viewer;
    const pgn = await post("analyses/pgn", tree.flattened(annotatedFields));
    const field = (tag, label, value) => el("label.field", {}, label, el(tag, { value, readOnly: true, rows: 9 }));
    const name = known(tree.headers.White) ? `${playersOf(tree.headers)}.pgn` : "analysis.pgn";
    const save = button("Download PGN", () => download(name, pgn), { look: "primary", picture: "download" });
    const copies = [copyButton("FEN", () => node.fen), copyButton("PGN", () => pgn)];
    const choices = el(".choices", {}, copies, save);
    dialog("Save", field("input", "FEN", node.fen), field("textarea", "PGN", pgn), choices);
  }
}

// With the coach's sentence, and its mark unless the move has one (the first six NAGs are ! ? !! ?? !? ?!).
function annotatedFields(node) {
  const { mark, sentence } = node.verdict ?? {};
  const { nags = [], comment = "" } = node;
  if (!mark?.nag || comment.includes(sentence)) return keptFields(node);
  const hasOwnMark = nags.some((nag) => nag <= 6);
  return { ...keptFields(node), nags: hasOwnMark ? nags : [...nags, mark.nag], comment: `${comment} ${sentence}` };
}
