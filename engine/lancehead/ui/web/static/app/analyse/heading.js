// The top of the panel: what is open and how its review is going, and the ways to open, save and review.

import { button, icon, iconButton } from "../../parts/buttons.js";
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
    const back = opened.game && el("a.plain", { href: `#review/${opened.collection}`, title: opened.name }, icon("back"));
    this.element = el(
      "header.heading",
      {},
      back,
      this.#title,
      !opened.game && iconButton("add", "New analysis", () => (location.hash = "analyse")),
      !opened.game && iconButton("review", "Review the main line", () => this.#review()),
      button("Open", showOpener, { look: "plain", picture: "open" }),
      button("Save", () => this.#showExport(), { look: "plain", picture: "download" }),
    );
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
      fill(this.#title, el("small", {}, done == null ? "Waiting for its review" : "Reviewing"), progress(done ?? 0, plies));
      pause(POLL_MILLISECONDS, this.signal).then(() => this.loadReview());
    }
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
    const { tree, node } = this.viewer, pgn = await post("analyses/pgn", tree.flattened(annotatedFields));
    const field = (tag, label, value) => el("label.field", {}, label, el(tag, { value, readOnly: true, rows: 9 }));
    const copy = (label, text) => {
      const onclick = () => navigator.clipboard.writeText(text).then(() => (element.lastChild.textContent = "Copied"));
      const element = button(`Copy ${label}`, onclick, { picture: "copy" });
      return element;
    };
    const name = known(tree.headers.White) ? `${playersOf(tree.headers)}.pgn` : "analysis.pgn";
    const save = button("Download PGN", () => download(name, pgn), { look: "primary", picture: "download" });
    const choices = el(".choices", {}, copy("FEN", node.fen), copy("PGN", pgn), save);
    dialog("Save", field("input", "FEN", node.fen), field("textarea", "PGN", pgn), choices);
  }
}

// With the coach's sentence, and its mark unless the move has one (the first six NAGs are ! ? !! ?? !? ?!).
function annotatedFields(node) {
  const { mark, sentence } = node.verdict ?? {}, { nags = [], comment = "" } = node;
  if (!mark?.nag || comment.includes(sentence)) return keptFields(node);
  const hasOwnMark = nags.some((nag) => nag <= 6);
  return { ...keptFields(node), nags: hasOwnMark ? nags : [...nags, mark.nag], comment: `${comment} ${sentence}` };
}
