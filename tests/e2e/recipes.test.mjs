// Each recipe does what its notes say.
import assert from "node:assert/strict";
import test from "node:test";
import { at, kiln, read, save, succeeds } from "./kiln.mjs";

// Players start at the given x, and nothing drops.
function probe(name, { places = [], inputs = [], until, words = [] }) {
  succeeds("new", "map", "my.map", "--recipe", name, "-o", "recipe.json", "--force");
  const document = JSON.parse(read("recipe.json"));
  const tape = [];
  if (places.length > 0) {
    document.blocks.find(({ b }) => b === "map.spawns").p = { points: places.map((x) => at(x, 0)), every: "0s" };
    tape.push("--tape", save("tape.json", { tape: 1, players: places.length, inputs }));
  }
  const { signals } = succeeds("probe", save("recipe.json", document), "--until", until, ...tape, ...words);

  // The seconds at which a signal takes a value other than zero.
  return (signal) => signals[signal].filter(([, value]) => value).map(([tick]) => Math.floor(tick / 60));
}

const tap = (second, press, player = 0) => ({ at: `${second}s`, player, press, for: "0.1s" });

test("every recipe has no lint, and a document starts from only one thing", () => {
  const { recipes } = succeeds("new", "--list");
  assert.deepEqual(recipes.map(({ name }) => name),
    ["halo", "kill-pulse", "last-stand", "sword-trail", "calling-card", "ladder", "replay", "finale", "plates",
      "reverse", "surprise", "tide", "vault"]);
  for (const { kind, name } of recipes) {
    succeeds("new", kind, "my.thing", "--recipe", name, "-o", `${name}.json`);
    succeeds("lint", `${name}.json`);
  }
  assert.equal(kiln("new", "map", "a", "--recipe", "vault", "--template", "basic", "-o", "a.json").status, 3);
  assert.match(kiln("new", "map", "a", "--recipe", "valut", "-o", "a.json").diagnostics[0].hint, /"vault"/);
});

test("the door is open only while both plates are held", () => {
  assert.deepEqual(probe("plates", { places: [-7.5, 4], until: "3s" })("gate.open"), []);
  const inputs = [{ at: "2s", player: 1, press: "left", for: "0.4s" }];
  const when = probe("plates", { places: [-7.5, 7.5], inputs, until: "5s" });
  assert.deepEqual([when("gate.open"), when("gate.shut").at(-1)], [[0], 3]);
});

test("the finale begins when two are left", () => {
  const inputs = [{ at: "8s", player: 2, press: "right" }];
  const when = probe("finale", { places: [-3, 3, 9], inputs, until: "12s" });
  const [fallen] = when("game.kill");
  assert.ok(fallen >= 8);
  assert.deepEqual([when("finale.out"), when("lava.state")[0]], [[fallen], fallen]);
  assert.equal(when("west-beam.state")[0], fallen + 2, "after the laser's usual rest");
});

test("the tide comes in and goes out, and takes whoever stays on the rocks", () => {
  const when = probe("tide", { places: [-8, 0, 1], until: "24s" });
  assert.deepEqual(when("sea.hit"), [10]);
  assert.deepEqual(when("sea.state").filter((second) => second === 5 || second === 21), [5, 21]);
});

test("each press of the button reverses the belts and both wheels", () => {
  const inputs = [3, 6].map((second) => tap(second, "jump"));
  const when = probe("reverse", { places: [0, 9], inputs, until: "9s" });
  assert.deepEqual(when("backward.out"), [0, 6]);
  for (const signal of ["belts.reversed", "west-wheel.reversed", "east-wheel.reversed"]) {
    assert.equal(when(signal).length, 2, signal);
  }
});

test("the vault opens and fills only when its targets are hit in order", () => {
  const places = [-8.9, -0.9, -4.9];
  const hit = (...order) =>
    probe("vault", { places, inputs: order.map((player, i) => tap(i + 1, "attack", player)), until: "6s" });
  assert.deepEqual([hit(0, 1, 2)("door.open"), hit(0, 1, 2)("loot.spawned")], [[3], [3]]);
  assert.deepEqual(hit(0, 2, 1)("door.open"), []);
});

test("one of three things happens every 30 seconds, as the seed has it", () => {
  const events = (seed) => {
    const when = probe("surprise", { until: "305s", words: ["--seed", seed] });
    return ["rocks", "spikes", "gale"].map((id) => when(`${id}.state`).filter((second) => second % 30 === 0));
  };
  assert.deepEqual(events("1").flat().sort((a, b) => a - b), [30, 60, 90, 120, 150, 180, 210, 240, 270, 300]);
  assert.ok(events("1").every((times) => times.length > 0));
  assert.notDeepEqual(events("2"), events("1"));
});
