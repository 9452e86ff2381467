// The form for a new game, and the games so far.

import { counted, el } from "../../parts/dom.js";
import { SIDES, turnOf } from "../../parts/fen.js";
import { get, post } from "../api.js";
import { keepSetting, setting } from "../settings.js";
import { toggle } from "../widgets.js";

const SIDE_NAMES = { white: "White", random: "Random", black: "Black" };
const CLOCKS = { "": "None", "3:00+2": "3+2", "5:00+3": "5+3", "10:00": "10+0", "15:00+10": "15+10", "30:00": "30+0" };
const VARIANTS = { false: "Standard", true: "Chess960" };
const LEVEL_STEP = 50;
const LEVEL_NAMES = {
  0: "Beginner",
  1000: "Casual player",
  1400: "Club player",
  1800: "Strong club player",
  2200: "Master",
};

export const warningSwitch = (label) =>
  toggle("switch", "warnings", label, "The coach stops you before a mistake or a blunder");

export function outcomeOf({ side, ending }) {
  if (!ending) return "Unfinished";
  if (ending.result === "1/2-1/2") return "Drawn";
  return (ending.result === "1-0") === (side === "white") ? "You won" : "You lost";
}

// `start` may give a position to play on from.
export async function lobbyPage(signal, start = null) {
  const { games, levels } = await get("play", signal);
  const none = el("p.quiet", {}, "Each game is saved after every move, and will be listed here.");
  const earlier = el(
    "section.card",
    {},
    el("h2", {}, "Your games"),
    games.length ? el("ul.list", {}, games.map(gameRow)) : none,
  );
  return { element: el(".page.lobby", {}, form(levels, start), earlier) };
}

function form([lowest, highest], start) {
  const wishes = { ...setting("wishes"), ...start, ...(start && { side: turnOf(start.fen) }) };
  const fenField = el("input", { name: "fen", value: start?.fen ?? "", placeholder: "FEN", "aria-label": "FEN" });
  const level = levelSlider(wishes.elo, lowest, highest);
  const onsubmit = async (event) => {
    event.preventDefault();
    const { side, control, chess960, fen } = Object.fromEntries(new FormData(element));
    const chosen = { side, control, chess960: chess960 === "true", elo: level.value() };
    keepSetting("wishes", chosen);
    if (side === "random") chosen.side = SIDES[Math.floor(2 * Math.random())];
    location.hash = `play/${await post("play", { ...chosen, fen: fen.trim() || null })}`;
  };
  const element = el(
    "form.card",
    { onsubmit },
    el("h2", {}, "Play Lancehead"),
    choice("Your side", "side", SIDE_NAMES, wishes.side, (side) =>
      el(`i.king.${side === "random" ? "either.wk" : `${side[0]}k`}`),
    ),
    level.element,
    choice("Clock", "control", CLOCKS, wishes.control),
    choice("Game", "chess960", VARIANTS, String(wishes.chess960)),
    warningSwitch("The coach warns me before a mistake").element,
    el("details", { open: Boolean(start) }, el("summary", {}, "Start from a position"), fenField),
    el("button.primary.large", {}, "Start the game"),
  );
  return element;
}

function choice(legend, name, labels, chosen, pictureOf = () => null) {
  const option = ([value, label]) =>
    el("label", {}, el("input", { type: "radio", name, value, checked: value === chosen }), pictureOf(value), label);
  return el("fieldset", {}, el("legend", {}, legend), el(".segments", {}, Object.entries(labels).map(option)));
}

// One step past the highest level is full strength.
function levelSlider(elo, lowest, highest) {
  const [min, top] = [Math.ceil(lowest / LEVEL_STEP), Math.floor(highest / LEVEL_STEP)].map(
    (steps) => steps * LEVEL_STEP,
  );
  const input = el("input", { type: "range", min, max: top + LEVEL_STEP, step: LEVEL_STEP, "aria-label": "Level" });
  const reading = el("output");
  const value = () => (input.valueAsNumber > top ? null : input.valueAsNumber);
  input.value = elo ?? input.max;
  input.oninput = () => {
    const name = Object.entries(LEVEL_NAMES).findLast(([from]) => value() >= from)[1];
    reading.value = value() ? `${value()} · ${name}` : "Full strength";
  };
  input.oninput();
  return { value, element: el("fieldset", {}, el("legend", {}, "Level", reading), input) };
}

function gameRow(game) {
  const { key, side, elo, date, plies, ending } = game;
  const facts = el("small", {}, `${date} · ${counted(Math.ceil(plies / 2), "move")}`);
  const name = el("span", {}, el("b", {}, `Lancehead ${elo ?? "at full strength"}`), facts);
  const state = el(`span.tag${ending ? "" : ".best"}`, {}, ending ? outcomeOf(game) : "Go on");
  return el("li", {}, el("a", { href: `#play/${key}` }, el(`i.king.${side[0]}k`), name, state));
}
