import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import test from "node:test";
import { setTimeout } from "node:timers/promises";
import { at, block, kiln, map, program, read, run, save, scratch, succeeds } from "./kiln.mjs";

const arena = resolve("content/templates/map/follow.json");
const sizeOf = (file) => [read(file).readUInt32BE(16), read(file).readUInt32BE(20)];
const text = (...words) => spawnSync(program, words, { cwd: scratch, encoding: "utf8" }).stdout;
const reversed = (value) => Array.isArray(value) ? value.map(reversed) : typeof value !== "object" ? value
  : Object.fromEntries(Object.entries(value).reverse().map(([key, child]) => [key, reversed(child)]));

test("help lists each command at the start of a line, and each has its own", () => {
  const help = text("--help");
  for (const command of ["new", "schema", "docs", "validate", "fmt", "compile", "import tiled", "export geometry",
    "import motion", "import svg", "export take", "preview", "play", "pack"]) {
    assert.match(help, new RegExp(`^${command} `, "m"));
    assert.match(text(...command.split(" "), "--help"), new RegExp(`^kiln ${command} `));
  }
});

test("a wrong call is exit code 3, with what was meant", () => {
  for (const [words, hint] of [
    [["prevew"], /"preview"/], [["import"], /"import tiled"/], [["play", arena, "--bot", "2"], /"--bots"/],
    [["play", arena, "--bots", "9"], /2 to 8/], [["play", arena, "--mode", "team"], /"teams"/],
    [["play", arena, "--seed", "-1"], /whole number/], [["pack", arena], /--help/], [["docs", "solid"], /"map.solid"/],
    [["pack", arena, "-o", "other.json"], /\.sbp/], [["new", "map", "a", "--template", "basci", "-o", "a"], /"basic"/],
    [["preview", arena, "-o", "a.png", "--size", "9000x10"], /8192/], [["preview", arena, "-o", "d/"], /a file/],
    [["preview", arena, "-o", "a.png", "--at", "2"], /unit/],
    [["preview", arena, "-o", "a.mp4", "--video", "--until", "601s"], /600s/],
  ]) {
    const result = kiln(...words);
    assert.deepEqual([result.status, result.ok], [3, false], words.join(" "));
    assert.match(result.diagnostics[0].hint, hint);
  }
});

test("a person gets the source line with a caret", () => {
  save("typo.json", '{"doc": "rgi", "id": "a", "blocks": []}');
  assert.equal(text("validate", "typo.json", "--text"), `typo.json:1:9: error: there is no kind of document "rgi"
     1 | {"doc": "rgi", "id": "a", "blocks": []}
       |         ^
  Did you mean "rig"?
`);
});

test("every template makes a valid document, and none replaces a file unasked", () => {
  for (const { kind, name } of succeeds("new", "--list").templates) {
    const file = `ünï cödé/${kind} ${name}.json`;
    succeeds("new", kind, "my.thing", "--template", name, "-o", file);
    assert.equal(succeeds("compile", file).documents[0].id, "my.thing");
    assert.equal(kiln("new", kind, "other", "-o", file).status, 3);
    assert.match(read(file).toString(), /my\.thing/);
    succeeds("new", kind, "other", "-o", file, "--force");
  }
});

test("the same content gives the same pack, however and wherever it is saved", () => {
  const colors = { doc: "palette", id: "a.colors",
    blocks: [block("palette", "main", { slots: { b: "#fff", a: "#000" } })] };
  const first = { ...map(block("map.art", "art", { palette: "a.colors" })), name: "闘技場 ملعب" };
  const second = reversed({ ...first, rev: 1, studio: { notes: "Ignored." }, $schema: "map.json" });
  second.blocks[1].p = { size: ["2000 cm", "1000mm"], at: at(0, -1), kind: "box", ice: false };

  const { hash } = succeeds("pack", save("a.json", first), save("colors.json", colors), "-o", "a.sbp");
  save("else/where/b.json", `\ufeff${JSON.stringify(second, null, "\t").replaceAll("\n", "\r\n")}`);
  save("else/where/c.json", reversed(colors));
  run(["pack", "c.json", "b.json", "-o", "../b.sbp"], { cwd: join(scratch, "else/where") });
  assert.deepEqual(read("else/b.sbp"), read("a.sbp"));
  assert.equal(hash, createHash("sha256").update(read("a.sbp")).digest("hex"));
});

