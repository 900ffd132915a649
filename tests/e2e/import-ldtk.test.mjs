import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { assertPlays, bringIn, holds, samplesOf } from "./importing.mjs";
import { kiln, read, save, scratch, succeeds } from "./kiln.mjs";

const { samples, skip } = samplesOf("ldtk");

// A project with a level for each entry, from rows of text where # is a wall and H a ladder.
function drawn(name, levels, identifiers = ["wall", "ladder"]) {
  const intGridValues = identifiers.map((identifier, i) => ({ value: i + 1, identifier }));
  const layer = (rows) => ({
    __identifier: "Grid", __type: "IntGrid", __gridSize: 16, __cWid: rows[0].length, __cHei: rows.length,
    layerDefUid: 1, intGridCsv: [...rows.join("")].map((cell) => ".#H".indexOf(cell)),
  });
  return save(name, {
    defs: { layers: [{ uid: 1, intGridValues }] },
    levels: Object.entries(levels).map(([identifier, rows]) =>
      ({ identifier, pxHei: 16 * rows.length, layerInstances: [layer(rows)] })),
  });
}

// Its roof is longer than its floor, and there is a sealed pocket at the right.
const cave = [
  "##############################",
  "#................#############",
  "#................######....###",
  "#......H.........######....###",
  "#....##H##.......#############",
  "#......H.........#############",
  "#......H.........#############",
  "##############################",
];
const yard = ["............", "............", "............", "############"];

test("spawns keep inside a cave, off its roof and out of its pocket, and it plays", () => {
  const level = bringIn("ldtk", drawn("mine.ldtk", { Ice_cave: cave, Yard: yard }));
  assert.ok(Math.abs(level.area - cave.join("").replace(/[^#]/g, "").length) < 0.01, `${level.area}`);
  assert.ok(level.spawns.every(([x, y]) => x < 17000 && y < 8000), `${level.spawns}`);
  assert.equal(level.id, "eng.map.mine-ice-cave");
  assert.deepEqual(level.choices.map(({ about }) => about),
    ["level", "scale", "solid layer", "theme", "spawns", "camera"]);
  assert.match(read("level.json").toString(), /builtin:theme\/glacier[^]*"ladder"/);
  assertPlays();
});

test("a level that is all floor is played on top", () => {
  const level = bringIn("ldtk", drawn("slab.ldtk", { Slab: ["############"] }));
  assert.ok(level.spawns.every(([, y]) => y === 1000));
  assert.match(level.choices.find(({ about }) => about === "spawns").why, /the roof counts/);
});

test("options outrank the importer's choices", () => {
  const file = drawn("mine.ldtk", { Ice_cave: cave, Yard: yard });
  const level = bringIn("ldtk", file, "--level", "Yard", "--tile", "2m", "--theme", "foundry", "--id", "my.yard");
  assert.deepEqual([level.area, level.tile, level.origin, level.id], [48, 2000, [0, 8000], "my.yard"]);
  assert.match(read("level.json").toString(), /builtin:theme\/foundry/);
  assert.equal(kiln("import", "ldtk", file, "-o", "level.json").diagnostics[0].code, "exists");

  const misspelt = kiln("import", "ldtk", file, "--level", "Yrad", "-o", "x.json");
  assert.deepEqual([misspelt.status, misspelt.diagnostics[0].hint], [1, 'Did you mean "Yard"?']);
});

test("values with no names stop the import until --solid names one", () => {
  const file = drawn("plain.ldtk", { Cave: cave }, [null, null]);
  const result = kiln("import", "ldtk", file, "-o", "plain.json");
  assert.deepEqual([result.status, result.diagnostics[0].allowed], [1, '"Grid", "Grid:1", "Grid:2"']);
  assert.ok(!existsSync(join(scratch, "plain.json")));
  assert.deepEqual(bringIn("ldtk", file, "--solid", "Grid:1").skipped,
    [{ layer: "Grid", count: 4, why: "not named with --solid (2)" }]);
});

// The values that are walls, and the cells that hold them, in each level.
const projects = [
  ["Typical_2D_platformer_example", [1, 3], [441 + 195, 579 + 133, 376 + 13, 317 + 2]],
  ["Entities", [1], [1069]],
  ["SeparateLevelFiles", [1], [18, 20, 13]],
];

for (const [name, walls, counts] of projects) {
  test(`each cell of ${name} is solid just where the file has a wall`, { skip }, () => {
    const file = join(samples, `${name}.ldtk`);
    const { levels } = JSON.parse(read(file));
    assert.equal(levels.length, counts.length);
    levels.forEach((listed, index) => {
      const source = listed.externalRelPath ? JSON.parse(read(join(samples, listed.externalRelPath))) : listed;
      const { intGridCsv, __cWid: columns, __cHei: rows } = source.layerInstances.find((l) => l.__type === "IntGrid");
      const { solids, spawns, tile, area } = bringIn("ldtk", file, "--level", listed.identifier);
      const covered = intGridCsv.map((_, i) => solids.some((solid) =>
        holds(solid, ((i % columns) + 0.5) * tile, (rows - Math.floor(i / columns) - 0.5) * tile)));
      assert.deepEqual(covered, intGridCsv.map((value) => walls.includes(value)));
      assert.ok(Math.abs(area / (tile / 1000) ** 2 - counts[index]) < 0.01, `${area}`);
      assert.ok(spawns.every(([, y]) => y < rows * tile), `${spawns}`);
    });
  });

  test(`the first level of ${name} previews, and bots finish their rounds`, { skip }, () => {
    bringIn("ldtk", join(samples, `${name}.ldtk`));
    succeeds("preview", "level.json", "-o", "level.png");
    assertPlays();
  });
}
