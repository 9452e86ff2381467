// Brings the report to life. The address names the place, as in #game-3-24, so that reload and Back return to it.

import { notePlace } from "../parts/address.js";
import { copyButton } from "../parts/buttons.js";
import { el } from "../parts/dom.js";
import { listenForKeys } from "../parts/keys.js";
import { Tree } from "../parts/tree.js";
import { Viewer } from "../parts/viewer.js";
import { setUpPuzzle } from "./puzzle.js";

const viewers = new Map(); // by game; each is made when its game is first opened

function viewerOf(game) {
  if (viewers.has(game)) return viewers.get(game);
  const { tree, review, side } = JSON.parse(game.querySelector("script").textContent);
  const fen = el("input", { readOnly: true, "aria-label": "FEN" });
  const onGo = (node) => {
    fen.value = node.fen;
    if (viewers.has(game)) noteGame(game);
  };
  const viewer = new Viewer({ onGo });
  const copy = copyButton("FEN", () => fen.value);
  viewer.table.panel.append(el("p.fen", {}, fen, copy));
  viewer.load(new Tree(tree));
  viewer.addReview(review);
  viewer.table.turnTo(side);
  viewer.go(viewer.tree.root);
  game.querySelector(".facts").after(viewer.table.element);
  viewers.set(game, viewer);
  return viewer;
}

function noteGame(game) {
  const { tree, node } = viewerOf(game);
  notePlace(`#${game.id}-${tree.placeOf(node)}`);
}

// The viewer that fills most of the window.
function viewerInView() {
  const heightOf = ([game, viewer]) => {
    const { top, bottom } = viewer.table.element.getBoundingClientRect();
    return game.open ? Math.min(bottom, innerHeight) - Math.max(top, 0) : 0;
  };
  const [tallest] = [...viewers]
    .filter((each) => heightOf(each) > 0)
    .sort((one, other) => heightOf(other) - heightOf(one));
  return tallest?.[1];
}

function follow() {
  const [, id, place] = location.hash.match(/^#(game-\d+)(?:-(.+))?$/) ?? [];
  const game = document.getElementById(id);
  if (!game) return;
  game.open = true;
  const viewer = viewerOf(game);
  viewer.go(viewer.tree.nodeAt(place));
  viewer.table.element.scrollIntoView();
}

// Back must lead to where the link was, whichever game was last stepped through.
function noteLink({ target }) {
  const link = target.closest("a[href^='#game-']");
  const heading = target.closest(".game:not([open]) > summary");
  if (heading) noteGame(heading.parentNode);
  if (link && !link.closest(".game")) notePlace(`#${link.closest("section").id}`);
  if (link?.hash === location.hash) follow();
}

// These anchors are for readers without scripts. With them the browser would scroll past the board.
for (const moment of document.querySelectorAll("article[id]")) moment.removeAttribute("id");
document.querySelectorAll(".game[open]").forEach(viewerOf);
document.querySelectorAll(".puzzle").forEach(setUpPuzzle);
addEventListener("toggle", ({ target }) => target.matches(".game[open]") && viewerOf(target), true);
addEventListener("click", noteLink);
addEventListener("hashchange", follow);
addEventListener("pageshow", () => requestAnimationFrame(follow)); // after the browser has restored its own scroll
listenForKeys(() => viewerInView()?.keys);
