import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { samplesOf } from "./importing.mjs";
import { block, kiln, map, read, save, scratch, succeeds } from "./kiln.mjs";

const { samples, skip } = samplesOf("palettes");

function bringIn(file, ...options) {
  const report = succeeds("import", "palette", file, "-o", "palette.json", "--force", ...options);
  succeeds("validate", "palette.json");
  const document = JSON.parse(read("palette.json"));
  return { ...report, name: document.name, slots: document.blocks[0].p.slots };
}

test("an imported palette recolours a map", () => {
  const palette = bringIn(save("mars.gpl", "GIMP Palette\nName: Red planet\n200 60 20 Sky\n1 2 3\n9 9 9 sky\n"));
  assert.deepEqual([palette.id, palette.name], ["eng.palette.mars", "Red planet"]);
  assert.deepEqual(palette.slots, { "sky": "#c83c14", "color-2": "#010203", "sky-2": "#090909" });
  assert.deepEqual(palette.choices.map(({ choice }) => choice), ["GIMP palette",
    "1 named by place in the file, such as color-2", "1 respelt, such as sky", "1 given a number, such as sky-2"]);
  assert.deepEqual([palette.mapped, palette.skipped], [[{ layer: "colours", as: "slots", count: 3 }], []]);

  const [plain, red] = [{}, { palette: palette.id }].map((art) => {
    const file = save("map.json", map(block("map.art", "art", { theme: "builtin:theme/meadow", ...art })));
    succeeds("preview", file, "palette.json", "--bots", "0", "--size", "160x90", "-o", "map.png");
    return read("map.png");
  });
  assert.ok(!plain.equals(red));
});

test("the most colours that are read make a valid document", () => {
  const palette = bringIn(save("full.hex", "102030\n".repeat(256)), "--id", "my.full");
  assert.deepEqual([palette.id, Object.keys(palette.slots).length], ["my.full", 256]);
  assert.equal(kiln("import", "palette", "full.hex", "-o", "palette.json").diagnostics[0].code, "exists");
});

test("a bad colour or id writes nothing, and a warning still writes", () => {
  const result = kiln("import", "palette", save("bad.hex", "ff8800\r\nff88g0\r\n"), "-o", "out.json");
  const { file, line, column, found } = result.diagnostics[0];
  assert.deepEqual([result.status, file, line, column, found], [1, "bad.hex", 2, 1, "ff88g0"]);
  assert.equal(kiln("import", "palette", save("one.hex", "ff8800"), "--id", "a b", "-o", "out.json").status, 1);
  assert.ok(!existsSync(join(scratch, "out.json")));

  assert.equal(kiln("import", "palette", save("alpha.hex", "ff102030\nff405060"), "-o", "out.json").status, 2);
  succeeds("validate", "out.json");
});

for (const [file, count, first, last] of [
  ["open-color.gpl", 130, ["gray0", "#f8f9fa"], ["orange9", "#d9480f"]],
  ["nord.gpl", 16, ["nord0", "#2e3440"], ["nord15", "#b48ead"]],
  ["endesga-32.hex", 32, ["color-1", "#be4a2f"], ["color-32", "#c28569"]],
  ["sweetie-16.hex", 16, ["color-1", "#1a1c2c"], ["color-16", "#333c57"]],
]) {
  test(`${file} has its ${count} colours, in order`, { skip }, () => {
    const slots = Object.entries(bringIn(join(samples, file)).slots);
    assert.deepEqual([new Set(slots.map(([, color]) => color)).size, slots[0], slots.at(-1)], [count, first, last]);
  });
}
