// What can be done to the current move: comment on it, make its line the main one, or delete it.

import { button, iconButton } from "../../parts/buttons.js";
import { counted, el } from "../../parts/dom.js";
import { moveName } from "../../parts/fen.js";
import { isOnMainLine, lineFrom } from "../../parts/tree.js";
import { confirmed, dialog } from "../messages.js";

export class MoveTools {
  #comment = iconButton("comment", "Comment on this move", () => this.#edit());
  #promote = iconButton("promote", "Make this the main line", () => this.#makeMain());
  #remove = iconButton("remove", "Delete from here", () => this.#delete());
  #playOn = iconButton("play", "Play on from here against Lancehead", () => {
    location.hash = `play/from/${encodeURIComponent(this.viewer.node.fen)}/${this.viewer.tree.chess960}`;
  });

  // `onChange` is given the node to show next.
  constructor(viewer, onChange) {
    Object.assign(this, { viewer, onChange });
    this.element = el(".move-tools", {}, viewer.table.entry, this.#comment, this.#promote, this.#remove, this.#playOn);
  }

  update() {
    const { node } = this.viewer;
    this.#comment.disabled = Boolean(node.sketch);
    this.#promote.disabled = Boolean(node.sketch) || isOnMainLine(node);
    this.#remove.disabled = Boolean(node.sketch || node.isReviewed || !node.parent);
  }

  #edit() {
    const { node } = this.viewer;
    const field = el("textarea", { value: node.comment ?? "", rows: 4, "aria-label": "Comment" });
    const keep = () => {
      node.comment = field.value.trim();
      box.close();
      this.onChange(node);
    };
    const title = node.parent ? `Comment on ${moveName(node)}` : "Comment on the start";
    const box = dialog(title, field, el(".choices", {}, button("Save", keep, { look: "primary" })));
    field.focus();
  }

  #makeMain() {
    this.viewer.tree.promote(this.viewer.node);
    this.onChange(this.viewer.node);
  }

  async #delete() {
    const { node, tree } = this.viewer;
    const after = lineFrom(node).length - 1;
    const question = `${moveName(node)} will go, with the ${counted(after, "move")} after it and their variations.`;
    if (after && !(await confirmed("Delete from here?", question, "Delete"))) return;
    tree.remove(node);
    this.onChange(node.parent);
  }
}
