// Shows the page that the address names. A page is `async (words, signal) => {element, keys}`; the signal ends it.

import { el, fill } from "../parts/dom.js";
import { listenForKeys } from "../parts/keys.js";
import { analysePage, gamePage } from "./analyse/page.js";
import { succession } from "./api.js";
import { toast } from "./messages.js";
import { Navigation } from "./navigation.js";
import { playPage } from "./play/page.js";
import { practisePage } from "./practise/page.js";
import { reviewPage } from "./review/page.js";
import { acceptDrops } from "./review/upload.js";

const PAGES = { analyse: analysePage, game: gamePage, play: playPage, review: reviewPage, practise: practisePage };
const main = document.querySelector("main");
const navigation = new Navigation(document.querySelector("header"));
const nextSignal = succession(new AbortController().signal);
let page = null;

async function show() {
  const [name, ...words] = location.hash.slice(1).split("/");
  const known = Object.hasOwn(PAGES, name) ? name : "analyse";
  const signal = nextSignal();
  page = null;
  document.querySelector("dialog")?.close();
  navigation.point(known === "game" ? "review" : known);
  try {
    const opened = await PAGES[known](words, signal);
    signal.throwIfAborted();
    page = opened;
    fill(main, page.element);
    scrollTo(0, 0);
    page.start?.();
  } catch (error) {
    if (signal.aborted) return;
    const way = el("a.button", { href: known === "game" ? "#review" : `#${known}` }, "Go back");
    fill(main, el(".empty", {}, el("h2", {}, "This cannot be shown"), el("p", {}, error.message), way));
  }
}

addEventListener("popstate", show); // hashchange comes later, when the old page may have written its address back
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  if (event.reason.name !== "AbortError") toast(event.reason.message, "error");
});
listenForKeys(() => ({ "?": () => navigation.showKeys(), ...page?.keys }));
acceptDrops();
show();
