// Places a small network in the cells of a honeycomb, so that no two labels can overlap.

const CELL = { width: 124, height: 56 };
const CELLS_PER_NODE = 1.7;
const STEPS_PER_NODE = 900;

function honeycomb(count, width) {
  const across = Math.max(3, Math.min(Math.floor(width / CELL.width), Math.ceil(Math.sqrt(count))));
  const pitch = Math.min(width / across, 1.15 * CELL.width);
  const margin = (width - across * pitch) / 2;
  const cells = [];
  for (let row = 0; cells.length < count; row += 1) {
    for (let column = 0.5 + (row % 2) / 2; column < across; column += 1) {
      cells.push({
        column,
        row,
        x: margin + column * pitch,
        y: (row + 0.5) * CELL.height,
        node: null,
      });
    }
  }
  return cells;
}

// Neighbouring cells are 1 apart.
function squaredDistance(first, second) {
  return (first.column - second.column) ** 2 + 0.75 * (first.row - second.row) ** 2;
}

// Long edges cost, above all level ones, which pass behind other labels. So do strangers side by side.
function strain(node) {
  if (!node) return 0;
  let total = 0;
  for (const other of node.linked) {
    const distance = squaredDistance(node.cell, other.cell);
    total += distance + (distance > 3.5 && node.cell.row === other.cell.row ? 4 : 0);
  }
  return (
    total + 0.3 * node.cell.around.filter((cell) => cell.node && !node.near.has(cell.node)).length
  );
}

function swap(first, second) {
  [first.node, second.node] = [second.node, first.node];
  for (const cell of [first, second]) if (cell.node) cell.node.cell = cell;
}

// Simulated annealing with a fixed seed. It gives each node `x` and `y`, and returns the height.
function arrange(nodes, width) {
  const cells = honeycomb(Math.ceil(nodes.length * CELLS_PER_NODE), width);
  for (const cell of cells)
    cell.around = cells.filter((other) => other !== cell && squaredDistance(cell, other) < 1.1);
  nodes.forEach((node, index) => {
    node.near = new Set([...node.linked].flatMap((other) => [other, ...other.linked]));
    node.cell = cells[Math.floor(index * CELLS_PER_NODE)];
    node.cell.node = node;
  });
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const anyOf = (items) => items[Math.floor(random() * items.length)];
  const steps = STEPS_PER_NODE * nodes.length;
  for (let step = 0; step < steps; step += 1) {
    const from = anyOf(nodes).cell;
    const to = anyOf(step % 3 ? from.around : cells);
    const before = strain(from.node) + strain(to.node);
    swap(from, to);
    const temperature = 3 * 0.02 ** (step / steps);
    if (strain(from.node) + strain(to.node) - before > -temperature * Math.log(random()))
      swap(from, to);
  }
  const rows = [...new Set(nodes.map(({ cell }) => cell.row))].sort(
    (first, second) => first - second,
  );
  for (const node of nodes) {
    node.x = node.cell.x;
    node.y = (rows.indexOf(node.cell.row) + 0.5) * CELL.height;
  }
  return rows.length * CELL.height;
}
