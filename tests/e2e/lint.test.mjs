// kiln lint: each rule, with a document that breaks it and one that comes close.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import test from "node:test";
import { at, block, filesUnder, kiln, map, read, save, succeeds } from "./kiln.mjs";

// Each warning's code and path. The usual three blocks come first.
function warnings(blocks, rest = {}) {
  const { status, diagnostics } = kiln("lint", save("lint.json", { ...map(...blocks), ...rest }));
  assert.ok(diagnostics.every(({ severity, line }) => severity === "warning" && line > 0), JSON.stringify(diagnostics));
  assert.equal(status, diagnostics.length > 0 ? 2 : 0);
  return diagnostics.map(({ code, path }) => `${code} ${path}`);
}

const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const trap = (p) => block("map.spikes", "trap", { at: at(0, 0), ...p });
const dot = (fill = "#808080") => ({ kind: "circle", at: at(0, 0), radius: "0.2m", fill });

test("a plain map is clean, and an invalid one has errors", () => {
  assert.deepEqual(warnings([]), []);
  assert.equal(kiln("lint", save("bad.json", map(trap({ span: 3 })))).status, 1);
});

test("a block's own rules run, and point at the line", () => {
  assert.deepEqual(warnings([trap({ warning: "0.8s" })]), []);
  assert.deepEqual(warnings([trap({ warning: "0.7s" })]), ["short-warning /blocks/3/p/warning"]);
  const [{ line }] = kiln("lint", "lint.json").diagnostics;
  assert.match(read("lint.json").toString().split("\n")[line - 1], /"0\.7s"/);
  succeeds("validate", "lint.json");
});

test("over 80% of a bound is warned of", () => {
  const rules = (count) => ({ timeline: many(count, (i) => ({ at: `${i + 1}s`, do: "trap.fire" })) });
  assert.deepEqual(warnings([trap()], rules(204)), []);
  assert.ok(warnings([trap()], rules(205)).includes("near-limit /blocks"));
  assert.ok(kiln("lint", "lint.json").diagnostics.some(({ message }) => /205 of 256 logic nodes/.test(message)));
});

test("over 80% of a tier's shapes is warned of, unless that tier leaves them out", () => {
  const heap = block("rig", "heap", { parts: many(500, () => dot()) });
  const parts = many(7, () => ({ kind: "rig", rig: "heap" }));
  const wall = block("rig", "wall", { anchor: "world", parts });
  assert.deepEqual(warnings([heap, wall]), ["near-limit /blocks/4"]);
  assert.match(kiln("lint", "lint.json").diagnostics[0].message, /low tier/);
  assert.deepEqual(warnings([heap, wall], { variants: { tier: { low: { wall: { parts: [dot()] } } } } }), []);
});

test("logic, curves, rigs and palettes that reach nothing are unused", () => {
  const serving = [
    block("logic.timer", "beat", { time: "1s" }),
    block("logic.toggle", "flip", { in: "beat.out" }),
    block("curve", "swell", { keys: [{ at: "0s", value: "1s" }] }),
    block("rig", "spare", { parts: [dot("mud")] }),
    block("palette", "tones", { slots: { mud: "#806040" } }),
  ];
  assert.deepEqual(warnings(serving), many(5, (i) => `unused /blocks/${i + 3}`));
  const users = [trap({ run: "flip.out", rest: { curve: "swell" } }),
    block("rig", "sign", { anchor: "world", parts: [{ kind: "rig", rig: "spare" }] })];
  assert.deepEqual(warnings([...serving, ...users]), []);
});

test("a sink that nothing can fire is found through gates, latches and loops", () => {
  const dead = ["never-fires /blocks/3/p/trigger"];
  const fired = (...logic) => warnings([trap({ trigger: "last.out" }), ...logic]);
  const loop = (set) => [block("logic.or", "any", { in: ["last.out", set] }),
    block("logic.latch", "last", { set: "any.out" })];
  assert.deepEqual(fired(...loop(false)), dead);
  assert.deepEqual(fired(...loop("game.kill")), []);
  assert.deepEqual(fired(block("logic.and", "last", { in: ["game.alive <= 2", "game.alive > 4"] })), dead);
  assert.deepEqual(fired(block("logic.and", "last", { in: ["game.alive <= 4", "game.alive > 2"] })), []);
  assert.deepEqual(fired(block("logic.xor", "last", { in: ["game.kill", "game.kill"] })), dead);
  assert.deepEqual(fired(block("logic.toggle", "last", { start: true })), []);
  assert.deepEqual(fired(block("logic.timer", "last", { time: "1s", run: false })), dead);
});

