// A map that comes with its own soundset, score and imported sound, and the slips that are easy with one.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import test from "node:test";
import { block, kiln, map, program, read, save, scratch, succeeds } from "./kiln.mjs";
import { codes, provenance, sine, wav } from "./sounds.mjs";

const original = save("gong.wav", wav([sine()]));
succeeds("import", "sound", original, "-o", "sounds.json", "--id", "my.sounds", ...provenance);

const score = (...whens) => save("tune.json", {
  doc: "score",
  id: "my.tune",
  blocks: [block("score", "main", {
    key: "C",
    mode: "major",
    tempo: 120,
    sections: [...whens.map((when, i) => ({ name: `part${i}`, chords: "I", when })), { name: "rest", chords: "IV" }],
    stems: [{ kind: "bass", sound: "builtin:sound/bass" }],
  })],
});
const gong = block("sound", "toll", { kind: "loop", clip: "my.sounds/gong" });
const tower = save("tower.json", map(gong, block("music", "music", { score: "my.tune" })));
const all = () => [tower, "sounds.json", score("game.alive <= 2")];

test("a sound or a section is found in whichever document has it", () => {
  for (const name of ["gong", "my.sounds/gong"]) {
    const { sounds } = succeeds("preview", ...all(), "--sound", name, "-o", "x.wav");
    assert.deepEqual(sounds.map(({ id }) => id), ["gong"]);
  }
  assert.equal(succeeds("preview", ...all(), "--section", "rest", "-o", "x.wav").sounds.length, 1);
});

test("a preview never replaces the file that a clip was imported from", () => {
  const before = read(original);
  assert.equal(kiln("preview", "sounds.json", "-o", original).status, 3);
  assert.deepEqual(read(original), before);
});

test("the documents do not differ from their own pack", () => {
  succeeds("pack", ...all(), "-o", "out/tower.sbp");
  assert.equal(succeeds("diff", ...all(), "--against", "out/tower.sbp").identical, true);
});

test("a replay in another folder takes its sounds along", () => {
  succeeds("probe", ...all(), "--until", "30t", "--record", "far/away.sbr");
  assert.ok(succeeds("replay", "far/away.sbr", "-o", "far.wav").sound.peak > -60);
});

test("a section that an earlier one always beats, and a score that no map names, are warned of", () => {
  assert.deepEqual(codes(kiln("validate", score("game.alive <= 3", "game.alive <= 2"))), ["no-effect"]);
  succeeds("validate", score("game.alive <= 2", "game.alive <= 3", "game.players <= 2"));
  const result = kiln("lint", save("plain.json", map()), score());
  assert.match(result.diagnostics.find(({ code }) => code === "unused").message, /no map here uses this score/);
});

test("a document that was left out, a replay, a sound file and a tape are each named for what they are", () => {
  succeeds("probe", save("plain.json", map()), "--until", "1t", "--record", "plain.sbr");
  const hints = [[tower, /No document called my\.sounds was given/], ["plain.sbr", /kiln replay/],
    [original, /kiln import/]];
  for (const [file, hint] of hints) {
    assert.match(kiln("validate", file).diagnostics[0].hint, hint);
  }
  const tape = save("tape.json", { tape: 1, inputs: [] });
  assert.match(kiln("probe", "plain.json", tape, "--until", "1t").diagnostics[0].hint, /--tape/);
});

test("probe tells a person where players are in metres", () => {
  const words = ["probe", save("plain.json", map()), "--tape", save("tape.json", { tape: 1, inputs: [] }),
    "--until", "1t", "--text"];
  assert.match(spawnSync(program, words, { cwd: scratch, encoding: "utf8" }).stdout, /player 0 ends at -5m, 0m/);
});
