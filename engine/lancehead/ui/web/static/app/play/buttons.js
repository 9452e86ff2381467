// The buttons beside a game. `does` has a function for each.

import { button } from "../../parts/buttons.js";

export function gameButtons(game, does, { canMove, isWaiting, isDoubted }) {
  const undo = button("Take back", does.undo, { picture: "undo", disabled: !game.can_undo || isWaiting });
  const disabled = !canMove;
  if (isDoubted) {
    return [
      button("Think again", does.thinkAgain, { look: "primary", picture: "undo" }),
      button("Play it anyway", does.insist),
    ];
  }
  if (game.ending) {
    return [
      button("Review", does.review, { look: "primary", picture: "review", disabled: game.tree.nodes.length === 1 }),
      button("New game", does.beginAnother, { picture: "add" }),
      game.can_undo && undo,
    ];
  }
  return [
    button("Hint", does.hint, { picture: "hint", disabled }),
    button("Why?", does.why, { picture: "comment", disabled, title: "What the last move does" }),
    undo,
    button("Draw", does.draw, { picture: "draw", disabled, title: "Offer a draw" }),
    button("Resign", does.resign, { picture: "resign", disabled }),
  ];
}
