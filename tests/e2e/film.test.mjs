// play, lint, explain, diff, verify and docs, given a film.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import test from "node:test";
import { cast, film, fit, homeless, pose, take } from "./films.mjs";
import { at, block, filesUnder, kiln, map, save, succeeds } from "./kiln.mjs";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const codes = ({ diagnostics }) => diagnostics.map(({ code }) => code);
const places = ({ diagnostics }) => diagnostics.map(({ code, path }) => `${code} ${path}`);

const unarmed = cast({ classes: "unarmed" });

// Walled, level and empty, so there is room wherever a fighter falls.
const hall = save("hall.json", map(
  block("map.solid", "ground", { at: at(0, -1), size: at(40, 1) }),
  block("map.solid", "west", { at: at(-9, 5), size: at(1, 12) }),
  block("map.solid", "east", { at: at(9, 5), size: at(1, 12) })));
const play = (document, ...words) =>
  kiln("play", save("played.json", document), "--arena", hall, "--bots", "2", "--rounds", "6", ...words);

test("play counts every kill as a showing or a refusal, in each stock arena", () => {
  const result = succeeds("play", save("fists.json", film(unarmed)), "--rounds", "1", "--bots", "2");
  assert.deepEqual(result.arenas.map(({ name }) => name), succeeds("docs", "game").films.arenas);
  for (const { kills, played, refusals, rounds } of [...result.arenas, result]) {
    assert.equal(played + sum(Object.values(refusals)), kills);
    assert.ok(kills <= rounds);
  }
  assert.equal(result.rounds, result.arenas.length);
  assert.equal(result.kills, sum(result.arenas.map(({ kills }) => kills)));
});

test("a film's rounds are played by the rules that are asked for", () => {
  const hash = (pace) =>
    succeeds("play", save("plain.json", film()), "--arena", "hazard", "--rounds", "1", "--pace", pace).hash;
  assert.notEqual(hash("calm"), hash("chaos"));
});

test("a film for any weapon follows each kill on open ground, as does a skin's, whatever the threads", () => {
  const plain = play(film(), "--threads", "1");
  assert.ok(plain.kills > 0);
  assert.deepEqual([plain.played, plain.inRealm, plain.hints, plain.arenas[0].rehearsal], [plain.kills, 0, [], "fits"]);
  assert.deepEqual(play(film(), "--threads", "3"), plain);
  assert.notEqual(play(film(), "--seed", "2").hash, plain.hash);
  assert.equal(play(film(cast({ slot: "skin" }))).played, plain.kills);
});

test("a film that needs what is not there is refused with a hint, unless it has a realm", () => {
  const refused = play(film(homeless));
  assert.deepEqual([refused.played, refused.refusals], [0, { surface: refused.kills }]);
  assert.deepEqual([refused.arenas[0].rehearsal, refused.arenas[0].commonest], ["surface", "surface"]);
  assert.match(refused.hints[0].hint, /"near"/);
  assert.deepEqual([codes(refused), refused.status], [["no-fit"], 2]);

  const realm = play(film(fit({ ...homeless.p, lastResort: "realm" })));
  assert.deepEqual([realm.played, realm.inRealm, realm.arenas[0].rehearsal], [realm.kills, realm.kills, "realm"]);
});

test("a mythic that is not drawn is tried all the same", () => {
  const mythic = cast({ slot: "mythic", weight: 1, rarity: "legendary" });
  const roomy = play(film(mythic));
  assert.deepEqual([roomy.refusals, roomy.ifDrawn.played], [{ odds: roomy.kills }, roomy.kills]);
  assert.deepEqual(play(film(mythic, homeless)).ifDrawn.refusals, { surface: roomy.kills });
});

test("play refuses options that do not suit what it is given", () => {
  const file = save("plain.json", film());
  for (const [words, message] of [
    [[file, "--heatmap", "heat.png"], /--heatmap does nothing for a film/],
    [[file, "--record", "round.sbr"], /--record does nothing for a film/],
    [[file, "--arena", "bakyard"], /bakyard/],
    [[file, "--arena", hall, "--mirror"], /cannot be mirrored/],
    [[file, "--mirror"], /--mirror needs --arena/],
    [[hall, "--arena", "backyard"], /--arena is for a film/],
  ]) {
    const result = kiln("play", ...words);
    assert.equal(result.status, 3, words.join(" "));
    assert.match(result.diagnostics[0].message, message);
  }
});

