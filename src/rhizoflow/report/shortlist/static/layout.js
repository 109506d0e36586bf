// Places a small network in the cells of a honeycomb, so that no two labels can overlap.

export const CELL = { width: 124, height: 56 };
const CELLS_PER_NODE = 1.7;
const STEPS_PER_NODE = 900;

/** Neighbouring cells are 1 apart. @type {(first: Cell, second: Cell) => number} */
const squaredDistance = (first, second) =>
  (first.column - second.column) ** 2 + 0.75 * (first.row - second.row) ** 2;

/** @type {(count: number, width: number) => Cell[]} */
function honeycomb(count, width) {
  const across = Math.max(3, Math.min(Math.floor(width / CELL.width), Math.ceil(Math.sqrt(count))));
  const pitch = Math.min(width / across, 1.15 * CELL.width);
  const margin = (width - across * pitch) / 2;
  /** @type {Cell[]} */
  const cells = [];
  for (let row = 0; cells.length < count; row += 1) {
    for (let column = 0.5 + (row % 2) / 2; column < across; column += 1) {
      cells.push({ column, row, x: margin + column * pitch, around: [] });
    }
  }
  for (const cell of cells) {
    cell.around = cells.filter((other) => other !== cell && squaredDistance(cell, other) < 1.1);
  }
  return cells;
}

/**
 * Simulated annealing with a fixed seed. It gives each node `x` and `y`, and returns the height.
 * @type {(nodes: NetworkNode[], width: number) => number}
 */
export function arrange(nodes, width) {
  const cells = honeycomb(Math.ceil(nodes.length * CELLS_PER_NODE), width);
  const homes = nodes.map((_, index) => cells[Math.floor(index * CELLS_PER_NODE)]);
  homes.forEach((cell, index) => (cell.node = index));
  const linked = nodes.map((node) => [...node.linked].map((other) => nodes.indexOf(other)));
  const near = linked.map(
    (others) => new Set(others.flatMap((other) => [other, ...linked[other]])),
  );

  /** Long edges cost, above all level ones, which pass behind labels. So do strangers side by side. @param {Cell} cell */
  function strain(cell) {
    if (cell.node === undefined) return 0;
    const friends = near[cell.node];
    let total =
      0.3 * cell.around.filter(({ node }) => node !== undefined && !friends.has(node)).length;
    for (const other of linked[cell.node]) {
      const distance = squaredDistance(cell, homes[other]);
      total += distance + (distance > 3.5 && cell.row === homes[other].row ? 4 : 0);
    }
    return total;
  }
  /** @type {(first: Cell, second: Cell) => void} */
  function swap(first, second) {
    [first.node, second.node] = [second.node, first.node];
    for (const cell of [first, second]) if (cell.node !== undefined) homes[cell.node] = cell;
  }

  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  /** @param {Cell[]} items */
  const anyOf = (items) => items[Math.floor(random() * items.length)];
  const steps = STEPS_PER_NODE * nodes.length;
  for (let step = 0; step < steps; step += 1) {
    const from = anyOf(homes);
    const to = anyOf(step % 3 ? from.around : cells);
    const before = strain(from) + strain(to);
    swap(from, to);
    const temperature = 3 * 0.02 ** (step / steps);
    if (strain(from) + strain(to) - before > -temperature * Math.log(random())) swap(from, to);
  }
  const rows = [...new Set(homes.map(({ row }) => row))].sort((first, second) => first - second);
  homes.forEach(({ x, row }, index) => {
    Object.assign(nodes[index], { x, y: (rows.indexOf(row) + 0.5) * CELL.height });
  });
  return rows.length * CELL.height;
}
