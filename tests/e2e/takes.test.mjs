// A stretch of a replay as a take, and kiln export take.
import assert from "node:assert/strict";
import test from "node:test";
import { at, block, kiln, map, read, save, succeeds } from "./kiln.mjs";
import { assertBonesHold, assertNear, FLOOR, HAND, HEAD, HEEL, HIP, imported, NECK, played, refused }
  from "./takes.mjs";

// On a floor 3m up, player 1 comes from the right and punches player 0, who stands still by a wall, until they fall.
const ring = save("ring.json", map(block("map.solid", "ground", { at: at(0, 2), size: at(20, 1) }),
  block("map.solid", "wall", { at: at(-4, 3), size: at(1, 4) }),
  block("map.spawns", "spawns", { points: [at(-3, 3), at(1, 3)], every: "0s" })));
const punches = Array.from({ length: 60 }, (_, i) =>
  ({ at: `${120 + 14 * i}t`, player: 1, press: "attack", for: "4t" }));
const tape = save("tape.json", { tape: 1, players: 2,
  inputs: [{ at: "1s", player: 1, press: "left", for: "0.5s" }, ...punches] });
const record = (file, until) => succeeds("probe", ring, "--tape", tape, "--until", until, "--watch", "game.alive",
  "--record", file);
const [[knockOut]] = record("bout.sbr", "16s").signals["game.alive"].filter(([, alive]) => alive === 1);
const cue = (take, name) => take.cues.find((other) => other.name === name);

test("a replay gives the seconds round its knock-out, on the set's floor, with the killer on the left", () => {
  const take = played("bout.sbr");
  assert.deepEqual(take.joint, { killer: "player 1", victim: "player 0" });
  assert.deepEqual([take.chose.side, take.weapon, take.ticks], ["mirrored", "unarmed", 270]);
  assertNear(parseFloat(take.chose.stretch) * 60, knockOut - 180, 2, "the start");
  assertBonesHold(take.victim.frames);

  const { take: impact, kind } = cue(take, "impact");
  const [killer, victim] = [take.frames[impact], take.victim.frames[impact]];
  assert.deepEqual([impact, kind, take.facings[impact], victim[HIP][0]], [180, "blow", 1, 0]);
  assert.ok(killer[HIP][0] < 0 && killer[HIP][0] > -1500 && victim[HEAD][1] > 1200);
  assertNear(Math.min(...take.frames.map((frame) => frame[HEEL][1])), FLOOR, 15, "the killer's heel");
  assert.ok(cue(take, "down").take > impact && take.victim.frames.at(-1)[NECK][1] < 500);
  assert.ok([...take.frames, ...take.victim.frames].flat().every(([, y]) => y > 0));
});

test("--from and --to choose the stretch, and --killer and --victim the two players", () => {
  const take = played("bout.sbr", "--from", "0.5s", "--to", "1.5s", "--killer", "0", "--victim", "1");
  assert.deepEqual([take.frames.length, take.cues, take.chose.side], [61, [], undefined]);
  assertNear(take.frames[0][HIP][0], -4000, 100, "the spawns are 4m apart");
  assertNear(take.frames[60][HIP][0], take.frames[0][HIP][0], 30, "player 0 stands still");
  assert.ok(take.victim.frames[60][HIP][0] < -1000);
});

test("a victim falls though the replay or the stretch ends at the blow", () => {
  record("short.sbr", `${knockOut + 1}t`);
  assert.ok(played("short.sbr").victim.frames.at(-1)[NECK][1] < 500);
  const cut = played("bout.sbr", "--to", `${knockOut + 2}t`, "--as", "motion");
  assert.equal(cut.chose.fall, "keyed");
  assert.ok(cut.victim.frames[cue(cut, "down").take][NECK][1] < 500);
});

test("an armed bot's knock-out among four is for that weapon", () => {
  const armed = save("armed.json", map(block("map.spawns", "spawns", { points: [-6, -2, 2, 6].map((x) => at(x, 0)),
    start: ["builtin:weapon/sword"] })));
  succeeds("play", armed, "--bots", "4", "--rounds", "1", "--record", "four.sbr");
  const take = played("four.sbr");
  assert.deepEqual([take.weapon, cue(take, "impact").kind], ["sword", "slash"]);
  assert.deepEqual(take.skipped.map(({ layer, count }) => [layer, count]), [["players", 2]]);
  refused("four.sbr", /no knock-out to tell/, "--from", "0s", "--to", "5t");
});

test("a replay with nothing to take, and options that are not for one, are refused", () => {
  record("calm.sbr", "1s");
  refused("calm.sbr", /no such knock-out/);
  assert.equal(imported("calm.sbr", "--from", "0s").ticks, 60);
  refused("calm.sbr", /lasts 1.00s/, "--from", "5s");
  refused("calm.sbr", /--killer cannot be "2"/, "--killer", "2");
  refused("calm.sbr", /--up is for BVH/, "--up", "z");
  refused(save("cut.sbr", read("bout.sbr").subarray(0, 200)), /replay/);
});

const standing = (x) => ({ at: "start", pose: "builtin:pose/stand", x });
const film = save("film.json", { doc: "film", id: "test.film", blocks: [
  block("film.cast", "cast", { classes: ["unarmed", "blade"] }),
  block("film.take", "take", { length: "1s", cues: [{ kind: "blow", name: "impact", at: "30t", wound: "head" }],
    killer: [{ ...standing("-2m"), aim: "30deg" }], grips: [{ classes: "blade", killer: [standing("-1m")] }],
    victim: [standing("0m")],
    levels: [{ gore: "low", victim: [standing("0.5m"), { ...standing("0m"), at: "end" }] }] }),
  block("clock", "clock", { stops: { at: "impact", for: "10t" } }),
  block("camera", "camera", { shots: [{ at: "start", width: "6m" },
    { at: "impact", on: "victim.head", width: "2m", roll: "10deg" }] }),
] });

test("export take gives both bodies for each tick of the take, and the clock and camera for each of the screen", () => {
  const take = succeeds("export", "take", film, "--weapon", "unarmed");
  assert.deepEqual([take.joints.length, take.joints[HAND], take.frames.length], [13, "front-hand", 61]);
  assertNear(take.frames[0][HIP][0], -2000, 50, "the killer");
  assert.deepEqual([take.aims[0], take.facings[0], take.victim.facings[0]], [30, 1, -1]);
  assert.deepEqual([take.clock.length, take.clock[29], take.clock[39], take.clock[41]], [71, 29, 30, 31]);
  assert.deepEqual(take.cues, [{ name: "impact", kind: "blow", take: 30, screen: 30, target: "victim", wound: "head" }]);
  assert.deepEqual([take.camera.length, take.camera[29].width, take.camera[30].width], [70, 6000, 2000]);
  assert.equal(take.camera[30].roll, 10);
  take.camera[50].centre.forEach((value, axis) => assertNear(value, take.victim.frames[40][HEAD][axis], 2));
});

test("--weapon and --gore choose among a take's tracks, and a map has no take", () => {
  const take = succeeds("export", "take", film, "--weapon", "sword", "--gore", "low");
  assertNear(take.frames[0][HIP][0], -1000, 50, "the killer with a blade");
  assertNear(take.victim.frames[0][HIP][0], 500, 50, "the victim at low gore");
  assert.equal(kiln("export", "take", film, "--weapon", "pistol").status, 3);
  assert.equal(kiln("export", "take", ring).diagnostics[0].code, "no-take");
});
