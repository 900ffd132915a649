import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import test from "node:test";
import { assertPlays, bringIn, samplesOf } from "./importing.mjs";
import { kiln, read, save, scratch, succeeds } from "./kiln.mjs";

const { samples, skip } = samplesOf("tiled");
const demo = resolve("examples/demo/ravine.tmx");

// A one-layer map from rows of text, where # is a tile.
function drawn(name, rows, layer = "Ground") {
  const data = [...rows.join("")].map((cell) => Number(cell === "#"));
  const size = { width: rows[0].length, height: rows.length };
  return save(name, { type: "map", orientation: "orthogonal", ...size, tilewidth: 16, tileheight: 16,
    tilesets: [{ firstgid: 1, name: "t", tilewidth: 16, tileheight: 16, tilecount: 1, columns: 1 }],
    layers: [{ type: "tilelayer", name: layer, ...size, data }] });
}

test("the demo level has its 51 square tiles and 9 half ones, and plays", () => {
  const level = bringIn("tiled", demo);
  assert.ok(Math.abs(level.area - (51 + 9 / 2)) < 0.01, `${level.area}`);
  assert.deepEqual(level.choices.map(({ about }) => about).filter((about) => about !== "solid layer"),
    ["scale", "theme", "spawns", "camera"]);
  assert.equal(level.spawns.length, 8);
  assertPlays();
});

test("options outrank the importer's choices", () => {
  const level = bringIn("tiled", demo, "--tile", "2m", "--solid", "Ground", "--theme", "glacier", "--id", "my.map");
  assert.ok(Math.abs(level.area - 4 * 55.5) < 0.01);
  assert.ok(level.solids.every((solid) => !solid.oneWay));
  assert.match(read("level.json").toString(), /"my\.map"[^]*"follow"[^]*builtin:theme\/glacier/);
  assert.match(kiln("import", "tiled", demo, "-o", "x.json", "--theme", "glaceir").diagnostics[0].hint, /glacier/);
  assert.equal(kiln("import", "tiled", demo, "-o", "level.json").diagnostics[0].code, "exists");
});

test("spawns keep to one region, and out of a sealed pocket", () => {
  const level = bringIn("tiled", drawn("frozen cave.json", [
    "..........................", "..........................", "..........................",
    "################.......###", "#......#########..........", "#......#########..........",
    "################..........",
  ]));
  assert.ok(level.spawns.every(([x, y]) => x < 16000 && y === 4000), `${level.spawns}`);
  assert.equal(level.choices.find(({ about }) => about === "theme").choice, "builtin:theme/glacier");
});

test("a level with nowhere to fight is refused, and nothing is written", () => {
  const result = kiln("import", "tiled", drawn("speck.json", ["#"]), "--tile", "10cm", "-o", "speck-map.json");
  assert.deepEqual([result.status, result.diagnostics[0].code], [1, "no-footing"]);
  assert.ok(!existsSync(join(scratch, "speck-map.json")));
});

// Areas are in tiles, summed from each file's own rectangles and tile counts. The unit test
// of the importer checks corners and points in the same files.
const wall = 100 / (1800 / 88); // A line becomes 100 mm thick, and the 88 px player is 1.8 m.
const levels = [
  ["melonjs/map1.tmx", true, (159320 + 7350 + (630 + 770) * wall) / 35 ** 2],
  ["melonjs/map2.json", true, ((352 + 70 + 70 + 1225) * 70 + (315 + 350) * wall) / 35 ** 2],
  ["sticker-knight/sandbox.tmx", true, (16 * 256 * 96 + 2 * 32 * 992) / 32 ** 2],
  ["arcade/tiled_maps/pymunk_test_map.json", true, 65],
  ["bevy-platformer/demo.tmx", true, 93 + (7 * 74) / 128 + 3 * 0.4954],
  ["bevy-groups/maps/orthogonal/group_layers.tmx", false],
  ["encodings/tiled_base64_gzip.tmx", false, 161], ["encodings/tiled_base64_zstandard.tmx", false, 161],
];

for (const [file, playable, tiles] of levels) {
  test(`${file} imports, validates and previews${playable ? ", and bots finish their rounds" : ""}`, { skip }, () => {
    const level = bringIn("tiled", join(samples, file));
    assert.ok(!tiles || Math.abs(level.area / (level.tile / 1000) ** 2 / tiles - 1) < 0.002, `${level.area}`);
    succeeds("preview", "level.json", "-o", "level.png");
    if (playable) {
      assertPlays();
    }
  });
}
