// Brawl with a registry: its splash screen, its maps and films, and what a crash does.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { Origin } from "../delivery/origin.mjs";
import { command } from "../delivery/processes.mjs";
import { catalogue, codes, pack, sha256 } from "../delivery/site.mjs";
import { at, block, map, read, save, scratch, succeeds } from "../e2e/kiln.mjs";
import { count, environment, open, photograph, until } from "./window.mjs";

const arena = (rev) =>
  ({ ...pack({ ...map(), id: "live.arena", rev, name: "Pushed" }), id: "live.arena", rev, kind: "map" });
const [first, second] = [arena(1), arena(2)];
const SLATE = [0x2b, 0x26, 0x50];
const BAR = [360, 440, 920, 454];
const window = ["--renderer", "cpu", "--no-sound", "--settings", "delivery.json"];
const quick = (origin, ...options) =>
  command(["game", ...origin.options(), ...window, "--quick", "--until", "1t", ...options], environment);

test("the splash shows how far the download is, and then the new map can be played", async () => {
  const origin = await Origin.start();
  const asset = randomBytes(3 << 20);
  origin.publish([{ ...first, assets: [asset] }]);

  // The rest drips, so that the client does not give up while the screen is looked at.
  let sent = asset.length / 2;
  let finish;
  origin.faults.set(`a/${sha256(asset)}`, (response) => {
    response.write(asset.subarray(0, sent));
    const drip = setInterval(() => response.write(asset.subarray(sent, sent += 500)), 100).unref();
    finish = () => {
      clearInterval(drip);
      response.end(asset.subarray(sent));
    };
  });
  const game = await open([...origin.options(), ...window]);
  await game.reach("Loading");
  const empty = () => count(SLATE, BAR) / ((BAR[2] - BAR[0]) * (BAR[3] - BAR[1]));
  await until("a bar that is half full", () => finish && empty() > 0.35 && empty() < 0.55);
  await photograph("splash");
  finish();

  await game.reach("Main menu");
  game.press("Return");
  await game.reach("Players");
  game.press("Return");
  await game.reach("Choose a map");
  game.press("Left", "Return");
  await game.reach("Fight");
  game.interrupt();
  const result = await game.result();
  assert.deepEqual([result.diagnostics, result.id], [[], "live.arena"]);
});

test("with no network it goes on with what it has, under the channel's formulas switch", async () => {
  const origin = await Origin.start();
  origin.publish([first], { formulas: false });
  assert.equal((await quick(origin, "--id", "live.arena")).formulas, false);
  origin.faults.set("root.sbl", (response) => response.destroy());
  const offline = await quick(origin, "--id", "live.arena");
  assert.deepEqual([offline.status, codes(offline), offline.id], [2, ["unreachable"], "live.arena"]);

  const game = await open([...origin.options(), ...window]);
  await game.reach("Main menu");
  await photograph("behind");
  game.interrupt();
  assert.deepEqual(codes(await game.result()), ["unreachable"]);
});

// A slow root keeps the update going while the player skips the splash and starts a fight.
async function updateInAFight(origin) {
  let finish;
  origin.faults.set("root.sbl", (response, bytes) => {
    const drip = setInterval(() => response.writeEarlyHints({ link: `</${"x".repeat(900)}>; rel=preload` }),
      100).unref();
    finish = () => {
      clearInterval(drip);
      response.end(bytes);
    };
  });
  const game = await open([...origin.options(), ...window]);
  for (const [screen, ...keys] of [["Loading", "Return"], ["Main menu", "Return"], ["Players", "Return"],
    ["Choose a map", "Return"]]) {
    await game.reach(screen);
    game.press(...keys);
  }
  await game.reach("Fight");
  finish();
  return game;
}

test("a map that is pulled stops in the middle of a match", async () => {
  const origin = await Origin.start();
  origin.publish([first]);
  await origin.sync();
  origin.publish([first], { pulled: [first] });
  const game = await updateInAFight(origin);
  await game.reach("Main menu");
  await photograph("withdrawn");
  game.interrupt();
  assert.equal((await game.result()).id, "live.arena");
});

const take = block("film.take", "take", { like: "builtin:take/uppercut" });
const film = (id, more = {}, ...libraries) =>
  ({ ...pack({ doc: "film", id, blocks: [take], ...more }, ...libraries), id, rev: 1, kind: "film", libraries });
const delivered = ({ films }) => films.filter((id) => id.startsWith("live."));

const duel = save("duel.json", map(block("map.spawns", "spawns",
  { points: [at(-0.7, 0), at(0.7, 0)], start: ["builtin:weapon/minigun"] })));
const tape = save("duel.tape.json", { tape: 1, players: 2, inputs: [{ f: 0, press: "attack" }] });
const fight = (origin, ...options) => command(["game", duel, ...origin.options(), ...window, "--size", "320x180",
  "--tape", tape, ...options], environment);