test("fmt keeps the meaning and the notes, and then has nothing to do", () => {
  const document = { ...JSON.parse(read(arena)), studio: { zoom: 0.1 + 0.2, far: 1.7976931348623157e308 } };
  save("messy.json", reversed(document));
  assert.equal(kiln("fmt", "--check", "messy.json").status, 1);
  assert.deepEqual(succeeds("fmt", "messy.json").files, ["messy.json"]);
  assert.deepEqual(JSON.parse(read("messy.json")), document);
  assert.deepEqual(Object.keys(JSON.parse(read("messy.json")).blocks[0]), ["b", "id", "p"]);
  succeeds("fmt", "--check", "messy.json");
});

test("a rig's shapes are counted for every use", () => {
  const dots = block("rig", "dots", { parts: Array(10).fill({ kind: "circle", radius: "1m" }) });
  const use = (id) => block("shape", id, { kind: "rig", rig: "dots" });
  const shapes = (...blocks) => succeeds("compile", save("cost.json", map(...blocks))).documents[0].cost.shapes;
  assert.equal(shapes(dots, use("a"), use("b")) - shapes(dots), 2 * (10 + 1));
});

test("a damaged pack is refused whole, and nothing is written", () => {
  succeeds("pack", arena, "-o", "whole.sbp");
  const whole = read("whole.sbp");
  const flipped = (offset) => Buffer.from(whole.map((byte, i) => (i === offset ? byte ^ 1 : byte)));
  for (const bytes of [whole.subarray(0, 2), whole.subarray(0, -1), flipped(0), flipped(200), Buffer.alloc(0)]) {
    for (const words of [["validate"], ["play"], ["preview", "-o", "never.png"]]) {
      const result = kiln(...words, save("bad.sbp", bytes));
      assert.deepEqual([result.status, result.diagnostics[0].code], [1, "bad-pack"]);
    }
  }
  assert.ok(!existsSync(join(scratch, "never.png")));
});

test("play depends on the seed, and not on threads or on being packed", () => {
  succeeds("pack", arena, "-o", "arena.sbp");
  const play = (file, ...words) => succeeds("play", file, "--rounds", "12", ...words);
  const report = play(arena, "--threads", "1");
  assert.deepEqual(play("arena.sbp", "--threads", "3"), report);
  assert.notEqual(play(arena, "--seed", "2").hash, report.hash);

  const sum = (numbers) => numbers.reduce((a, b) => a + b);
  assert.equal(sum(report.wins) + report.draws + report.timeouts, 12);
  assert.equal(sum(Object.values(report.deaths)), 3 * 12 + report.draws);
  const teams = play(arena, "--mode", "teams");
  assert.equal(sum(teams.wins), 2 * (12 - teams.draws - teams.timeouts));
});

test("play names the first round that timed out", () => {
  const apart = map(block("map.solid", "wall", { at: at(0, 0), size: at(1, 12) }),
    block("map.spawns", "spawns", { points: [at(-5, 0), at(5, 0)], every: "0s" }));
  const report = succeeds("play", save("apart.json", apart), "--bots", "2", "--rounds", "3");
  assert.deepEqual([report.timeouts, report.firstTimeout], [3, 0]);
  assert.equal(succeeds("play", arena, "--rounds", "2").firstTimeout, undefined);
});

test("a still is the same bytes for the same seed, alone or on a sheet", () => {
  succeeds("pack", arena, "-o", "arena.sbp");
  succeeds("preview", arena, "--at", "3s", "-o", "one.png");
  const { files } = succeeds("preview", "arena.sbp", "--at", "3s,60t", "-o", "sheet.png");
  assert.deepEqual(files, ["sheet.png", "sheet-00060t.png", "sheet-00180t.png"]);
  assert.deepEqual(read("sheet-00180t.png"), read("one.png"));
  assert.deepEqual(sizeOf("one.png"), [1280, 720]);
  const every = succeeds("preview", arena, "--every", "1s", "--until", "3s", "--size", "99x77", "-o", "e.png");
  assert.equal(every.files.length, 5);
  assert.deepEqual(sizeOf("e.png"), [99, 77]);
});

