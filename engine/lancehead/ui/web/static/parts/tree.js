// A game with its variations. A node is a move with the FEN after it; the first child goes on with the line.

export class Tree {
  // `nodes` is flat: the root first, and each other after its parent, whom it names by index.
  constructor({ nodes, headers = {}, chess960 = false }) {
    Object.assign(this, { headers, chess960 });
    const built = [];
    for (const { parent, ...fields } of nodes) {
      built.push({ ...fields, parent: built[parent] ?? null, children: [] });
      built[parent]?.children.push(built.at(-1));
    }
    this.root = built[0];
  }

  // Every node, each after its parent.
  get nodes() {
    const nodes = [this.root];
    for (const node of nodes) nodes.push(...node.children);
    return nodes;
  }

  // The constructor's shape again. `fieldsOf` says what to keep of each node.
  flattened(fieldsOf) {
    const indexes = new Map(this.nodes.map((node, index) => [node, index]));
    const nodes = this.nodes.map((node) => ({ ...fieldsOf(node), parent: indexes.get(node.parent) }));
    return { headers: this.headers, fen: this.root.fen, chess960: this.chess960, nodes };
  }

  // How the server is told of a position: with its history, which decides repetitions.
  positionOf(node) {
    return { fen: this.root.fen, chess960: this.chess960, moves: pathTo(node).map((step) => step.uci) };
  }

  // Plays moves after `node`, following those that are there already. Returns the last.
  add(node, moves) {
    let parent = this.root;
    for (const { uci, san, fen, check } of [...pathTo(node), ...moves]) {
      const known = parent.children.find((child) => child.uci === uci);
      if (!known) parent.children.push({ uci, san, fen, check, parent, children: [] });
      parent = known ?? parent.children.at(-1);
    }
    return parent;
  }

  remove(node) {
    node.parent.children = node.parent.children.filter((child) => child !== node);
  }

  // Makes the line through `node` the main line.
  promote(node) {
    for (const step of pathTo(node)) {
      step.parent.children = [step, ...step.parent.children.filter((each) => each !== step)];
    }
  }

  // A node's name in an address: "24.1.3" is 24 plies along, into the first variation, and 3 more along.
  placeOf(node) {
    if (node.sketch) return `${this.placeOf(node.sketch.owner)}-${node.sketch.name}-${node.sketch.nodes.indexOf(node)}`;
    const numbers = [0];
    for (const step of pathTo(node)) {
      const rank = step.parent.children.indexOf(step);
      if (rank) numbers.push(rank, 0);
      else numbers[numbers.length - 1]++;
    }
    return numbers.join(".");
  }

  // As near to a place as the tree goes.
  nodeAt(place = "0") {
    const [path, name, index] = place.split("-");
    let node = this.root;
    path
      .split(".")
      .map(Number)
      .forEach((number, position) => {
        node =
          position % 2
            ? (node.children[number] ?? node)
            : (lineFrom(node)
                .slice(0, number + 1)
                .at(-1) ?? node);
      });
    return sketchOf(node, name)[index] ?? node;
  }
}

// The moves from the root to `node`.
export function pathTo(node) {
  const path = [];
  for (let step = node; step.parent; step = step.parent) path.push(step);
  return path.reverse();
}

// `node`, and its line to the end.
export function lineFrom(node) {
  const line = [node];
  while (line.at(-1).children.length) line.push(line.at(-1).children[0]);
  return line;
}

export const isOnMainLine = (node) => pathTo(node).every((step) => step.parent.children[0] === step);

// One of the coach's lines, "played" or "better", as nodes that can be stepped through without joining the tree.
export function sketchOf(owner, name) {
  const line = ["played", "better"].includes(name) && owner.verdict?.[name];
  if (!line) return [];
  if (!line.nodes) {
    const [start, moves] = name === "played" ? [owner, line.moves.slice(1)] : [owner.parent, line.moves];
    const sketch = { owner, name, nodes: (line.nodes = []) };
    for (const move of moves) {
      const node = { ...move, sketch, parent: line.nodes.at(-1) ?? start, children: [] };
      line.nodes.at(-1)?.children.push(node);
      line.nodes.push(node);
    }
  }
  return line.nodes;
}
