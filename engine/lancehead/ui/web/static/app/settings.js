// The person's choices, which the browser keeps.

const DEFAULTS = {
  theme: "",
  engine: true,
  coach: true,
  threat: false,
  worth: false,
  groups: false,
  warnings: true,
  wishes: { side: "white", elo: 1500, control: "", chess960: false },
};

export const setting = (name) => JSON.parse(localStorage.getItem(name)) ?? DEFAULTS[name];
export const keepSetting = (name, value) => localStorage.setItem(name, JSON.stringify(value));
