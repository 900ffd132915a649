// Values of map blocks that do nothing, given what the rest of the map does or leaves undone.
import assert from "node:assert/strict";
import test from "node:test";
import { at, block, kiln, map, save } from "./kiln.mjs";

const check = (document) => kiln("validate", save("map.json", document)).diagnostics
  .map(({ severity, code, path }) => `${severity} ${code} ${path}`);

// The problems of a map with one more block, which its timeline tells to do some things.
const problems = (name, p, ...verbs) =>
  check({ ...map(block(name, "it", p)), timeline: verbs.map((verb) => ({ at: "1s", do: `it.${verb}` })) });
const idle = (severity, key) => [`${severity} no-effect /blocks/3/p${key}`];

test("a hazard's delay needs it to go by itself", () => {
  for (const [name, p] of [["map.spikes", { at: at(0, 0) }], ["map.dropper", { kind: "crate", points: [at(0, 6)] }]]) {
    const delayed = { ...p, delay: "2s" };
    assert.deepEqual(problems(name, delayed, "fire"), idle("warning", "/delay"));
    assert.deepEqual(problems(name, delayed), []);
    assert.deepEqual(problems(name, delayed, "fire", "start"), []);
    assert.deepEqual(problems(name, { ...delayed, run: true }, "fire"), []);
    assert.deepEqual(problems(name, p, "fire"), []);
  }
});

test("a level's base needs a level to follow", () => {
  assert.deepEqual(problems("map.level", { base: "1m" }), idle("error", "/base"));
  assert.deepEqual(problems("map.level", { base: "1m", level: "-2m" }), []);
});

test("a piece's mirror needs a swing, and its move a path or a pivot", () => {
  const piece = { at: at(0, 2) };
  assert.deepEqual(problems("map.piece", { ...piece, mirror: true }), idle("warning", "/mirror"));
  assert.deepEqual(problems("map.piece", { ...piece, mirror: true }, "swing:90"), []);
  assert.deepEqual(problems("map.piece", piece, "move"), idle("error", "/motion"));
  assert.deepEqual(problems("map.piece", { ...piece, motion: "seesaw" }, "stop"), idle("error", "/motion"));
  assert.deepEqual(problems("map.piece", { ...piece, motion: "pivot" }, "move"), []);
});

test("a mover that goes once cannot start by turning back", () => {
  const mover = { points: [at(0, 2), at(4, 2)], ends: "once", reverse: true };
  assert.deepEqual(problems("map.mover", mover), idle("warning", "/reverse"));
  assert.deepEqual(problems("map.mover", mover, "reverse"), []);
  assert.deepEqual(problems("map.mover", { ...mover, phase: "50%" }), []);
  assert.deepEqual(problems("map.mover", { ...mover, ends: "ping-pong" }), []);
});

test("what placing and mirroring change is not held against the author", () => {
  const blocks = [block("map.piece", "plank", { at: at(0, 2) }), block("map.level", "flood", {})];
  const variants = { mirror: true };
  assert.deepEqual(check({ ...map(...blocks), variants }), []);
  const placed = map({ use: "pit", id: "a", at: at(2, 1), mirror: true });
  assert.deepEqual(check({ ...placed, groups: { pit: { blocks } }, variants }), []);
});
