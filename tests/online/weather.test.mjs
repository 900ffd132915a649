// Four processes, one of them for ARM64, play a match through 150 ms of delay each way, jitter, reordering and loss.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import test from "node:test";
import { start } from "../delivery/processes.mjs";
import { read, soaking, succeeds } from "../e2e/kiln.mjs";
import { armObjects, link, toolchains } from "../portable/builds.mjs";
import { assertAgree, host, player, proxy } from "./rooms.mjs";

const ticks = 60 * (soaking ? 300 : 12);
const enet = resolve("build/tools/libenet-arm64/usr/lib/aarch64-linux-gnu");

function fourthPlayer(context) {
  if (existsSync(enet) && existsSync(armObjects)) {
    const sources = ["tests/online/peer/peer.c", "src/net/network.c", "src/net/socket.c"];
    const headers = `-I${resolve("build/tools/libenet-arm64/usr/include")}`;
    const dynamic = { ...toolchains["gcc for ARM64"], linking: [],
      launcher: ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"] };
    return link(dynamic, armObjects, sources,
      ["-O2", "-D_XOPEN_SOURCE=700", headers, `-L${enet}`, `-Wl,-rpath,${enet}`, "-lenet"]);
  }
  assert.notEqual(process.env.CI, "true", "ENet or the compiler for ARM64 is missing");
  context.diagnostic("the fourth player is built for this machine, as ENet or the compiler for ARM64 is missing");
  return [join(resolve(process.env.KILN_BUILD ?? "build"), "tests/online/online_peer")];
}

test("every confirmed tick has the same hash for all four", async (context) => {
  const [launcher, ...fourth] = fourthPlayer(context);
  succeeds("new", "map", "test.storm", "--template", "hazard", "-o", "storm.json");
  const { hash } = succeeds("pack", "storm.json", "-o", "storm.sbp");

  const room = await host(["storm.sbp", "--wait", "4", "--bots", "1", "--until", `${ticks}t`, "--record", "host.sbr"]);
  const weather = await proxy(room.invitation, { delay: 150, jitter: 30, loss: 0.1 });
  const guests = ["Second", "Third"].map((name) =>
    player(name, ["storm.sbp", "--join", weather.address, "--record", `${name}.sbr`]));
  const peer = start(launcher, [...fourth, weather.address, "storm.sbp", hash, "test.storm"]);

  const results = await Promise.all([room, ...guests].map((child) => child.result()));
  assertAgree(results, ticks);
  assert.deepEqual(await peer.ended, [0, null], peer.log);
  assert.ok(results.every((result) => result.room.from === 0 && result.room.rollbacks > 0));
  assert.equal(peer.output, `${ticks} ${results[0].room.trail}\n`);

  assert.deepEqual(read("Second.sbr"), read("host.sbr"));
  assert.equal(succeeds("replay", "Third.sbr").hash, results[0].hash);
  assert.ok(weather.overtaken > weather.carried / 10 && weather.lost > weather.carried / 12);
  context.diagnostic(JSON.stringify({ weather, rooms: results.map((result) => result.room) }));
});
