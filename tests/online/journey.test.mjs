// The map engine from end to end: a new map is made, previewed, bot-tested, gated, published, downloaded by a
// player as they join a room, and played there.
import assert from "node:assert/strict";
import test from "node:test";
import { codes, fine, Site } from "../delivery/site.mjs";
import { at, block, read, save, succeeds } from "../e2e/kiln.mjs";
import { assertAgree, host, player } from "./rooms.mjs";

const id = "journey.map.duel";
const duel = {
  doc: "map", id, name: "THE DUEL",
  blocks: [
    block("map.frame", "frame", { players: { max: 2 } }),
    block("map.solid", "ground", { kind: "floor", top: at(0, 0), width: "12m" }),
    block("map.spawns", "spawns", { points: [at(-3, 0), at(3, 0)] }),
  ],
};

test("a new map goes from a document to a match online, with no change to the game", async () => {
  const site = await Site.open("registry");
  succeeds("preview", save("duel.json", duel), "--at", "1s", "--size", "320x180", "-o", "duel.png");
  assert.equal(read("duel.png").toString("latin1", 1, 4), "PNG");
  assert.equal(succeeds("play", "duel.json", "--bots", "2", "--rounds", "4").timeouts, 0);
  const { hash } = succeeds("pack", "duel.json", "-o", "duel.sbp");
  assert.ok(succeeds("gate", "duel.sbp", "--fast", "--no-cache").stages.every(({ ok }) => ok));
  fine(await site.agent("publish", "duel.sbp", "--channel", "test"));

  const client = (name) => ["--registry", site.url, "--root-key", site.rootKey, "--player", name];
  async function meet() {
    const room = await host(["duel.sbp", "--wait", "2", "--until", "2s"]);
    const guest = player("Guest", ["--join", room.invitation, ...client("guest")]);
    return [await room.result(), await guest.result()];
  }

  // Until a person has approved it for the live channel, no host can make a player take it.
  assert.deepEqual((await meet()).map(codes), [["cannot-start"], ["host-left"]]);

  // It is in nobody's rollout, so only the room can put it on the guest's shelf.
  fine(await site.person("packs", "approve", hash));
  fine(await site.person("channels", "release", "live", hash, "--rollout", "0%"));
  const results = await meet();
  assertAgree(results, 120);
  assert.deepEqual(results.map((result) => result.id), [id, id]);
  assert.deepEqual([results[1].room.fetched, results[1].room.set], [1, results[0].room.set]);
});
