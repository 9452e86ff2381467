// The person's choices, which the browser keeps.

const DEFAULTS = {
  theme: "",
  engine: true,
  coach: true,
  threat: false,
  worth: false,
  groups: matchMedia("(min-width: 78rem) and (min-aspect-ratio: 3/2)").matches, // where it has a pane to fill
  warnings: false,
  wishes: { side: "white", elo: 1500, control: "", chess960: false },
};

export const setting = (name) => JSON.parse(localStorage.getItem(name)) ?? DEFAULTS[name];
export const keepSetting = (name, value) => localStorage.setItem(name, JSON.stringify(value));
