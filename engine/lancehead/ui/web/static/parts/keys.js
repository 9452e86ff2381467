// Sends key presses to a page's table of actions, unless they are meant for a field, a dialog or the browser.

export function listenForKeys(actionsNow) {
  addEventListener("keydown", (event) => {
    const field = event.target.closest?.("input:not([type=checkbox], [readonly]), textarea, select");
    const isIdleEntry = field?.matches(".entry") && !field.value && /^Arrow|^ $/.test(event.key);
    const isClick =
      ["Enter", " "].includes(event.key) && !isIdleEntry && event.target.closest?.("button, a, summary, input");
    const isTaken = event.altKey || event.ctrlKey || event.metaKey || isClick || document.querySelector("dialog[open]");
    const action = !isTaken && (!field || isIdleEntry) && actionsNow()?.[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  });
}