test("an action rouses its block only if its own rule can fire", () => {
  const blocks = [trap({ trigger: "held.out" }), block("logic.latch", "held", {})];
  const rule = (entry) => warnings(blocks, { timeline: [entry] });
  assert.deepEqual(rule({ at: "3s", do: "held.set" }), []);
  assert.deepEqual(rule({ at: "3s", do: "held.reset" }), ["never-fires /blocks/3/p/trigger"]);
  assert.deepEqual(rule({ at: "3s", when: false, do: "held.set" }),
    ["never-fires /blocks/3/p/trigger", "never-fires /timeline/0"]);
});

test("a comparison outside its signal's range can never hold", () => {
  const counter = block("logic.counter", "kills", { add: "game.kill", min: 0, max: 3 });
  const when = (trigger) => warnings([trap({ trigger, run: "kills.value >= 0" }), counter]);
  for (const wire of ["kills.value > 3", "kills.value < 0", "game.alive > 8", "game.phase > over"]) {
    assert.deepEqual(when(wire), ["never-fires /blocks/3/p/trigger"], wire);
  }
  assert.deepEqual([...when("kills.value == 3"), ...when("game.alive >= 8")], []);
});

test("a palette's colours are held to the profile's range", () => {
  const slots = { neon: "#00ff00", soot: "#000000", leaf: "#40c040", snow: "#ffffff" };
  const palette = { doc: "palette", id: "test.palette", blocks: [block("palette", "main", { slots })] };
  const { status, diagnostics } = kiln("lint", save("palette.json", palette));
  assert.equal(status, 2);
  assert.deepEqual(diagnostics.map(({ code, path, message }) => `${code} ${path} ${/too \w+/.exec(message)}`),
    ["off-style-color /blocks/0/p/slots/neon too vivid", "off-style-color /blocks/0/p/slots/soot too dark"]);
});

test("the word check matches whole words in either case", () => {
  for (const name of ["DAMN", "The Damn-Yard", "“crap”", "oh, Crap!"]) {
    assert.deepEqual(warnings([], { name }), ["word-check /name"], name);
  }
  for (const name of ["SCRAP YARD", "Damnation", "Crapé", "Parse"]) {
    assert.deepEqual(warnings([], { name }), [], name);
  }
});

test("a spawn needs a metre from a hazard, and room to stand", () => {
  // The spawn at 5 m has a fighter 0.6 m wide, and the spikes are 2 m long.
  assert.deepEqual(warnings([trap({ at: at(2.6, 0) })]), []);
  assert.deepEqual(warnings([trap({ at: at(2.8, 0) })]), ["spawn-near-hazard /blocks/2/p/points/1"]);
  assert.deepEqual(warnings([trap({ at: at(5, -1), facing: "down" })]), []);
  const box = (height) => block("map.solid", "box", { at: at(-5, 0), size: at(1, height) });
  assert.deepEqual(warnings([box(0.2)]), []);
  assert.deepEqual(warnings([box(2)]), ["spawn-in-solid /blocks/2/p/points/0"]);
});

test("spawns that are nearer than a fighter is wide overlap", () => {
  const spawns = (gap) => block("map.spawns", "spawns", { points: [at(0, 0), at(gap, 0)] });
  assert.deepEqual(warnings([spawns(0.6)]), []);
  assert.deepEqual(warnings([spawns(0.59)]), ["spawns-overlap /blocks/2/p/points/1"]);
});

test("ground that is higher than a jump is out of reach", () => {
  const shelf = (y) => block("map.solid", "shelf", { at: at(0, y), size: at(4, 0.3) });
  assert.deepEqual(warnings([shelf(2.2)]), []);
  assert.deepEqual(warnings([shelf(5)]), ["unreachable /blocks/3"]);
});

test("a warning about a group's block points into the group", () => {
  const groups = { spare: { blocks: [block("logic.latch", "held", {})] } };
  const document = { ...map(), groups };
  document.blocks.push({ use: "spare", id: "one" });
  const { diagnostics } = kiln("lint", save("group.json", document));
  assert.deepEqual(diagnostics.map(({ code, path }) => `${code} ${path}`), ["unused /groups/spare/blocks/0"]);
});

test("the templates are clean", () => {
  for (const file of filesUnder(resolve("content/templates"), /json$/)) {
    succeeds("lint", file);
  }
});
