// --record and kiln replay.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import test from "node:test";
import { at, block, kiln, map, read, save, scratch, succeeds } from "./kiln.mjs";

const arena = save("arena.json", { ...map(block("map.spikes", "trap", { at: at(2, 0) })), variants: { mirror: true } });
const tape = save("tape.json", { tape: 1, inputs: [{ f: 0, press: "right", for: "30t" }, { f: 12, press: "jump" }] });
const small = ["--size", "320x180"];
const codes = ({ status, diagnostics }) => [status, ...diagnostics.map(({ code }) => code)];

function picture(...words) {
  succeeds(...words, ...small, "-o", "still.png");
  return read("still.png");
}

function record(name, ...words) {
  succeeds("probe", ...words, "--record", name);
  return read(name);
}

// Adds the 64-bit FNV-1a checksum that docs/formats.md describes.
function seal(body) {
  const mix = (sum, byte) => BigInt.asUintN(64, (sum ^ BigInt(byte)) * 0x100000001b3n);
  const hash = body.reduce(mix, 0xcbf29ce484222325n);
  const checksum = Buffer.alloc(8);
  checksum.writeBigUInt64LE(hash);
  return Buffer.concat([body, checksum]);
}

const fight = record("fight.sbr", arena, "--bots", "2", "--until", "2s");

// The magic and the format take five bytes, and then come two texts.
const versionsAt = 7 + fight[5] + fight[6 + fight[5]];
const legsAt = versionsAt + 2;

function altered(offset, change) {
  const body = Buffer.from(fight.subarray(0, -8));
  body[offset] += change;
  return save("altered.sbr", seal(body));
}

test("every map template's golden replay plays as it was recorded", () => {
  for (const { name } of succeeds("new", "--list").templates.filter(({ kind }) => kind === "map")) {
    const golden = resolve(`tests/e2e/replays/${name}.sbr`);
    if (process.env.KILN_GOLDEN) {
      record(golden, resolve(`content/templates/map/${name}.json`), "--bots", "4", "--until", "20s");
    }
    assert.equal(succeeds("replay", golden).ticks, 1200);
  }
});

test("preview and probe play the same match from a tape, and its replay shows the same picture", () => {
  const match = [arena, "--tape", tape, "--bots", "2", "--seed", "9", "--mirror", "--pace", "chaos"];
  const look = ["--at", "100t", "--gore", "low", "--cam", "fit"];
  const seen = picture("preview", ...match, ...look, "--record", "shown.sbr");
  assert.deepEqual(read("shown.sbr"), record("probed.sbr", ...match, "--until", "100t"));
  assert.deepEqual(picture("replay", "shown.sbr", ...look), seen);
  assert.notDeepEqual(picture("replay", "shown.sbr", "--at", "99t", ...look.slice(2)), seen);

  const { ticks, rounds, players, legs } = succeeds("replay", "shown.sbr");
  assert.deepEqual([ticks, rounds, players, legs], [100, 0, 3, [{ id: "test.map", ticks: 100 }]]);
});

test("whoever watches chooses the look, and it changes no hash", () => {
  const spot = block("shape", "spot", { kind: "circle", at: at(3, 3), radius: "1m", fill: "#f00" });
  record("spot.sbr", save("spot.json", { ...map(spot), variants: { gore: { low: { spot: { fill: "#0f0" } } } } }));
  assert.notDeepEqual(picture("replay", "spot.sbr"), picture("replay", "spot.sbr", "--gore", "low"));
  const { hash } = succeeds("replay", "fight.sbr", "--gore", "extreme", "--tier", "low", ...small, "-o", "still.png");
  assert.equal(hash, succeeds("replay", "fight.sbr").hash);
});

test("a replay holds its libraries", () => {
  const { hash } = succeeds("pack", resolve("content/templates/rig/basic.json"), "-o", "rig.sbp");
  const shown = block("shape", "art", { kind: "rig", rig: "art:template.rig.basic", at: at(0, 1) });
  const user = save("user.json", { ...map(shown), uses: { art: hash } });
  const seen = picture("preview", user, "rig.sbp", "--record", "user.sbr");
  assert.deepEqual(picture("replay", "user.sbr"), seen);
});

test("a replay holds a film that is rehearsed, with its weapon and its side, through several rounds", () => {
  const take = block("film.take", "take", { like: "builtin:take/gunshot" });
  const film = save("film.json", { doc: "film", id: "test.film", blocks: [take] });
  const look = ["--at", "70t", "--gore", "extreme"];
  const seen = picture("preview", film, "--arena", arena, "--weapon", "rifle", "--mirror", ...look,
    "--record", "film.sbr");
  assert.deepEqual(picture("replay", "film.sbr", ...look), seen);

  // The uppercut lasts 2.6 s, and the winner then has 2.5 s.
  take.p.like = "builtin:take/uppercut";
  picture("preview", save(film, { doc: "film", id: "test.film", blocks: [take] }), "--at", "6s",
    "--record", "film.sbr");
  const { rounds, films } = succeeds("replay", "film.sbr");
  assert.deepEqual([rounds, films], [2, 2]);
});