test("each of preview's options changes the picture", () => {
  const variants = [[], ["--seed", "2"], ["--bots", "0"], ["--mode", "teams"], ["--cam", "fit"], ["--no-hud"],
    ["--round", "1"],
    ["--tier", "low"], ...["grid", "colliders", "nav", "ids"].map((name) => ["--overlay", name])];
  const pictures = variants.map((words) => {
    succeeds("preview", arena, "--at", "4s", "--size", "320x180", "-o", "v.png", ...words);
    return read("v.png").toString("base64");
  });
  assert.equal(new Set(pictures).size, variants.length);
});

test("a video has a frame for each tick, whatever its name", () => {
  const file = "-odd: name.mp4";
  succeeds("preview", arena, "--video", "--until", "0.5s", "--size", "161x91", `--output=${file}`);
  const probe = ["-v", "error", "-select_streams", "v", "-show_entries", "stream=codec_name,width,height,nb_frames",
    "-of", "csv=p=0"];
  assert.equal(execFileSync("ffprobe", [...probe, join(scratch, file)]).toString().trim(), "h264,162,92,30");
});

test("with no ffmpeg, or on an interrupt, a video leaves no file", async () => {
  const words = ["preview", arena, "--video", "--until", "600s", "-o", "film/a.mp4"];
  assert.equal(run(words, { env: { PATH: "" } }).diagnostics[0].code, "no-ffmpeg");
  const files = () => readdirSync(join(scratch, "film"));
  assert.deepEqual(files(), []);

  const filming = spawn(program, words, { cwd: scratch, stdio: "ignore" });
  while (files().length === 0) {
    await setTimeout(5);
  }
  await setTimeout(200);
  filming.kill("SIGINT");
  await once(filming, "exit");
  await setTimeout(1000);
  assert.deepEqual(files(), []);
});

test("a full disk is a failure, and not a success", () => {
  const result = kiln("pack", arena, "-o", "/dev/full");
  assert.deepEqual([result.status, result.diagnostics[0].code], [3, "unwritable"]);
});

test("export geometry gives exact millimetres, with movers where they are", () => {
  const { solids, spawns, elements } = succeeds("export", "geometry", "--at", "4s", save("g.json", map(
    block("map.solid", "steps", { kind: "stairs", at: at(998, 0), size: at(2, 1), steps: 2, rises: "left" }),
    block("map.solid", "turned", { at: at(0, 2), size: at(2, 1), angle: "90deg" }),
    block("map.traverse", "lift", { kind: "lift", width: "2m", stops: [at(0, 1), at(3, 5.001)] }),
    block("map.traverse", "ladder", { kind: "ladder", at: at(1, 0), height: "4m" }))));
  assert.deepEqual(solids.map(({ id, oneWay, points }) => [id, oneWay, points.join(" ")]), [
    ["ground", false, "-10000,-1000 10000,-1000 10000,0 -10000,0"],
    ["steps", false, "999000,0 999000,500 998000,500 998000,1000 997000,1000 997000,0"],
    ["turned", false, "0,1000 0,3000 -1000,3000 -1000,1000"],
    ["lift", true, "2000,4751 4000,4751 4000,5001 2000,5001"],
  ]);
  assert.deepEqual(spawns, [[-5000, 0], [5000, 0]]);
  assert.deepEqual(elements, [{ id: "ladder", kind: "ladder", min: [600, 0], max: [1400, 4000] }]);
});

test("odd but valid maps play and draw, and a hopelessly dense one is refused", () => {
  const far = map(block("map.frame", "frame", { at: at(985, 985) }),
    block("map.solid", "ground", { kind: "floor", top: at(985, 988), width: "20m" }),
    block("map.spawns", "spawns", { points: [at(980, 988), at(990, 987)] }));
  const empty = { ...map(), blocks: map().blocks.filter(({ id }) => id !== "ground") };
  for (const document of [far, empty]) {
    assert.equal(succeeds("play", save("odd.json", document), "--bots", "8", "--rounds", "3").timeouts, 0);
    succeeds("preview", "odd.json", "--size", "320x180", "-o", "odd.png");
  }
  const dense = map(...Array.from({ length: 600 }, (_, i) =>
    block("map.solid", `s${i}`, { at: at(0, 0), size: at(1, 1) })));
  assert.match(kiln("play", save("dense.json", dense)).diagnostics[0].message, /limit of 2,048/);
});
