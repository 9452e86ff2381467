// Takes in games to review: a file that is chosen, dropped anywhere on the page, or pasted.

import { button, icon } from "../../parts/buttons.js";
import { el } from "../../parts/dom.js";
import { get, post } from "../api.js";
import { dialog, toast } from "../messages.js";
import { showAgain } from "../widgets.js";

const megabytes = (bytes) => `${bytes / 1e6} MB`;

// The server would refuse it too, but a browser that is cut off in the middle of sending does not say why.
export async function checkSize(blob) {
  const { bytes } = (await get("collections")).limits;
  if (blob.size > bytes) {
    throw new Error(`This is over the limit of ${megabytes(bytes)}. lancehead analyse has no limit.`);
  }
  return blob;
}

async function upload(files) {
  for (const file of files) {
    const note = toast(`Reading ${file.name}`);
    const { collection } = await post(
      `uploads/${encodeURIComponent(file.name.replaceAll("/", " "))}`,
      await checkSize(file),
    );
    note.remove();
    if (location.hash === `#review/${collection}`) showAgain();
    else location.hash = `review/${collection}`;
  }
}

export function acceptDrops() {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const light = (isOn) => document.body.classList.toggle("dropping", isOn);
  addEventListener("dragover", (event) => {
    if (hasFiles(event)) event.preventDefault();
    light(hasFiles(event));
  });
  addEventListener("dragleave", (event) => event.relatedTarget || light(false));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    light(false);
    upload([...event.dataTransfer.files]);
  });
}

export function dropZone({ bytes, games }) {
  const onchange = () => upload([...input.files]).finally(() => (input.value = ""));
  const input = el("input", { type: "file", multiple: true, hidden: true, onchange });
  return el(
    "section.drop-zone",
    {},
    icon("upload"),
    el("b", {}, "Drop a PGN file here"),
    el("small", {}, `Up to ${games} games and ${megabytes(bytes)}`),
    el(
      ".choices",
      {},
      button("Choose a file", () => input.click(), { look: "primary" }),
      button("Paste", showPaste),
    ),
    input,
  );
}

function showPaste() {
  const field = el("textarea", { rows: 9, placeholder: "Paste one or more games", "aria-label": "PGN" });
  const fault = el("p.fault", { role: "alert" });
  const send = () =>
    upload([new File([field.value], "Pasted games")]).catch((error) => (fault.textContent = error.message));
  dialog("Review games", field, el(".choices", {}, fault, button("Review", send, { look: "primary" })));
  field.focus();
}
