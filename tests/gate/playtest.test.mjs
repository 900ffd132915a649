// Playtest documents, and kiln test.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import test from "node:test";
import Ajv from "ajv/dist/2020.js";
import { at, block, filesUnder, kiln, read, save, succeeds } from "../e2e/kiln.mjs";
import { folder, leaping, playtest, yard } from "./playtests.mjs";

const place = (keys, map = yard()) => `${folder({ "map.json": map, "test.json": playtest(keys) })}/test.json`;
const fight = { tape: undefined, length: undefined, bots: 2, runs: 6 };
const opens = [{ that: "gate.open" }];
const lineOf = (file, { line }) => read(file).toString().split("\n")[line - 1];

test("the playtests that ship pass, and fit their schema", () => {
  assert.equal(succeeds("test", resolve("content/tests")).passed, 6);
  const valid = new Ajv({ strictTypes: true }).compile(succeeds("schema", "--kind", "playtest").schema);
  for (const file of filesUnder("content/tests", /json$/)) {
    assert.ok(valid(JSON.parse(readFileSync(file))), file);
  }
  for (const keys of [{ bots: 9 }, { asserts: [] }, { tape: { inputs: [{ at: "1s", press: "fly" }] } }]) {
    assert.ok(!valid(playtest(keys)));
  }
});

test("a new playtest passes on a new map, and fails once the puzzle is broken", () => {
  succeeds("new", "map", "my.map", "--template", "puzzle", "-o", "new/vault.json");
  succeeds("new", "playtest", "my.test", "--template", "puzzle", "--map", "my.map", "-o", "new/test.json");
  succeeds("fmt", "--check", "new/test.json");
  succeeds("test", "new");
  save("new/vault.json",
    read("new/vault.json").toString().replace('"logic.and", "id": "weighed"', '"logic.or", "id": "weighed"'));
  assert.match(kiln("test", "new").diagnostics[0].message, /west-door.shut was off/);
  assert.equal(kiln("new", "map", "my.map", "--map", "x", "-o", "x.json").status, 3);
});

test("each kind of assertion passes when it is true", () => {
  const { playtests: [result] } = succeeds("test", place({
    tape: leaping,
    assert: [
      { that: ["gate.open", "game.alive == 1", "game.pace == normal"], player: 1, alive: false },
      { at: "1s", that: "game.time == 1s", player: 1, x: { min: "5m", max: "5m" }, y: { max: "0m" } },
      { by: "2s", player: 1, x: { min: "8m" } },
      { until: "1s", player: 1, x: { max: "5m" } },
      { always: true, player: 0, alive: true },
    ],
    require: "game.kill",
    forbid: ["game.shot", "plate.weight > 1"],
    metrics: [{ metric: "deaths", cause: "fall", min: 1 }, { metric: "wins", spawn: 0, min: "100%" }],
  }));
  assert.equal(result.checked, 10);
});

