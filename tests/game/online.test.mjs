// Rooms in the real window, through its menus.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import test from "node:test";
import { Origin } from "../delivery/origin.mjs";
import { codes, pack, sha256 } from "../delivery/site.mjs";
import { map } from "../e2e/kiln.mjs";
import { host, player, relay } from "../online/rooms.mjs";
import { count, open, photograph, until } from "./window.mjs";

const window = ["--renderer", "cpu", "--no-sound", "--settings", "online.json"];
const AMBER = [0xff, 0xc2, 0x2e];

async function follow(game, ...steps) {
  for (const [screen, ...keys] of steps) {
    await game.reach(screen);
    game.press(...keys);
  }
}

test("a player hosts from the menus, sees a guest's download, and starts, ends and closes the room", async () => {
  const origin = await Origin.start();
  const asset = randomBytes(1 << 20);
  const item = { ...pack({ ...map(), id: "live.arena", name: "Pushed" }), id: "live.arena", rev: 1, kind: "map" };
  origin.publish([{ ...item, assets: [asset] }]);

  const through = ["--relay", (await relay()).address];
  const game = await open([item.file, ...through, ...window, "--name", "Ember"]);
  await follow(game, ["Main menu", "Down", "Return"]);
  await game.reach("Online");
  await photograph("online");
  game.press("Return");
  await game.reach("Room");
  const code = await until("a code", () => game.errors.match(/"join":"(\w+)"/)?.[1]);

  let sent = asset.length / 2;
  let finish;
  origin.faults.set(`a/${sha256(asset)}`, (response) => {
    response.write(asset.subarray(0, sent));
    const drip = setInterval(() => response.write(asset.subarray(sent, sent += 300)), 100).unref();
    finish = () => {
      clearInterval(drip);
      response.end(asset.subarray(sent));
    };
  });
  const guest = player("Ñandú", [...through, "--join", code, ...origin.options()]);
  const secondCard = [210, 230, 340, 250];
  await until("half a bar on the guest's card", () => finish && count(AMBER, secondCard) > 350);
  await photograph("room");
  finish();
  await until("the guest to be ready", () => count(AMBER, secondCard) === 0);

  await follow(game, ["Room", "Down", "Down", "Down", "Left", "Left", "Up", "Up", "Up", "Return"],
    ["Choose a map", "Return"]);
  await game.reach("Fight");
  await photograph("room-fight", 900);
  game.press("Escape");
  await game.reach("Paused");
  await photograph("room-menu");
  game.press("Escape");
  game.hold("a");
  await game.reach("Results");
  game.release("a");
  await photograph("room-results", 1200);
  const played = await guest.result();

  game.interrupt();
  const result = await game.result();
  assert.deepEqual([result.diagnostics, result.id, result.room.desyncs], [[], "live.arena", []]);
  assert.deepEqual([played.id, played.hash, played.room.trail], [result.id, result.hash, result.room.trail]);
});

test("a player types a code, is told that it is wrong, joins with the right one, and sees the host leave", async () => {
  const through = ["--relay", (await relay()).address];
  const room = await host([...through, "--wait", "3"]);
  const game = await open([...through, ...window, "--name", "Ember"]);
  const wrong = room.invitation.slice(0, 5) + (room.invitation.endsWith("2") ? "3" : "2");
  await follow(game, ["Main menu", "Down", "Return"], ["Online", "Down", "Return"],
    ["Join a room", ...wrong.toLowerCase()]);
  await photograph("join");
  game.press("Return");
  await game.reach("Online");
  await photograph("no-room");

  await follow(game, ["Online", "Down", "Return"], ["Join a room", "BackSpace", room.invitation.at(-1), "Return"]);
  await game.reach("Room");
  await photograph("room-guest", 900);
  player("Third", [...through, "--join", room.invitation]);
  await game.reach("Fight");
  await room.stop();
  await game.reach("Online");
  game.interrupt();
  const result = await game.result();
  assert.deepEqual([codes(result), result.players, result.room.hosting], [["no-room"], 3, false]);
});
