// Opens a pasted FEN or PGN, or an earlier analysis.

import { button, iconButton } from "../../parts/buttons.js";
import { counted, el } from "../../parts/dom.js";
import { get, post, remove } from "../api.js";
import { confirmed, dialog, toast } from "../messages.js";
import { checkSize } from "../review/upload.js";
import { relativeTime } from "../widgets.js";
import { showEditor } from "./editor.js";

export async function openText(text) {
  const [first, ...others] = await post("analyses/pasted", await checkSize(new Blob([text])));
  location.hash = `analyse/${first}`;
  if (others.length) {
    toast(`This is the first game. You will find the other ${counted(others.length, "game")} under Open.`);
  }
}

// `fen` is where setting up a position begins.
export async function showOpener(fen) {
  const analyses = await get("analyses");
  const field = el("textarea", {
    rows: 6,
    placeholder: "Paste a FEN, a PGN, or just moves: 1. e4 e5 2. Nf3",
    "aria-label": "FEN or PGN",
  });
  const fault = el("p.fault", { role: "alert" });
  const load = () => openText(field.value).catch((error) => (fault.textContent = error.message));
  const earlier = analyses.length && [el("h3", {}, "Your analyses"), el("ul.list", {}, analyses.map(row))];
  const edit = () => {
    box.close();
    showEditor(fen, openText);
  };
  const choices = el(
    ".choices",
    {},
    fault,
    button("Set up a position", edit),
    button("Analyse", load, { look: "primary" }),
  );
  const box = dialog("Open", field, choices, earlier);
  field.focus();
}

function row({ id, title, changed }) {
  const link = el("a", { href: `#analyse/${id}` }, el("span", {}, title), el("small", {}, relativeTime(changed)));
  const drop = async () => {
    if (!(await confirmed("Delete this analysis?", title, "Delete"))) return;
    await remove(`analyses/${id}`);
    item.remove();
  };
  const item = el("li", {}, link, iconButton("remove", "Delete this analysis", drop));
  return item;
}
