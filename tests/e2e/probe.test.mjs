// kiln probe, and its input tapes.
import assert from "node:assert/strict";
import test from "node:test";
import { at, block, kiln, map, save, succeeds } from "./kiln.mjs";

const arena = save("probe.json", map(
  block("map.spikes", "trap", { at: at(0, 0), rest: "2s", warning: "1s", out: "5s" }),
  block("logic.compare", "late", { in: "game.time", value: "90t" }),
));
const tape = (inputs, rest = {}) => save("tape.json", { tape: 1, inputs, ...rest });
const firings = (changes) => changes.filter(([, value]) => value).map(([tick]) => tick);

test("a signal is listed at the start and then only as it changes", () => {
  const { signals, players } = succeeds("probe", arena, "--until", "2s", "--watch", "late.out,game.alive");
  assert.deepEqual(signals, { "late.out": [[0, 0], [90, 1]], "game.alive": [[0, 0]] });
  assert.equal(players, 0);
});

test("states come by number and by name, a tick after the block enters them", () => {
  const { signals, states } = succeeds("probe", arena, "--until", "4s", "--watch", "trap.state");
  assert.deepEqual(signals["trap.state"], [[0, 0], [121, 1], [181, 2]]);
  assert.deepEqual(states["trap.state"], [[0, "rest"], [121, "warning"], [181, "active"]]);
});

test("the rule switches apply", () => {
  const watch = (...words) => succeeds("probe", arena, "--until", "200t", "--watch", "trap.state", ...words);
  assert.deepEqual(watch("--hazards", "off").signals["trap.state"], [[0, 0]]);
  assert.deepEqual(watch("--pace", "calm").signals["trap.state"], [[0, 0], [181, 1]]);
});

test("an id watches all of a block's signals, and no --watch all that there are", () => {
  assert.deepEqual(Object.keys(succeeds("probe", arena, "--watch", "trap").signals), ["trap.state", "trap.hit"]);
  const all = Object.keys(succeeds("probe", arena, "--until", "1t").signals);
  assert.ok(["game.time", "game.alive", "trap.hit", "late.out"].every((name) => all.includes(name)));
});

test("an unknown signal gets a suggestion", () => {
  const { status, diagnostics } = kiln("probe", arena, "--watch", "trap.stat");
  assert.equal(status, 3);
  assert.match(diagnostics[0].hint, /trap\.state/);
  assert.match(kiln("probe", arena, "--watch", "trap.pressed").diagnostics[0].hint, /trap\.state, trap\.hit/);
});

test("a tape moves the player that it names, for as long as it says", () => {
  const hits = (...inputs) =>
    firings(succeeds("probe", arena, "--until", "5s", "--tape", tape(inputs)).signals["trap.hit"]);

  // The spawns are 5 m either side of the spikes, and a fighter runs at 7 m/s.
  assert.equal(hits({ at: "0s", press: "right", for: "0.7s" })[0], 181);
  assert.equal(hits({ at: "0s", player: 1, press: "left" }, { at: "0.7s", player: 1, release: ["left"] })[0], 181);
  assert.deepEqual(hits({ at: "0s", press: "right", for: "0.2s" }), []);
  assert.deepEqual(hits({ at: "0s", press: ["left", "right"] }), []);
  assert.equal(hits({ at: "21t", press: "right", for: "21t" }, { at: "0s", press: "right", for: "21t" })[0], 181);
});

test("an input may give a tick's number in place of a time, and positions follow the player", () => {
  const positions = (...inputs) =>
    succeeds("probe", arena, "--until", "40t", "--every", "1t", "--tape", tape(inputs)).positions;
  const [{ track, end }] = positions({ f: 12, press: "jump" });
  assert.deepEqual(track[0], [0, -5000, 0]);

  // Twelve ticks are played before it takes hold, so the thirteenth leaves the ground.
  assert.equal(track.find(([, , y]) => y > 0)[0], 13);
  assert.deepEqual(end, { tick: 40, at: track[40].slice(1), alive: true });
  assert.deepEqual(positions({ at: "0.2s", press: "jump" }), positions({ f: 12, press: "jump" }));
});

test("a track is sampled as asked, and ends where its player was last seen", () => {
  const inputs = [{ f: 0, press: "left" }];
  const { positions: [runner, idler] } =
    succeeds("probe", arena, "--until", "3s", "--every", "0.25s", "--tape", tape(inputs, { players: 2 }));

  // At 7 m/s a quarter of a second is 1.75 m. The ground ends 10 m from the middle.
  assert.ok(Math.abs(runner.track[1][1] - runner.track[2][1] - 1750) <= 2);
  assert.ok(!runner.end.alive && runner.end.tick < 180 && runner.end.at[0] < -10000 && runner.end.at[1] < 0);
  assert.deepEqual(idler.track, Array.from({ length: 13 }, (_, i) => [15 * i, 5000, 0]));
});

test("bots join the tape's players, and the same seed gives the same signals", () => {
  const words = ["probe", arena, "--until", "8s", "--tape", tape([], { players: 2 }), "--bots", "2", "--seed", "7"];
  const first = succeeds(...words);
  assert.deepEqual(first.signals["game.players"][1], [1, 4]);
  assert.ok(firings(first.signals["game.hit"]).length > 0);
  assert.deepEqual(succeeds(...words), first);
  assert.equal(kiln("probe", arena, "--tape", tape([], { players: 2 }), "--bots", "7").status, 3);
});

test("every fault of a tape is reported at its place", () => {
  const faults = (file) => {
    const { status, diagnostics } = kiln("probe", arena, "--tape", file);
    assert.equal(status, 1);
    assert.ok(diagnostics.every(({ line }) => line > 0));
    return diagnostics.map(({ code, path }) => `${code} ${path}`);
  };
  const inputs = [{ at: 3, press: "jmup" }, { at: "1s", player: 2, press: "left" }, { at: "1s", pres: "up" },
    { at: "1s" }, { at: "1s", release: "up", for: "1s" }];
  assert.deepEqual(faults(tape(inputs, { players: 2 })), ["bad-literal /inputs/0/at", "unknown-control /inputs/0/press",
    "out-of-range /inputs/1/player", "unknown-key /inputs/2/pres", "missing-key /inputs/3", "no-effect /inputs/4/for"]);
  const frames = [{ f: 1.5, press: "up" }, { f: "3", press: "up" }, { f: 3, at: "1s", press: "up" }];
  assert.deepEqual(faults(tape(frames)),
    ["out-of-range /inputs/0/f", "out-of-range /inputs/1/f", "conflict /inputs/2/f"]);
  assert.deepEqual(faults(tape([], { tape: 2 })), ["too-new /tape"]);
  assert.deepEqual(faults(arena), ["not-a-tape "]);
});