test("a film that is published ends a round after the next update, and its replay has it and its sound", async () => {
  const origin = await Origin.start();
  origin.publish([first]);
  assert.deepEqual((await fight(origin, "--until", "1t")).films, []);

  const sounds = JSON.parse(readFileSync("content/examples/clip/minimal.json"));
  const chime = `assets/${sounds.blocks[0].p.file.hash}.ogg`;
  const assets = [read(save(`packs/${chime}`, readFileSync(`content/examples/clip/${chime}`)))];
  const library = { ...pack(sounds), assets };
  const ring = block("sound", "ring", { clip: `set:${sounds.id}/chime`, trigger: "game.time >= 5t" });
  const ringing = film("live.film", { uses: { set: library.hash }, blocks: [take, ring] }, library);
  origin.publish([first, library, ringing, { ...film("live.unreleased"), rollout: 0 }]);
  const result = await fight(origin, "--until", "3s", "--record", "saved/duel.sbr");
  assert.deepEqual([result.diagnostics, result.films, result.film], [[], ["live.film"], "live.film"]);

  const replayed = succeeds("replay", "saved/duel.sbr", "-o", "duel.wav");
  assert.deepEqual([replayed.hash, replayed.films], [result.hash, 1]);
  assert.deepEqual(read(`saved/${chime}`), assets[0]);
});

const skin = (rev, carried) => ({ id: "live.skin", rev, kind: "cosmetic",
  ...pack({ doc: "cosmetic", id: "live.skin", rev,
    blocks: [block("cos.item", "item", { slot: "weapon" }), block("cos.premium", "extras", { film: carried })] }) });

test("a skin brings its film, outlives it, and when it is pulled falls back, hides and comes back", async () => {
  const own = { ...film("live.own", { blocks: [take, block("film.cast", "cast", { slot: "skin" })] }), rollout: 0 };
  const [early, premium, fixed] = [skin(1, ""), skin(2, "live.own"), skin(3, "live.own")];
  const published = [film("live.usual"), own, early, premium];
  const origin = await Origin.start();
  const play = async (pulled, until = "1t") => {
    origin.publish(published, { pulled });
    const result = await fight(origin, "--wear", "live.skin", "--fps", "5", "--until", until);
    return [result.wearing[0], result.films, result.film, codes(result)];
  };
  const [worn, usual, both] = [["live.skin"], ["live.usual"], ["live.own", "live.usual"]];
  assert.deepEqual(await play([]), [worn, both, null, []]);
  assert.deepEqual(await play([own], "3s"), [worn, usual, "live.usual", []]);

  // The first revision carries no film.
  const pulled = [own, { ...own, restored: true }, premium];
  assert.deepEqual(await play(pulled), [worn, usual, null, []]);
  assert.deepEqual(await play([...pulled, early]), [[], usual, null, ["not-worn"]]);
  published.push(fixed);
  assert.deepEqual(await play([...pulled, early]), [worn, both, null, []]);
});

test("a film that is pulled leaves the match, which goes on", async () => {
  const [kept, pulled, late] = ["kept", "pulled", "late"].map((name) => film(`live.${name}`));
  const origin = await Origin.start();
  origin.publish([first, kept, pulled]);
  assert.deepEqual(delivered(await quick(origin)), ["live.kept", "live.pulled"]);

  // Files come after the lists have been heeded. A new film has to wait for the next match.
  origin.publish([first, kept, pulled, late], { pulled: [pulled] });
  const game = await updateInAFight(origin);
  await until("the update", () => existsSync(join(scratch, origin.store, late.hash)));
  assert.equal(game.title(), "Fight");
  game.interrupt();
  const result = await game.result();
  assert.deepEqual([result.diagnostics, result.id, delivered(result)], [[], "live.arena", ["live.kept"]]);
});

test("a map that the game crashes in twice is set aside, and one that it is killed in is not", async () => {
  const origin = await Origin.start();
  origin.publish([first, second]);
  const endWith = async (signal) => {
    const game = await open([...origin.options(), ...window, "--quick", "--id", "live.arena"]);
    await game.reach("Fight");
    await until("a loan", () => existsSync(join(scratch, origin.store, "loans")));
    await game.kill(signal);
  };
  for (const signal of ["SIGKILL", "SIGKILL", "SIGABRT"]) {
    await endWith(signal);
  }
  await quick(origin);
  assert.deepEqual(catalogue(await origin.sync()), ["live.arena 2"]);
  await endWith("SIGABRT");
  await quick(origin, "--report-failures");
  assert.deepEqual(catalogue(await origin.sync()), ["live.arena 1 fallback"]);
  assert.deepEqual(origin.reports[0].failures, [{ reason: "crash", pack: second.hash }]);
});
