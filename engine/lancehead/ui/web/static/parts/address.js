// Keeps the place in the address, so that reload and Back return to it. Browsers limit how often it may change.

const PAUSE_MILLISECONDS = 350;
const BURST = 20; // so many changes in a row are made at once; a key that is held down makes more
let recent = 0;
let calm = null;

export function notePlace(hash) {
  const before = location.hash;
  const isWaiting = ++recent > BURST;
  if (!isWaiting) history.replaceState(null, "", hash);
  clearTimeout(calm);
  calm = setTimeout(() => {
    if (isWaiting && location.hash === before) history.replaceState(null, "", hash);
    recent = 0;
  }, PAUSE_MILLISECONDS);
}
