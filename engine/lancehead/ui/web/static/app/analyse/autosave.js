// Saves the tree after every change, one request at a time.

import { post } from "../api.js";
import { toast } from "../messages.js";

export const keptFields = ({ uci, nags, preface, comment, commands }) => ({ uci, nags, preface, comment, commands });

const unsent = new Set();
addEventListener("beforeunload", (event) => unsent.size && event.preventDefault());

export class Autosave {
  #isSending = false;

  constructor(tree, { version, game }, onNewId) {
    Object.assign(this, { tree, version, game, onNewId });
  }

  get id() {
    return this.version?.[0];
  }

  async save() {
    unsent.add(this);
    if (this.#isSending) return;
    this.#isSending = true;
    try {
      while (unsent.delete(this)) await this.#send();
    } catch (error) {
      unsent.add(this);
      throw new Error(`This change is not saved. ${error.message}`);
    } finally {
      this.#isSending = false;
    }
  }

  async #send() {
    const { id, game, version } = this;
    this.version = await post("analyses", { tree: this.tree.flattened(keptFields), game, version });
    if (id && this.id !== id) toast("Another tab had changed this analysis. Both versions are kept, under Open.");
    if (this.id !== id) this.onNewId();
  }
}
