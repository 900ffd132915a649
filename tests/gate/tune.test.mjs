// kiln tune: sweeps.
import assert from "node:assert/strict";
import test from "node:test";
import { at, block, kiln, map, read, save, succeeds } from "../e2e/kiln.mjs";

function arena({ ground = 20, belt = "2m/s", height = "1m", damage = 20, start = "9s" } = {}) {
  return {
    ...map(
      block("map.solid", "ground", { at: at(0, -1), size: at(ground, 1) }),
      block("map.belt", "belt", { pieces: [{ at: at(-2, 0), size: at(2, 0.4) }], speed: belt }),
      block("map.saw", "saw", { at: at(4.5, 0.5), radius: "0.7m", damage }),
      block("map.level", "lava", { kind: "lava", from: "-2m", speed: { expr: "1m/s", else: "1m/s" } }),
      block("text", "sign", { text: "HI", at: at(0, 4) }),
      { use: "post", id: "post", at: at(0, 0), with: { height } }),
    groups: { post: { args: { height: null, width: "1m" },
      blocks: [block("map.solid", "wall", { at: at(0, 0), size: ["$width", "$height"] })] } },
    timeline: [{ at: start, do: "lava.start" }],
  };
}

const file = save("arena.json", arena());
const few = ["--bots", "2", "--rounds", "3"];
const tune = (param, from, to, ...words) =>
  kiln("tune", file, "--param", param, "--from", from, "--to", to, ...few, ...words);

test("each value plays as the document would with that value written in", () => {
  const before = read(file);
  const cases = [
    ["ground.size.x", "12m", "20m", "20m", { ground: 12 }],
    ["belt.speed", "-3m/s", "3m/s", "2m/s", { belt: "-3m/s" }],
    ["saw.damage", "1", "100", 20, { damage: 1 }],
    ["post.height", "50cm", "3m", "1m", { height: "0.5m" }],
    ["timeline.0.at", "1s", "9s", "9s", { start: "1s" }],
  ];
  for (const [param, from, to, present, changes] of cases) {
    const result = tune(param, from, to, "--steps", "2");
    const played = kiln("play", save("edited.json", arena(changes)), ...few);
    assert.deepEqual([result.ok, result.present], [true, present], param);
    assert.equal(result.steps[0].metrics.length.value, played.length.mean, param);
    assert.notEqual(result.steps[0].hash, result.steps[1].hash, param);
  }
  assert.deepEqual(read(file), before);
});

test("it reaches nested fields, defaults and formulas, and spaces the values evenly", () => {
  const nested = tune("belt.pieces.0.size.1", "1m", "40cm", "--steps", "4");
  assert.deepEqual([nested.present, nested.steps.map(({ value }) => value)], ["0.4m", ["0.4m", "0.6m", "0.8m", "1m"]]);
  assert.equal(tune("post.width", "1m", "2m", "--steps", "2").present, "1m");
  assert.equal(tune("post.at.x", "0m", "1m", "--steps", "2").present, "0m");
  assert.equal(tune("lava.speed", "1m/s", "2m/s", "--steps", "2").present, null);
  assert.deepEqual(tune("saw.damage", "1", "3").steps.map(({ value }) => value), [1, 2, 3]);
});

test("a mean's interval is Student's, and the threads do not matter", () => {
  const [one, three] = ["1", "3"].map((threads) => tune("saw.damage", "20", "21", "--threads", threads));
  assert.deepEqual(one, three);

  // Of three rounds, the median and the longest are reported, and the mean gives the third.
  const { length, ticks } = succeeds("play", file, ...few);
  const rounds = [length.p50, length.max, ticks - length.p50 - length.max];
  const error = Math.sqrt(rounds.reduce((sum, round) => sum + (round - ticks / 3) ** 2, 0) / 2 / 3);
  assert.ok(Math.abs(one.steps[0].metrics.length.interval[1] - (ticks / 3 + 4.303 * error)) < 0.01);
});

test("what cannot be swept is refused before any play", () => {
  const cases = [
    [["belt.speed", "0m/s", "900m/s"], /--to is 900m\/s, and belt.speed must be/],
    [["post.height", "-1m", "1m"], /post.height cannot be -1m/],
    [["belt.speed", "1m", "2m"], /--from cannot be "1m".*speed/],
    [["belt.sped", "1m/s", "2m/s"], /Did you mean "speed"/],
    [["blet.speed", "1m/s", "2m/s"], /Did you mean "belt"/],
    [["post.hieght", "1m", "2m"], /Did you mean "height"/],
    [["ground.size", "1m", "2m"], /ground.size.x/],
    [["belt.pieces.3.at.x", "1m", "2m"], /belt.pieces.3 does not exist/],
    [["timeline.4.at", "1s", "2s"], /timeline.4 does not exist/],
    [["ground.kind", "1", "2"], /not a number/],
    [["sign.at.x", "1m", "2m"], /only seen or heard/],
    [["saw.damage", "5", "5"], /are the same/],
    [["saw.damage", "1", "3", "--steps", "9"], /only 3 values/],
    [["saw.damage", "1", "3", "-o", file], /PNG|png/],
  ];
  for (const [words, pattern] of cases) {
    const { status, steps, diagnostics: [{ message, hint }] } = tune(...words);
    assert.deepEqual([status, steps], [3, undefined]);
    assert.match(`${message} ${hint}`, pattern);
  }
});

test("a sweep that changes nothing says so", () => {
  const { status, diagnostics } = tune("timeline.0.at", "500s", "501s", "--steps", "2");
  assert.deepEqual([status, diagnostics[0].code], [2, "no-effect"]);
});

test("the chart marks the document's own value", () => {
  const chart = (damage) => {
    succeeds("tune", save("marked.json", arena({ damage })), "--param", "saw.damage", "--from", "10", "--to", "90",
      "--steps", "2", ...few, "-o", "chart.png");
    return read("chart.png");
  };
  const first = chart(20);
  assert.equal(first.readUInt32BE(16), 1280);
  assert.notDeepEqual(first, chart(70));
});
