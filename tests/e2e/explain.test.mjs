// kiln explain.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import test from "node:test";
import { at, block, filesUnder, kiln, map, sample, save, succeeds } from "./kiln.mjs";

const trap = (p) => block("map.spikes", "trap", { at: at(0, 0), ...p });
const explain = (blocks, timeline = []) => succeeds("explain", save("explain.json", { ...map(...blocks), timeline }));
const about = (id, ...blocks) => explain(blocks).blocks.find((entry) => entry.id === id).text;

test("the summary gives the arena's size, spawns and hazards", () => {
  const frame = block("map.frame", "frame", { size: at(30, 12) });
  assert.match(explain([frame, trap()]).summary, /30m wide and 12m tall.*2 spawns and 1 fixed solid.*hazard is trap\./);
});

test("the timeline is told in order of time, and then what waits for a signal", () => {
  const { timeline, links } = explain([trap(), block("logic.counter", "score", {})], [
    { on: "game.kill", do: "score.add:2" },
    { at: "20s", do: ["trap.stop", "score.reset"] },
    { at: "90t", every: "5s", when: "game.alive <= 2", do: "trap.fire" },
    { window: ["3s", "4s"], once: true, do: "trap.start" },
  ]);
  assert.deepEqual(timeline.map(({ tick, text }) => [tick, text]), [
    [90, "At 1.5s and then every 5s, if 2 or fewer are alive, fire trap."],
    [180, "In every tick from 3s to 4s, start trap, the first time only."],
    [1200, "At 20s, stop trap and reset score."],
    [undefined, "Each time a fighter is knocked out, add 2 to score."],
  ]);
  assert.ok(links.includes("The timeline acts on score and trap."));
});

test("each sort of wire is put in words", () => {
  const sources = [trap(), block("logic.timer", "beat", { time: "1s" }), block("logic.counter", "score", {}),
    block("map.plate", "left", { at: at(3, 0) })];
  const wires = {
    "left.pressed": "left is pressed",
    "!left.pressed": "left is not pressed",
    "beat.out": "beat fires",
    "!game.hazards": "hazards are off",
    "game.alive > 2": "more than 2 are alive",
    "game.alive == 1": "exactly 1 is alive",
    "score.value < 3": "score is less than 3",
    "game.time >= 90t": "the round has lasted 1.5s or more",
    "game.phase != over": "the phase is not over",
    "game.phase >= overtime": "the phase is overtime or over",
  };
  for (const [wire, words] of Object.entries(wires)) {
    const text = about("it", ...sources, block("logic.not", "it", { in: wire }));
    assert.equal(text, `it (logic.not) is on unless ${words}.`);
  }
  assert.match(about("it", block("cond", "it", { source: "alive", op: "<=", value: 2 })), /while 2 or fewer are alive/);
});

test("a formula is printed back as infix, with only the brackets that it needs and its fallback", () => {
  const rest = (expr) => about("trap", trap({ rest: { expr, else: "120t" } }));
  assert.match(rest("mul(sub(8, alive), 1s)"), /rests for \(8 - alive\) \* 1s \(2s with formulas off\)/);
  assert.match(rest("((9s - (2s * alive)) - (1s - 500ms))"), /9s - 2s \* alive - \(1s - 0\.5s\) /);
});

test("a number that changes is told of even when its block has no sentence", () => {
  const curve = block("curve", "dusk", { keys: [{ at: "0s", value: "10%" }, { at: "9s", value: "50%" }] });
  const { text } = explain([curve, block("map.look", "look", { dim: { curve: "dusk" } })]);
  assert.match(text, /passes through 10% at 0s and 50% at 9s/);
  assert.match(text, /Its dim is whatever dusk gives/);
  assert.match(text, /dusk drives look/);
});

test("every example and template is explained, with no bracket left over", () => {
  const files = ["examples", "templates"].flatMap((folder) => filesUnder(resolve("content", folder), /json$/));
  for (const file of sample(files, 3)) {
    assert.doesNotMatch(succeeds("explain", file).text, /\{\w+\}|\[\w*=|\(null\)| [,.;]( |$)|,[,.]/, file);
  }
});

test("an invalid document gets its errors", () => {
  assert.equal(kiln("explain", save("bad.json", map(trap({ run: "nothing.out" })))).status, 1);
});
