// The standard arena: 8 fighters, 16 crates, 40 still solids, 24 movers and 32 zones.
const point = (x, y) => [`${x}m`, `${y}m`];
const several = (count, make) => Array.from({ length: count }, (_, i) => make(i));

const STOREY = 2.5;

// A floor, and over it three storeys of thirteen ledges and boxes.
function solid(i) {
  const top = point((i % 13) * 5 - 30, (Math.floor(i / 13) + 1) * STOREY);
  const p = i % 2 === 0 ? { kind: "ledge", top, width: "3m" } : { at: top, size: point(2, 0.5) };
  return { b: "map.solid", id: `solid-${i}`, p };
}

// Half are lifts between the ledges, and half are ferries above them.
function mover(i) {
  const x = (i % 12) * 5 - 27.5;
  const points = i < 12 ? [point(x, 1), point(x, 8)] : [point(x - 1, 10), point(x + 1, 10)];
  return { b: "map.mover", id: `mover-${i}`, p: { points, size: point(1.5, 0.3), phase: `${(i * 37) % 100}%` } };
}

export const standardArena = {
  doc: "map",
  id: "bench.arena",
  blocks: [
    { b: "map.frame", id: "frame", p: { size: point(72, 24) } },
    { b: "map.spawns", id: "spawns", p: { points: several(8, (i) => point(i * 8 - 28, 0)) } },
    { b: "map.solid", id: "ground", p: { kind: "floor", top: point(0, 0), width: "66m" } },
    ...several(39, solid),
    ...several(24, mover),
    ...several(16, (i) => ({ b: "map.prop", id: `crate-${i}`, p: { at: point(i * 4 - 30, 0) } })),
    ...several(32, (i) => ({
      b: "map.zone",
      id: `zone-${i}`,
      p: { at: point((i % 16) * 4 - 30, i < 16 ? 2 : 7), size: point(3, 4) },
    })),
  ],
};