test("rendering follows a replay from one leg's pack to the next", () => {
  const spot = block("shape", "spot", { kind: "circle", at: at(0, 3), radius: "2m", fill: "#f00" });
  const maps = [save("bare.json", map()), save("spotted.json", map(spot))];
  const [first, second] = maps.map((file) => record("leg.sbr", file, "--until", "30t").subarray(legsAt + 1, -8));
  second[1] = 1; // Its pack is the second on the shelf.
  save("legs.sbr", seal(Buffer.concat([fight.subarray(0, legsAt), Buffer.from([2]), first, second])));
  const still = ["--cam", "fit", "--bots", "0", "--at", "30t"];
  assert.deepEqual(picture("replay", "legs.sbr", "--cam", "fit", "--at", "30t"), picture("preview", maps[0], ...still));
  assert.deepEqual(picture("replay", "legs.sbr", "--cam", "fit", "--at", "60t"), picture("preview", maps[1], ...still));
  const { sound } = succeeds("replay", "legs.sbr", "-o", "legs.wav");
  assert.ok(sound.length === 1 && sound.peak > -40);
});

test("a video has a frame for each tick of the replay", () => {
  succeeds("preview", arena, "--video", "--until", "20t", ...small, "-o", "a.mp4", "--record", "video.sbr");
  assert.equal(succeeds("replay", "video.sbr", "--video", ...small, "-o", "b.mp4").ticks, 20);
  const { stdout } = spawnSync("ffprobe", ["-v", "error", "-select_streams", "v", "-show_entries", "stream=nb_frames",
    "-of", "csv=p=0", join(scratch, "b.mp4")], { encoding: "utf8" });
  assert.equal(Number(stdout), 20);
});

test("play saves the round that is asked for", () => {
  const saved = ["0", "1", "2"].map((round) => {
    const { ticks } = succeeds("play", arena, "--rounds", "3", "--round", round, "--record", "round.sbr");
    return { all: ticks, ...succeeds("replay", "round.sbr") };
  });
  assert.deepEqual(saved.map(({ rounds }) => rounds), [1, 1, 1]);
  assert.equal(saved.reduce((sum, { ticks }) => sum + ticks, 0), saved[0].all);
});

test("another simulation, a later format and another game are each named", () => {
  const cases = [[versionsAt + 1, "other-sim", /ENGINE_SIM 2, and this is ENGINE_SIM 1/], [4, "too-new", /format 2/],
    [6, "other-game", /of Crawl, not of Brawl/]];
  for (const [offset, code, message] of cases) {
    const result = kiln("replay", altered(offset, 1));
    assert.deepEqual(codes(result), [1, code]);
    assert.match(result.diagnostics[0].message, message);
  }
  assert.deepEqual(codes(kiln("replay", arena)), [1, "not-a-replay"]);
});

test("a mismatch names its tick, and leaves no picture", () => {
  // A longer recording of the same match has the same first checks, which is how to find them.
  const longer = record("longer.sbr", arena, "--bots", "2", "--until", "121t");
  const checksAt = fight.findIndex((byte, index) => byte !== longer[index]) + 1;
  const result = kiln("replay", altered(checksAt + 49, 1));
  assert.deepEqual([...codes(result), result.mismatch], [1, "mismatch", { tick: 50, leg: 0 }]);
  assert.deepEqual(codes(kiln("replay", "altered.sbr", "--at", "60t", "-o", "late.png")), [1, "mismatch"]);
  assert.deepEqual(codes(kiln("replay", "altered.sbr", "--video", ...small, "-o", "late.mp4")), [1, "mismatch"]);
  assert.ok(!existsSync(join(scratch, "late.png")) && !existsSync(join(scratch, "late.mp4")));
});

test("a damaged replay is only read by replay, and set aside by --record", () => {
  for (const [size, aside] of [[100, "hurt.sbr.damaged"], [200, "hurt.sbr.damaged-2"]]) {
    save("hurt.sbr", fight.subarray(0, size));
    assert.deepEqual(codes(kiln("replay", "hurt.sbr")), [1, "bad-replay"]);
    assert.equal(read("hurt.sbr").length, size);
    assert.deepEqual(codes(kiln("probe", arena, "--record", "hurt.sbr")), [2, "set-aside"]);
    assert.deepEqual(read(aside), fight.subarray(0, size));
    succeeds("replay", "hurt.sbr");
  }
  assert.equal(read("hurt.sbr.damaged").length, 100);
});

test("options that cannot be met are refused", () => {
  const refused = [["replay", "fight.sbr", "--at", "1s"], ["replay", "fight.sbr", "--at", "121t", "-o", "x.png"],
    ["probe", arena, "--record", arena], ["play", arena, "--round", "1"],
    ["play", arena, "--rounds", "2", "--round", "2", "--record", "x.sbr"]];
  for (const words of refused) {
    assert.deepEqual(codes(kiln(...words)), [3, "usage"], words.join(" "));
  }
});