test("each fails when it is false, at its own line, with what was found and when", () => {
  const cases = [
    [{ that: ["plate.pressed", "gate.shut"] }, /"gate.shut"/,
      /at the end, but gate.shut was off at tick 240 \(4s\) of run 0/],
    [{ at: "1s", that: "game.time < 0.5s" }, /game.time/, /at 1s, but game.time was 1s at tick 60 /],
    [{ by: "2s", that: "game.pace == chaos" }, /game.pace/, /by 2s, but .*game.pace was normal at tick 120 /],
    [{ always: true, that: "game.time <= 3s" }, /game.time/, /on every tick, but .* at tick 181 /],
    [{ until: "2s", that: "game.time < 2s" }, /game.time/, /until 2s, but game.time was 2s at tick 120 /],
    [{ player: 1, x: { max: "4m" } }, /"x"/, /player 1's x to be at most 4m at the end, but x was 5m/],
    [{ player: 0, alive: false }, /"alive"/, /player 0 to be out at the end, but player 0 was alive/],
  ];
  const file = place({ assert: cases.map(([assertion]) => assertion), require: "game.kill", forbid: "plate.pressed" });
  const { status, diagnostics } = kiln("test", file);
  assert.equal(status, 1);
  cases.forEach(([, line, message], index) => {
    assert.match(lineOf(file, diagnostics[index]), line);
    assert.match(diagnostics[index].message, message);
  });
  assert.deepEqual(diagnostics.slice(cases.length).map(({ code }) => code), ["event-missed", "event-forbidden"]);
});

test("nothing holds of a time that the round did not reach, or of where the dead are", () => {
  const assertions = [{ at: "20s", that: "gate.open" }, { player: 1, x: { min: "0m" } }];
  const [late, gone] = kiln("test", place({ tape: leaping, length: "30s", assert: assertions })).diagnostics;
  assert.match(late.message, /the round had ended/);
  assert.match(gone.message, /player 1 was out/);
});

test("a failure's own command repeats it, and keeps the run as a replay", () => {
  // Players move on one spawn in each round.
  const file = place({ runs: 4, assert: [{ player: 0, x: { max: "0m" } }], require: "gate.open" });
  const [failure] = kiln("test", file).playtests[0].failures;
  assert.deepEqual([failure.run, failure.tick, failure.found], [1, 240, "x was 5m"]);
  const again = kiln(...failure.reproduce.split(" ").slice(1));
  assert.deepEqual([again.playtests[0].failures, again.playtests[0].skipped], [[failure], 1]);
  assert.equal(succeeds("replay", "failure.sbr").ticks, 240);
  assert.equal(succeeds("test", file, "--run", "2").playtests[0].runs, 1);
  assert.equal(kiln("test", file, "--run", "4").status, 3);
});

test("one run that checks nothing is no pass", () => {
  const result = kiln("test", place({ ...fight, metrics: [{ metric: "length", max: "1t" }] }), "--run", "0");
  assert.deepEqual([result.status, result.diagnostics[0].code], [2, "nothing-checked"]);
});

test("metrics agree with kiln play, and fail outside their ranges", () => {
  const file = place({
    ...fight,
    metrics: [{ metric: "length", max: "1t" }, { metric: "longest", max: "600s" }, { metric: "wins", min: "51%" },
      { metric: "coverage", min: "1%" }, { metric: "timeouts", max: "99%" }, { metric: "deaths", block: "saw", max: 9 },
      { metric: "stuck", max: "99%" }],
  }, yard(block("map.saw", "saw", { at: at(4.5, 0.5), radius: "0.7m", damage: 100 })));
  const played = succeeds("play", file.replace("test.json", "map.json"), "--bots", "2", "--rounds", "6");
  const { metrics, failures } = kiln("test", file).playtests[0];
  assert.deepEqual(
    ["length", "longest", "coverage", "stuck"].map((name) => metrics[name].value),
    [played.length.mean, played.length.max, played.coverage, played.stuck]);
  assert.equal(Math.round(6 * metrics["deaths by saw"].value), played.deathsByBlock.saw);
  assert.deepEqual(metrics["wins from spawn 1"].interval, played.spawns[1].interval);
  assert.deepEqual([...new Set(failures.map(({ path }) => path))], ["/metrics/0", "/metrics/2"]);
  assert.equal(failures[0].tick, played.length.max + 1);
});

test("mashers follow the seed and not the threads, and mix with a tape and bots", () => {
  const file = place({ tape: { inputs: [] }, mashers: 2, bots: 1, runs: 4,
    require: ["game.players == 4", "game.hit"] });
  const hash = (...words) => succeeds("test", file, ...words).playtests[0].hash;
  assert.equal(hash("--threads", "1"), hash("--threads", "3"));
  const roams = place({ tape: undefined, mashers: 1,
    assert: [{ always: true, player: 0, x: { min: "-5m", max: "-5m" } }] });
  const found = (seed) =>
    JSON.stringify(kiln("test", roams, "--seed", seed).playtests[0].failures.map((one) => [one.tick, one.found]));
  assert.notEqual(found("1"), found("2"));
  assert.notEqual(found("1"), "[]");
});

test("the rules reach the match", () => {
  const map = { ...yard(), variants: { mirror: true } };
  const rules = { pace: "chaos", hazards: false, mirror: true };
  succeeds("test",
    place({ rules, assert: [{ that: ["game.pace == chaos", "!game.hazards"], player: 0, x: { min: "5m" } }] }, map));
  const speed = { expr: "2m/s", else: "0m/s" };
  const belt = yard(block("map.belt", "belt", { pieces: [{ at: at(5, -0.5), size: at(4, 0.5) }], speed }),
    block("map.solid", "ground", { at: at(-4, -1), size: at(12, 1) }));
  const still = { length: "0.5s", assert: [{ player: 1, x: { min: "5m", max: "5m" } }] };
  assert.deepEqual([true, false].map((formulas) => kiln("test", place({ ...still, rules: { formulas } }, belt)).ok),
    [false, true]);
  const hash = (mode) =>
    succeeds("test", place({ ...fight, bots: 4, runs: 1, rules: { mode }, require: "game.kill" })).playtests[0].hash;
  assert.notEqual(hash("teams"), hash("free-for-all"));
});

test("it finds its map, its tape, and the documents and libraries that the map needs", () => {
  const rig = JSON.parse(readFileSync("content/templates/rig/basic.json"));
  const root = folder({
    "art/rig.json": { ...rig, id: "my.rig" },
    "tests/leap.json": { tape: 1, ...leaping },
    "tests/test.json": playtest({ tape: "leap.json", with: ["../maps", "../art"], require: "game.kill" }),
  });
  const { hash } = succeeds("pack", save("shared.json", { ...rig, id: "their.rig" }), "-o", `${root}/art/shared.sbp`);
  const decor = ["my.rig", "lib:their.rig"].map((name) => ({ rig: name, at: at(0, 0) }));
  save(`${root}/maps/yard.json`, { ...yard(block("map.art", "art", { decor })), uses: { lib: hash } });
  assert.equal(succeeds("test", root).passed, 1);
  succeeds("validate", `${root}/tests/test.json`, `${root}/tests/leap.json`);
  succeeds("verify", root, "--rung", "play");
});

test("what is wrong with a playtest is named at its place", () => {
  const cases = [
    [{}, "asserts-nothing", ""],
    [{ asserts: opens }, "unknown-key", "/asserts", /"assert"/],
    [{ assert: [{ that: "gate.opne" }] }, "unknown-signal", "/assert/0/that", /"open"/],
    [{ require: ["gaet.open"] }, "unknown-reference", "/require/0", /"gate"/],
    [{ forbid: "game.pace == fast" }, "wrong-unit", "/forbid", /normal, calm, chaos/],
    [{ require: "game.time > 3" }, "wrong-unit", "/require", /a time/],
    [{ require: "game.alive" }, "wrong-signal", "/require"],
    [{ require: true }, "no-effect", "/require"],
    [{ require: "gate.open && gate.shut" }, "bad-wire", "/require", /List those/],
    [{ assert: [{ at: "1s" }] }, "no-effect", "/assert/0"],
    [{ assert: [{ at: 1, ...opens[0] }] }, "missing-unit", "/assert/0/at", /"1s"/],
    [{ assert: [{ at: "5s", ...opens[0] }] }, "out-of-range", "/assert/0/at"],
    [{ assert: [{ at: "1s", always: true, ...opens[0] }] }, "conflict", "/assert/0"],
    [{ assert: [{ player: 2, alive: true }] }, "out-of-range", "/assert/0/player"],
    [{ assert: [{ alive: true }] }, "missing-key", "/assert/0"],
    [{ assert: [{ player: 0, x: {} }] }, "no-effect", "/assert/0/x"],
    [{ metrics: [{ metric: "timeouts", min: 0 }] }, "no-effect", "/metrics/0"],
    [{ metrics: [{ metric: "length", max: "60s" }] }, "no-effect", "/metrics/0"],
    [{ metrics: [{ metric: "timeouts", max: 5 }] }, "out-of-range", "/metrics/0/max"],
    [{ metrics: [{ metric: "length", max: "5m" }] }, "wrong-unit", "/metrics/0/max"],
    [{ metrics: [{ metric: "deaths", cause: "falls", max: 1 }] }, "unknown-value", "/metrics/0/cause", /"fall"/],
    [{ metrics: [{ metric: "deaths", block: "gat", max: 1 }] }, "unknown-value", "/metrics/0/block", /"gate"/],
    [{ metrics: [{ metric: "stuck", max: "1%" }] }, "no-effect", "/metrics/0/metric"],
    [{ assert: opens, tape: { inputs: [{ at: "0s", press: "jmup" }] } }, "unknown-control", "/tape/inputs/0/press",
      /"jump"/],
    [{ assert: opens, tape: "none.json" }, "missing-file", "/tape"],
    [{ assert: opens, map: "test.mpa" }, "unknown-reference", "/map", /"test.map"/],
    [{ assert: opens, map: "test.json" }, "no-map", "/map"],
    [{ assert: opens, bots: 7 }, "too-many", "/bots"],
    [{ assert: opens, runs: 0 }, "out-of-range", "/runs"],
    [{ assert: opens, engine: 99, novelty: 1 }, "too-new", "/engine"],
    [{ assert: opens, rules: { mirror: true } }, "no-effect", "/rules/mirror"],
    [{ assert: opens, rules: { mode: "team" } }, "unknown-value", "/rules/mode", /"teams"/],
    [{ assert: opens, tape: undefined, length: undefined }, "missing-key", ""],
    [{ assert: opens, doc: "playtset" }, "unknown-kind", "/doc", /"playtest"/],
  ];
  for (const [keys, code, path, hint = /./] of cases) {
    const { status, diagnostics } = kiln("validate", place(keys));
    assert.deepEqual([status, diagnostics.map((found) => [found.code, found.path ?? ""])], [1, [[code, path]]]);
    assert.match(diagnostics[0].hint, hint);
    assert.ok(diagnostics[0].line > 0);
  }
});

test("validate mends slips, and fmt orders the keys", () => {
  const file = place({ assert: [{ that: "gate.opne", at: "2,5s" }], seeds: 3 });
  assert.equal(succeeds("validate", "--fix", file).fixed, 3);
  succeeds("fmt", file);
  assert.deepEqual(Object.keys(JSON.parse(read(file))), ["doc", "id", "map", "seed", "length", "tape", "assert"]);
  succeeds("test", file);
});

test("a folder with no playtest, or with a damaged one, does not pass", () => {
  assert.equal(kiln("test", folder({ "map.json": yard() })).diagnostics[0].code, "no-playtest");
  const good = playtest({ assert: opens });
  const result = kiln("test",
    folder({ "map.json": yard(), "A.JSON": good, "b.json": JSON.stringify(good).slice(0, -1) }));
  assert.deepEqual([result.status, result.passed, result.failed], [1, 1, 1]);
});

test("a pack leaves out playtests and tapes, and says so", () => {
  const root = folder({ "a.json": playtest({ assert: opens }), "map.json": yard(),
    "tape.json": { tape: 1, ...leaping } });
  const [first, map, last] = ["a", "map", "tape"].map((name) => `${root}/${name}.json`);
  const packed = succeeds("pack", first, map, last, "-o", "all.sbp");
  assert.deepEqual([packed.leftOut, packed.hash], [[first, last], succeeds("compile", map).hash]);
  assert.equal(kiln("pack", first, "-o", "none.sbp").diagnostics[0].code, "no-content");
});