test("no film template has any lint", () => {
  filesUnder("content/templates/film", /\.json$/).forEach((file) => succeeds("lint", resolve(file)));
});

const blow = (when) => [{ kind: "blow", name: "impact", at: when }];
const grade = (from, until) => block("grade", "tint", { preset: "cinema", from, until });
const freeze = block("clock", "clock", { stops: { at: "impact", for: "2s" } });
const shot = take({ cues: [{ kind: "shot", name: "impact", at: "1s" }] });
const floating = take({ victim: [pose("start", "dazed"), pose("end", "flung", { lift: "1m" })] });
const sword = take({
  grips: [{ classes: "blade", killer: [pose("start", "raise", { x: "-1m" }), pose("end", "slash")] }],
});

// What is warned of, a film that has the fault, and one like it that does not.
for (const [expected, faulty, sound] of [
  ["no-impact /blocks/0/p/cues", [take({ cues: [{ name: "zap", at: "1s" }] })],
    [take({ cues: [{ name: "impact", at: "1s" }] })]],
  ["no-wind-up /blocks/0/p/cues", [take({ cues: blow("17t") })], [take({ cues: blow("18t") })]],
  ["no-aftermath /blocks/0/p/length", [take({ cues: blow("91t") })], [take({ cues: blow("90t") })]],
  ["dead-air /blocks/0/p/length", [take(), freeze], [take(), freeze, grade("impact", "impact+1t")]],
  ["dead-air /blocks/0", [freeze],
    [block("cam.freeze", "freeze", { time: "impact", for: "2s", keys: [{ zoom: "170%" }] })]],
  ["too-late /blocks/1/p/from", [take(), grade("end-1t")], [take(), grade("end-0.5s")]],
  ["empty-window /blocks/1/p/until",
    [take(), grade("1t", "2t"), block("clock", "clock", { speeds: [{ at: "start", speed: "200%" }] })],
    [take(), grade("1t", "2t")]],
  ["miscast /blocks/0/p/cues", [shot], [shot, cast({ classes: "compact" })]],
  ["miscast /blocks/1/p/classes", [shot, unarmed],
    [shot, unarmed,
      block("film.weaponprop", "gun", { kind: "wielded", whose: "killer", weapon: "builtin:weapon/smg" })]],
  ["miscast /blocks/1/p/classes", [shot, cast({ classes: ["compact", "unarmed"] })],
    [shot, unarmed, block("film.weaponprop", "away", { kind: "hidden", whose: "killer" })]],
  ["too-late /blocks/1/p/time", [take(), block("fx.speed", "lines", { time: "end" })],
    [take(), block("fx.transition", "iris", { time: "end", way: "out" })]],
  ["left-hanging /blocks/0/p/victim", [floating], [floating, block("film.handoff", "end", { victim: "ragdoll" })]],
  ["unused /blocks/0/p/grips/0/classes", [sword, unarmed], [sword]],
  ["unused /blocks/1", [take(), block("logic.not", "idle", { in: "game.alive > 1" })], [take()]],
]) {
  test(`lint warns of ${expected}`, () => {
    const result = kiln("lint", save("linted.json", film(...faulty)));
    assert.deepEqual([places(result), result.status], [[expected], 2]);
    assert.ok(result.diagnostics[0].hint);
    succeeds("lint", save("linted.json", film(...sound)));
  });
}

test("lint warns of a rule of a film that can never fire", () => {
  const ruled = (when) => save("ruled.json",
    { ...film(block("text", "pow", { text: "POW!" })), timeline: [{ at: "impact", when, do: "pow.show" }] });
  assert.ok(places(kiln("lint", ruled("game.alive > 99"))).includes("never-fires /timeline/0/when"));
  succeeds("lint", ruled("game.alive > 0"));
});

test("lint holds a film to the low tier's shapes", () => {
  const parts = Array.from({ length: 50 }, () => ({ kind: "circle", radius: "0.1m", fill: "#808080" }));
  const crowd = Array.from({ length: 80 }, (_, i) => block("shape", `dots${i}`, { kind: "rig", rig: "dots" }));
  const { diagnostics } = kiln("lint", save("crowded.json", film(block("rig", "dots", { parts }), ...crowd)));
  assert.match(diagnostics.find(({ code }) => code === "near-limit").message, /low tier/);
});

