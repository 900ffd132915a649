// The tags that kiln export geometry lists, and the names that cues and events may take.
import assert from "node:assert/strict";
import test from "node:test";

import { at, block, kiln, map, save, succeeds } from "./kiln.mjs";

const tagsOf = (...blocks) => succeeds("export", "geometry", save("tags.json", map(...blocks))).tags;
const problems = (...blocks) => kiln("validate", save("bad.json", map(...blocks))).diagnostics
  .map(({ code, path }) => `${code} ${path}`);

test("every element gets a tag from its shape and its zones", () => {
  const tags = tagsOf(
    block("map.solid", "ledge", { kind: "ledge", top: at(0, 3), width: "3m" }),
    block("map.solid", "slab", { at: at(0, 6), size: at(3, 0.5) }),
    block("map.solid", "post", { at: at(-7, 0), size: at(0.5, 4) }),
    block("map.solid", "wall", { at: at(-9, 0), size: at(2, 6) }),
    block("map.solid", "roof", { at: at(0, 10), size: at(20, 1) }),
    block("map.solid", "ramp", { kind: "slope", at: at(8, 0), size: at(3, 1) }),
    block("map.solid", "steps", { kind: "stairs", at: at(2, 0), size: at(2, 1) }),
    block("map.traverse", "lift", { kind: "lift", width: "2m", stops: [at(6, 2), at(6, 5)] }),
    block("map.traverse", "ladder", { kind: "ladder", at: at(-2, 0), height: "3m" }),
    block("map.prop", "crate", { at: at(-3, 0) }),
    block("map.prop", "drum", { kind: "barrel", at: at(-1, 0) }),
    block("map.spikes", "spikes", { at: at(0, 3) }),
    block("map.level", "lava", { kind: "lava" }),
    block("map.liquid", "pond", { top: at(11, -1), width: "2m" }),
    block("map.field", "wind", { at: at(0, 0) }));
  assert.deepEqual(Object.fromEntries(tags.map(({ id, kind }) => [id, kind])), {
    ground: "floor", ledge: "platform", slab: "platform", post: "pillar", wall: "wall", roof: "ceiling",
    ramp: "slope", steps: "stairs", lift: "moving", ladder: "climbable", crate: "breakable", drum: "explosive",
    spikes: "danger", lava: "liquid", pond: "liquid", wind: "field",
  });
  assert.deepEqual(tags.filter(({ hazard }) => hazard).map(({ id }) => id), ["drum", "spikes", "lava"]);
  assert.ok(tags.every(({ guessed }) => guessed));
});

test("an author's tag replaces the guess", () => {
  const given = { kind: "electric", tier: 1, hazard: true, uses: ["zap"] };
  assert.deepEqual(tagsOf(block("map.elements", "tags", { tags: [{ of: "ground", ...given }] })),
    [{ id: "ground", ...given, guessed: false }]);
});

test("an element cannot be tagged twice", () => {
  const tags = [{ of: "ground", kind: "floor" }, { of: ["ground"], kind: "wall" }];
  assert.deepEqual(problems(block("map.elements", "tags", { tags })), ["duplicate-id /blocks/3/p/tags/1/of/0"]);
});

test("cues must be in order, within their loop, and named apart", () => {
  const cues = [{ name: "a", at: "2s" }, { name: "a", at: "1s" }, { name: "b", at: "9s" }];
  assert.deepEqual(problems(block("map.timeline", "show", { cues, loop: "5s" })).sort(), [
    "duplicate-id /blocks/3/p/cues/1/name", "out-of-range /blocks/3/p/cues/1/at", "out-of-range /blocks/3/p/cues/2/at",
  ]);
});

test("an event's phases and fields cannot hide its own names, and a misspelt field is mended", () => {
  assert.deepEqual(
    problems(block("map.event", "quake", { phases: [{ name: "rest" }], payload: [{ name: "start" }] })),
    ["duplicate-id /blocks/3/p/phases/0/name", "duplicate-id /blocks/3/p/payload/0/name"]);
  const { diagnostics } = kiln("validate", save("field.json", map(
    block("map.event", "quake", { phases: [{ name: "shake" }], payload: [{ name: "force" }] }),
    block("map.field", "wind", { at: at(0, 0), run: "quake.froce" }))));
  assert.deepEqual(diagnostics.map(({ fix }) => fix[0].value), ["quake.force"]);
});

test("an event with a field that has no name is refused", () => {
  assert.match(problems(block("map.event", "quake", { phases: [{ name: "shake" }], payload: [{}, 3] }))[0],
    /^missing-key/);
});
