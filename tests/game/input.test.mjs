// What `kiln game` does with bad options, files and settings. Its window is SDL's invisible one.
import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { spawnSync } from "node:child_process";
import test from "node:test";
import { block, map, program, read, run, save, scratch, succeeds } from "../e2e/kiln.mjs";

const env = {
  ...process.env,
  SDL_VIDEODRIVER: "dummy",
  SDL_AUDIODRIVER: "dummy",
  XDG_DATA_HOME: join(scratch, "data"),
  DBUS_SESSION_BUS_ADDRESS: "disabled:",
};
const brief = ["--until", "1t", "--size", "320x180", "--renderer", "cpu"];
const game = (words, options = {}) => run(["game", ...brief, ...words], { env, ...options });
const codes = (result) => result.diagnostics.map(({ code }) => code);

test("a damaged settings file is reported and set aside, and what was good in it is kept", () => {
  const text = '{"settings": 1, "volume": "30%", "gore": "lots", "pad.jump": ["Z"], "musik": "0%"}';
  const result = game(["--quick", "--settings", save("worn.json", text)]);
  assert.equal(result.status, 2);
  assert.deepEqual(codes(result), ["bad-setting", "bad-setting", "unknown-key", "set-aside"]);
  assert.match(result.diagnostics[0].hint, /"low", "medium", "extreme"/);
  assert.equal(read("worn.json.damaged").toString(), text);
  const kept = JSON.parse(read("worn.json"));
  assert.deepEqual([kept.volume, kept.gore, kept["pad.jump"]], ["30%", "medium", ["A", "LT"]]);

  assert.equal(game(["--quick", "--settings", save("worn.json", '{"settings": 1, "vol')]).status, 2);
  assert.equal(read("worn.json.damaged").toString(), text);
  assert.equal(read("worn.json.damaged-2").toString(), '{"settings": 1, "vol');
});

test("settings as an editor saves them are read with no complaint", () => {
  const text = '\ufeff{\r\n\t"keys-1.jump": ["left shift"],\r\n\t"settings": 1\r\n}\r\n';
  assert.deepEqual(codes(game(["--quick", "--settings", save("typed.json", text)])), []);
  assert.equal(read("typed.json").toString(), text);
});

test("settings from a later version, and a file that is something else, are left as they are", () => {
  for (const [content, code] of [[{ settings: 2, volume: 3 }, "too-new"], [map(), "not-settings"],
    ["My notes", "not-settings"]]) {
    const before = read(save("other.json", content));
    assert.deepEqual(codes(game(["--quick", "--settings", "other.json"])), [code]);
    assert.deepEqual(read("other.json"), before);
    assert.ok(!existsSync(join(scratch, "other.json.damaged")));
  }
});

test("an input that is bound twice, or that pauses, is reported", () => {
  const words = (settings) => ["--quick", "--settings", save("bound.json", { settings: 1, ...settings })];
  assert.match(game(words({ "keys-2.jump": ["W"] })).diagnostics[0].message, /both keys-1.up and keys-2.jump/);
  assert.match(game(words({ "pad.kick": ["Start"] })).diagnostics[0].message, /Start cannot be rebound/);
});

test("a document, a pack and standard input can each be played", () => {
  const file = save("arena.json", map());
  succeeds("pack", file, "-o", "arena.sbp");
  const words = ["--quick", "--seed", "5"];
  const results = [game([file, ...words]), game(["arena.sbp", ...words]), game(["-", ...words], { input: read(file) })];
  for (const { status, id, ticks, hash } of results) {
    assert.deepEqual([status, id, ticks, hash], [0, "test.map", 1, results[0].hash]);
  }
});

test("the rules on the command line reach the match", () => {
  const words = ["--mode", "teams", "--pace", "chaos", "--hazards", "off", "--formulas", "off", "--bots", "5"];
  const result = game(["--quick", "--id", "template.map.hazard", ...words]);
  assert.deepEqual([result.id, result.mode, result.pace, result.hazards, result.formulas, result.players],
    ["template.map.hazard", "teams", "chaos", false, false, 6]);
});

test("what cannot be played is refused with its cause", () => {
  const duel = save("duel.json", map(block("map.frame", "frame", { players: { min: 2, max: 2 } })));
  game(["--quick", "--record", "whole.sbr"]);
  const refusals = [
    [[save("bad.json", map(block("map.soild", "oops", {})))], 1, /map\.soild/],
    [["absent.json"], 1, /cannot read/],
    [[duel, "--bots", "3"], 3, /at most 2 players/],
    [[duel, "--mirror"], 3, /cannot be mirrored/],
    [["--id", "template.map.basci"], 3, /no id/],
    [["--record", "duel.json/match.sbr"], 3, /cannot write/],
    [["--fps", "2"], 3, /--fps/],
    [["--record", "match.json"], 3, /\.sbr/],
    [["whole.sbr", "--bots", "2"], 3, /does not go with a replay/],
    [[save("cut.sbr", read("whole.sbr").subarray(0, 90))], 1, /cut short/],
  ];
  for (const [words, status, message] of refusals) {
    const result = game(words);
    assert.equal(result.status, status, words.join(" "));
    assert.match(result.diagnostics[0].message, message);
  }
});

test("a window that is too small is refused", () => {
  assert.match(run(["game", "--size", "160x90"], { env }).diagnostics[0].message, /at least 320x180/);
});

test("with no fonts at all it still plays, and with no display it says so", () => {
  assert.deepEqual(codes(game(["--quick"], { env: { ...env, KILN_FONTS: "nowhere" } })), ["no-font"]);
  const result = game([], { env: { ...env, SDL_VIDEODRIVER: undefined, DISPLAY: "", WAYLAND_DISPLAY: "none" } });
  assert.deepEqual([result.status, codes(result)], [3, ["no-window"]]);
});

test("kiln needs no display library, and says when kiln-game is not beside it", () => {
  assert.doesNotMatch(spawnSync("ldd", [program], { encoding: "utf8" }).stdout, /SDL|libE?GL|libX11/);
  cpSync(program, join(scratch, "alone/kiln"));
  const ran = spawnSync(join(scratch, "alone/kiln"), ["game"], { encoding: "utf8" });
  assert.deepEqual([ran.status, codes(JSON.parse(ran.stdout))], [3, ["not-installed"]]);
});
