// kiln gate: its report, its cache, and the commands that its findings give.
import assert from "node:assert/strict";
import { execFile, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import test from "node:test";
import { promisify } from "node:util";
import { at, block, kiln, map, program, read, save, scratch, soaking, succeeds } from "../e2e/kiln.mjs";
import { findings, refusedAt, stage } from "./gate.mjs";

const duel = (...blocks) => map(block("map.frame", "frame", { players: { min: 2, max: 2 } }), ...blocks);
const gate = (only, ...words) => kiln("gate", ...words, "--fast", "--no-cache", "--only", only);
const fault = (name) => resolve(`tests/gate/faults/${name}.json`);
const arena = save("arena.json", duel());

// Runs a finding's command as a person would paste it.
function paste(command) {
  const env = { ...process.env, PATH: `${dirname(program)}:${process.env.PATH}` };
  return JSON.parse(spawnSync("sh", ["-c", command], { cwd: scratch, env, encoding: "utf8" }).stdout);
}

test("the report names the pack's hash, the game, the seed, the depth and what was skipped", () => {
  succeeds("pack", arena, "-o", "arena.sbp");
  const result = gate("words", "arena.sbp", "--seed", "7", "-o", "report.json");
  const report = JSON.parse(read("report.json"));
  assert.equal(report.hash, createHash("sha256").update(read("arena.sbp")).digest("hex"));
  assert.deepEqual([report.format, report.ok, report.seed, report.depth], [1, true, 7, "fast"]);
  assert.match(report.game, /^Brawl \d/);
  assert.deepEqual(report.stages, result.stages);
  assert.deepEqual(report.stages.map(({ name }) => name), ["static", "assets", "words", "rating", "gore", "determinism",
    "online", "cost", "coverage", "arenas", "look", "advantage", "fairness", "exact"]
    .filter((name) => stage(report, name)));
  assert.deepEqual(report.skipped, report.stages.map(({ name }) => name).filter((name) => !/static|words/.test(name)));
});

test("the report is the same bytes on any number of threads, and not with another seed", () => {
  const report = (...options) => {
    gate("coverage", fault("coverage/deadly-spawn"), ...options, "-o", "report.json");
    return read("report.json").toString();
  };
  assert.equal(report("--threads", "1"), report("--threads", "7"));
  const wins = (seed) => stage(gate("fairness", arena, "--seed", seed), "fairness").metrics;
  assert.notDeepEqual(wins("1"), wins("2"));
});

test("a damaged pack fails static, and every other stage is skipped", () => {
  succeeds("pack", arena, "-o", "arena.sbp");
  const damaged = read("arena.sbp").fill(0xff, 40, 44);
  const result = kiln("gate", save("damaged.sbp", damaged));
  assert.deepEqual([result.status, refusedAt(result)], [1, "static"]);
  assert.equal(result.hash, createHash("sha256").update(damaged).digest("hex"));
  assert.ok(result.stages.slice(1).every(({ ok, skipped }) => !ok && skipped === "static failed"));
  assert.equal(kiln("gate", "absent.json").status, 1);
  assert.equal(kiln("gate", arena, "--only", "fairnes").status, 3);
  assert.equal(kiln("gate", arena, "-o", arena).status, 3);
});

test("lint's warnings are warnings, at their lines", () => {
  const file = save("idle.json", duel(block("logic.timer", "unwanted", { time: "1s" })));
  const result = gate("static", file);
  assert.deepEqual([result.status, result.ok], [2, true]);
  const place = ({ code, line, column }) => [code, line, column];
  assert.deepEqual(result.diagnostics.map(place), kiln("lint", file).diagnostics.map(place));
});

test("a finding points at the value, and its command shows the same thing", () => {
  const file = save("it's here.json", duel(block("map.spawns", "spawns", { points: [at(-5, 0), at(11.5, 0)] })));
  const [found] = findings(gate("coverage", file), "coverage");
  assert.deepEqual([found.code, found.block, found.path], ["deadly-spawn", "spawns", "/blocks/2/p/points/1"]);
  assert.match(read(file).toString().split("\n")[found.line], /11\.5m/);
  assert.ok(paste(`${found.command} --size 64x36 --record idle.sbr`).ok);
  assert.equal(succeeds("replay", "idle.sbr").ticks, found.tick);

  const unfair = gate("fairness", fault("fairness/unfair-spawn"));
  const [{ wins }] = Object.values(Object.values(stage(unfair, "fairness").metrics)[0]);
  assert.deepEqual(paste(findings(unfair, "fairness")[0].command).wins, wins);
});

test("blood that is guarded passes, by a wire, a formula or a variant", () => {
  const pool = (id, more) => block("shape", id, { kind: "circle", radius: "1m", depicts: "blood", ...more });
  const file = save("guarded.json", {
    ...duel(block("fx", "spurt", { kind: "sparks", at: at(0, 3), run: "game.gore != low", depicts: "blood" }),
      pool("faded", { opacity: { expr: "min(gore, 1)", else: "0%" } }), pool("slime", { fill: "#b3122a" })),
    variants: { gore: { low: { slime: { fill: "#40c020", depicts: [] } } } },
  });
  assert.deepEqual(gate("gore,rating", file).diagnostics, []);
});

test("a run of some stages does not claim the gate", () => {
  const { stdout } = spawnSync(program, ["gate", arena, "--only", "words", "--no-cache", "--text"], { cwd: scratch });
  assert.match(`${stdout}`, /Passed only a part of the full gate/);
});

test("the full gate looks with formulas off, and late in a round with players", { skip: !soaking }, () => {
  const cover = (id, opacity) =>
    block("shape", id, { kind: "box", at: at(0, 4), size: at(60, 40), fill: "#101018", layer: "top", opacity });
  const file = save("dark.json", duel(cover("off", { expr: "0% * alive", else: "100%" }),
    cover("late", { expr: "step(1, alive) * step(60s, time)", else: "0%" })));
  const blank = findings(kiln("gate", file, "--only", "look", "--no-cache"), "look")
    .filter(({ code }) => code === "blank-frame");
  assert.deepEqual(blank.map((found) => found.block), ["late", "off"]);
  assert.match(blank[0].command, /--idle/);
  assert.match(blank[1].command, /--formulas off/);
});

test("a document's flags are those that its blocks imply and those that it adds", () => {
  const file = save("flags.json", { ...duel(block("map.saw", "saw", { at: at(0, 6) })), content: ["text"] });
  const result = gate("rating", file);
  assert.deepEqual([result.ok, stage(result, "rating").metrics["test.map"].flags], [true, ["blood", "text"]]);
});

test("a library's words and flags count against the document that uses them", () => {
  const parts = [{ kind: "circle", radius: "1m" }];
  const rig = { doc: "rig", id: "test.gib", blocks: [block("rig", "gib", { parts, depicts: ["cuts", "horror"] })] };
  const thud = block("synth", "thud", { caption: "A thud", layers: [{ wave: "sine" }] });
  const phrases = [{ key: "thud/caption", source: "A thud", text: "Damn" }];
  const table = block("strings", "main", { language: "fr", translates: "test.thud", phrases });
  const files = [save("rig.json", rig), save("thud.json", { doc: "soundset", id: "test.thud", blocks: [thud] }),
    save("words.json", { doc: "strings", id: "test.words", blocks: [table] })];
  const { hash } = succeeds("pack", ...files, "-o", "library.sbp");
  const art = block("map.art", "art", { decor: [{ rig: "lib:test.gib", at: at(0, 0) }] });
  const sign = block("sound", "sign", { clip: "lib:test.thud", trigger: "game.time >= 2s" });
  const file = save("user.json", { ...duel(art, sign), uses: { lib: hash } });
  const result = gate("words,rating,gore", file, "library.sbp");
  assert.deepEqual(["words", "rating", "gore"].map((name) => findings(result, name).map((found) => found.block)),
    [["sign"], ["art"], ["art"]]);
});

const cache = join(scratch, "cache");
const folder = join(cache, "kiln/gate");
const env = { ...process.env, XDG_CACHE_HOME: cache };
const cheap = ["--fast", "--only", "assets,words", "--text"];

// How many checks came from the cache, and how many there were.
function reused(words, executable = program) {
  const { stdout } = spawnSync(executable, ["gate", ...words, ...cheap], { cwd: scratch, env, encoding: "utf8" });
  return /(\d+) of (\d+) checks/.exec(stdout).slice(1).map(Number);
}

test("the cache skips just the documents that have not changed, nor has what they use", () => {
  const rock = (radius) => block("rig", "rock", { parts: [{ kind: "circle", radius }] });
  const rig = (radius) => save("rig.json", { doc: "rig", id: "test.rock", blocks: [rock(radius)] });
  const art = block("map.art", "art", { decor: [{ rig: "test.rock", at: at(0, 0) }] });
  const files = [save("user.json", { ...duel(art), id: "test.user" }), rig("1m"), arena];
  assert.deepEqual(reused([...files, "-o", "first.json"]), [0, 6]);
  assert.deepEqual(reused([...files, "-o", "second.json"]), [6, 6]);
  assert.deepEqual(read("first.json"), read("second.json"));
  rig("2m");
  assert.deepEqual(reused(files), [2, 6]);
  assert.deepEqual(reused([...files, "--seed", "2"]), [0, 6]);
  assert.deepEqual(reused([...files, "--no-cache"]), [0, 6]);

  copyFileSync(program, join(scratch, "rebuilt"));
  assert.deepEqual(reused(files, join(scratch, "rebuilt")), [0, 6]);
});

test("an asset that is altered is noticed, though its document is the same", () => {
  copyFileSync("content/examples/clip/minimal.json", join(scratch, "clip.json"));
  assert.deepEqual([reused(["clip.json"]), reused(["clip.json"])], [[0, 3], [3, 3]]);
  save(`assets/${JSON.parse(read("clip.json")).blocks[0].p.file.hash}.ogg`, "OggS, but no more");
  assert.deepEqual(reused(["clip.json", "-o", "report.json"]), [0, 3]);
  assert.equal(findings(JSON.parse(read("report.json")), "assets")[0].code, "altered-asset");
});

test("the cache drops its own entries after a month, and nothing else", () => {
  rmSync(cache, { recursive: true, force: true });
  reused([arena]);
  writeFileSync(join(folder, "notes.txt"), "");
  const age = (days) => readdirSync(folder).forEach((name) =>
    utimesSync(join(folder, name), 0, Date.now() / 1000 - days * 86400));
  age(29);
  assert.deepEqual(reused([arena]), [2, 2]);
  age(31);
  assert.deepEqual([reused([arena]), readdirSync(folder).length], [[0, 2], 3]);
});

test("the cache survives damage, two gates at once, and having nowhere to live", async () => {
  const rude = [fault("words/refused-word.name"), "-o", "report.json"];
  const both = () => promisify(execFile)(program, ["gate", arena, ...cheap], { cwd: scratch, env });
  rmSync(cache, { recursive: true, force: true });
  await Promise.all([both(), both()]);
  assert.deepEqual([reused([arena]), readdirSync(folder).length], [[2, 2], 2]);

  reused(rude);
  const excuse = (text) => text.replace("error", "warning").replace("{", " {");
  for (const damage of [excuse, (text) => text.slice(0, 70), () => ""]) {
    for (const name of readdirSync(folder)) {
      writeFileSync(join(folder, name), damage(read(join(folder, name)).toString()));
    }
    assert.deepEqual(reused(rude), [0, 2]);
    assert.equal(refusedAt(JSON.parse(read("report.json"))), "words");
  }
  rmSync(cache, { recursive: true });
  mkdirSync(cache);
  writeFileSync(join(cache, "kiln"), "in the way");
  assert.deepEqual([reused([arena]), reused([arena])], [[0, 2], [0, 2]]);
});

test("the progress bar is drawn on a terminal, and nowhere else", () => {
  const command = `"${program}" gate ${arena} --only words --no-cache`;
  const options = { cwd: scratch, encoding: "utf8" };
  assert.equal(spawnSync("sh", ["-c", command], options).stderr, "");
  assert.match(spawnSync("script", ["-qc", command, "/dev/null"], options).stdout, /\[#+\.*\] +(99|100)% words/);
});