test("explain says who a film is for, and puts its moments in order of screen time", () => {
  const result = succeeds("explain", save("explained.json", {
    ...film(
      cast({ classes: "long" }),
      block("film.cut", "chop", { part: "head", time: "down" }),
      block("text", "pow", { text: "POW!" }),
      block("camera", "camera", { shots: [{ at: "coil", width: "3m" }] }),
      block("clock", "clock", { stops: { at: "impact", for: "30t" } })),
    timeline: [{ at: "impact+1t", do: "pow.show" }],
  }));
  assert.match(result.summary, /round-end film for kills with the rifle or the shotgun.*2\.60s.*3\.10s on the screen/);
  assert.deepEqual([result.film.weapons, result.film.take, result.film.screen], [["rifle", "shotgun"], 156, 186]);
  assert.deepEqual(result.timeline.map(({ tick, take }) => [tick, take]),
    [[42, 42], [42, 42], [60, 60], [60, 60], [91, 61], [129, 99], [129, 99], [186, 156]]);
  [/"coil"/, /camera.*3m wide/, /blow lands on the victim's head/, /clock stops/, /show pow/, /hits the floor/,
    /takes off the head/, /ends/].forEach((words, index) => assert.match(result.timeline[index].text, words));
});

test("diff pictures two films at the same cues, however they are paced", () => {
  const still = block("camera", "camera", { shots: [{ at: "start", on: "victim.hip", width: "6m", locked: true }] });
  const old = save("old.json", film(still));
  const slow = save("slow.json", film(still, block("clock", "clock", { stops: { at: "10t", for: "20t" } })));
  const { frames, arena } = succeeds("diff", slow, "--against", old, "-o", "diff.png", "--arena", hall);
  assert.equal(arena, hall);
  assert.deepEqual(frames.map(({ moment, oldTick, tick }) => [moment, oldTick, tick]),
    [["opening", 22, 32], ["coil", 45, 65], ["impact", 63, 83], ["down", 102, 122], ["end", 155, 175]]);

  const timed = succeeds("diff", slow, "--against", old, "-o", "diff.png", "--at", "5t,1s");
  assert.deepEqual(timed.frames.map(({ tick, pixels }) => [tick, pixels > 0]), [[5, false], [60, true]]);
  assert.match(kiln("diff", slow, "--against", hall, "-o", "diff.png").diagnostics[0].message, /map .* a film/);
});

test("a film climbs verify's ladder, and one that has stopped fitting is a regression", () => {
  const short = take({ length: "1s", cues: blow("20t") });
  save("before/film.json", film(short));
  save("restyled/film.json", film(short, grade("start")));
  save("broken/film.json", film(short, homeless));
  const restyled = succeeds("verify", "restyled", "--against", "before");
  assert.deepEqual(restyled.rungs.map(({ status }) => status), ["green", "green", "empty", "green"]);
  assert.deepEqual([restyled.restyle.proved, restyled.restyle.maps], [true, ["test.film"]]);
  assert.match(restyled.headline, /1 film/);

  const broken = kiln("verify", "broken", "--against", "before");
  assert.deepEqual([codes(broken), broken.regressions.map(({ rung }) => rung)], [["no-fit"], ["boot"]]);
});

test("a shared group of film blocks is checked as a part of a film", () => {
  const shared = (group) => kiln("validate", save("shared.json", {
    doc: "logic", id: "test.shared", groups: { flair: group, outer: { blocks: [{ use: "flair", id: "inner" }] } },
  }));
  const timeline = [{ at: "impact", do: "pow.show" }];
  assert.deepEqual(codes(shared({ blocks: [block("text", "pow", { text: "POW!" })], timeline })), []);
  assert.deepEqual(codes(shared({ blocks: [fit({ gap: ["1m", "4m"] })] })), []);
  assert.deepEqual(places(shared({ blocks: [fit({ gap: ["4m", "1m"] })] })),
    ["out-of-range /groups/flair/blocks/0/p/gap"]);
});

test("the game's page lists what a film can name", () => {
  const { classes, poses, takes } = succeeds("docs", "game").films;
  assert.deepEqual([classes.unarmed, classes.blade], [[], ["sword"]]);
  assert.match(takes.find(({ name }) => name === "uppercut").doc, /impact at 1s/);
  succeeds("validate", save("named.json", film(
    take({ killer: poses.map((name, index) => pose(`${index}t`, name)) }),
    cast({ slot: "skin", classes: Object.keys(classes) }))));
});
