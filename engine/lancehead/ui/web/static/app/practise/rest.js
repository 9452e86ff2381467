// What Practise shows when nothing is due.

import { button, icon } from "../../parts/buttons.js";
import { counted, el } from "../../parts/dom.js";
import { get, pause, put } from "../api.js";
import { relativeTime, showAgain } from "../widgets.js";

const POLL_MILLISECONDS = 2000;

export function restPage(standing, signal) {
  const start = async () => {
    for (let latest = standing; !latest.new && !latest.again; latest = await get("practice", signal)) {
      await pause(POLL_MILLISECONDS, signal);
    }
    showAgain();
  };
  const [title, text] = wordsFor(standing);
  const nameless = standing.nameless.filter(({ names }) => names.length);
  const more = el("a.button", { href: "#review" }, icon("review"), "Review games");
  return {
    start,
    element: el(".empty", {}, icon("practise"), el("h2", {}, title), el("p", {}, text), nameless.map(question), more),
  };
}

function wordsFor({ total, next_due: nextDue, unreviewed }) {
  if (total) {
    return ["That is all for now", `You have ${counted(total, "exercise")}. The next is due ${relativeTime(nextDue)}.`];
  }
  if (unreviewed) {
    return ["Your games are being reviewed", "The first exercise will appear here as soon as one is found."];
  }
  return [
    "Practise your own mistakes",
    "Each mistake in your reviewed games becomes an exercise. It comes back just before you would forget it.",
  ];
}

function question({ id, name, names }) {
  const choose = (player) => button(player, () => put(`collections/${id}/player`, { player }).then(showAgain));
  return el(
    "section.card",
    {},
    el("p", {}, "Who are you in ", el("b", {}, name), "?"),
    el(".choices", {}, names.map(choose)),
  );
}
