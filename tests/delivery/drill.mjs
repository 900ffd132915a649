// The life of some content, from an agent's first upload to a restore, by the commands that people use.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { block, map, save, soaking, succeeds } from "../e2e/kiln.mjs";
import { eventually, events } from "./processes.mjs";
import { bucket, catalogue, codes, fine, pack, playerWhere, rig, rigOn } from "./site.mjs";

const lit = block("shape", "lit", { kind: "rig", rig: "base:lib.bulb/main" });

// A map takes the whole gate, which under the sanitizers is most of a minute, so only a soak ships one.
const plainLamp = () => soaking ? { ...map(), id: "shop.lamp" } : rig("shop.lamp");
const lampOn = (library, rev) => soaking
  ? { ...map(lit), id: "shop.lamp", rev, uses: { base: library } }
  : rigOn(library, "lib.bulb", "shop.lamp", rev);

export async function drill(site) {
  const bulbs = pack(rig("lib.bulb"));
  const first = pack(plainLamp());
  const second = pack(lampOn(bulbs.hash, 2), bulbs);
  const torch = pack(rigOn(bulbs.hash, "lib.bulb", "shop.torch"), bulbs);
  const early = playerWhere((player) => bucket(first.hash, player) < 1000 && bucket(second.hash, player) < 1000);
  const late = playerWhere((player) => bucket(first.hash, player) >= 1000 && bucket(second.hash, player) >= 1000);
  const owned = ["--owned", "shop.lamp,shop.torch"];
  const sees = async (player, ...options) => catalogue(fine(await site.sync(player, "--check", ...options)));
  const status = async ({ hash }) => fine(await site.agent("packs", "show", hash)).pack.status;

  // Testers have it at once, and players do not.
  const published = fine(await site.agent("publish", first.file, "--channel", "test"));
  assert.deepEqual([published.hash, published.pack.status], [first.hash, "gated"]);
  assert.deepEqual(await sees("tester", "--channel", "test"), ["shop.lamp 1"]);
  assert.deepEqual(await sees(early), []);

  // It takes a person, and an approval.
  const release = ["channels", "release", "live", first.hash, "--rollout", "10%"];
  assert.deepEqual(codes(await site.agent("packs", "approve", first.hash)), ["needs-person"]);
  assert.deepEqual(codes(await site.person(...release)), ["not-approved"]);
  assert.equal(fine(await site.person("packs", "approve", first.hash)).pack.status, "approved");
  assert.deepEqual(codes(await site.agent(...release)), ["needs-person"]);

  // A tenth of players are offered it, and then everyone.
  assert.equal(fine(await site.person(...release)).pack.status, "live");
  assert.deepEqual([await sees(early), await sees(late)], [["shop.lamp 1"], ["shop.lamp 1 unoffered"]]);
  fine(await site.person("channels", "release", "live", first.hash, "--rollout", "100%"));
  assert.deepEqual([await sees(early), await sees(late)], [["shop.lamp 1"], ["shop.lamp 1"]]);

  // A new revision, on a library, which needs an approval of its own.
  for (const item of [second, torch]) {
    const { diagnostics } = await site.agent("publish", ...item.files, "--channel", "test");
    assert.deepEqual(diagnostics, []);
    fine(await site.person("packs", "approve", item.hash));
  }
  const unapproved = await site.person("channels", "release", "live", second.hash, "--rollout", "10%");
  assert.match(unapproved.diagnostics[0].message, new RegExp(`${bulbs.hash} is gated, and not approved`));
  fine(await site.person("packs", "approve", bulbs.hash));
  fine(await site.person("channels", "release", "live", second.hash, "--rollout", "10%"));
  assert.deepEqual([await sees(early), await sees(late)], [["shop.lamp 2"], ["shop.lamp 1"]]);
  for (const { hash } of [second, torch]) {
    fine(await site.person("channels", "release", "live", hash, "--rollout", "100%"));
  }
  assert.deepEqual(await sees(late, ...owned), ["shop.lamp 2", "shop.torch 1"]);
  assert.deepEqual(fine(await site.agent("items", "shop.lamp")).revisions.map(({ rev, hash }) => [rev, hash]),
    [[2, second.hash], [1, first.hash]]);

  // What the player has is what the author packed, and it needs nothing else.
  fine(await site.sync(late, "--offline", "--item", "shop.lamp", "-o", `${site.folder}-out/lamp.sbp`));
  assert.deepEqual(readFileSync(`${site.folder}-out/lamp.sbp`), second.bytes);
  succeeds("validate", `${site.folder}-out/lamp.sbp`);

  // Pulling the library shows what would go with it, and does nothing until that is confirmed.
  const shown = await site.person("packs", "pull", bulbs.hash);
  assert.deepEqual([codes(shown), shown.cascade.map(({ hash }) => hash)], [["unconfirmed"], [torch.hash, second.hash]]);
  assert.equal(await status(second), "live");
  fine(await site.person("packs", "pull", bulbs.hash, "--yes", "--note", "Too bright"));
  assert.deepEqual(await Promise.all([bulbs, first, second, torch].map(status)),
    ["pulled", "live", "pulled", "pulled"]);

  // An owner has the last good revision here already, or else the item hides.
  const fallen = fine(await site.sync(late, "--check", ...owned));
  assert.deepEqual([catalogue(fallen), fallen.hidden, fallen.fetchedBytes],
    [["shop.lamp 1 fallback"], ["shop.torch"], 0]);
  assert.deepEqual(await sees("newcomer"), ["shop.lamp 1 fallback"]);
  assert.deepEqual(await sees("tester", "--channel", "test"), ["shop.lamp 1 fallback"]);
  assert.deepEqual(codes(await site.sync("guest", "--want", second.hash)), ["not-available"]);

  // A rollback does not undo a pull. Only a restore does.
  const [{ version }] = fine(await site.agent("channels", "history", "live")).history;
  fine(await site.person("channels", "rollback", "live", `${version}`));
  assert.deepEqual(await sees(late, ...owned), ["shop.lamp 1 fallback"]);
  assert.deepEqual(codes(await site.person("packs", "restore", second.hash)), ["not-pulled"]);
  assert.equal(fine(await site.person("packs", "restore", bulbs.hash)).total, 2);
  const restored = fine(await site.sync(late, "--check", ...owned));
  assert.deepEqual([catalogue(restored), restored.fetchedBytes], [["shop.lamp 2", "shop.torch 1"], 0]);

  const trail = fine(await site.person("audit", "--subject", bulbs.hash)).audit;
  assert.deepEqual(trail.map(({ actor, action }) => `${actor.split(":")[0]} ${action}`).reverse(),
    ["agent upload", "worker pass", "person approve", "person pull", "person restore"]);
}

let round = 0;

// With two servers and two workers, each of the four is killed in turn while packs are on their way.
export async function killEach(site) {
  await site.worker.stop();
  const servers = [site.server, await site.serve()];
  const workers = [site.work("--lease", "3s"), site.work("--lease", "3s")];
  const shipped = [];
  const make = () => pack(rig(`crowd.r${round++}`));

  for (const victim of [0, 1]) {
    const batch = [make(), make(), make(), make()];
    const before = events(workers[victim], "claimed").length;

    // The other is held back, so that this one is sure to die with a job in its hands.
    await workers[1 - victim].stop();
    const dying = new Promise((resolve) => workers[victim].stderr.on("data", () => {
      if (events(workers[victim], "claimed").length > before) {
        resolve(workers[victim].stop("SIGKILL"));
      }
    }));
    for (const item of batch) {
      await site.submit(item);
    }
    await dying;
    const dropped = events(workers[victim], "claimed").at(-1).pack;
    workers[1 - victim] = site.work("--lease", "3s");
    for (const item of batch) {
      const { status, job } = await site.verdict(item.hash);
      assert.equal(status, "gated");
      assert.ok(item.hash !== dropped || job.tries > 1);
    }
    workers[victim] = site.work("--lease", "3s");

    // Whatever the server had said was done is done, and the rest can be asked again of the other.
    site.use(servers[victim]);
    const ship = async ({ hash }) => {
      await site.must("person", "POST", `/api/packs/${hash}/approve`);
      await site.must("person", "POST", "/api/channels/live/release", { hash, rollout: 100 });
      return hash;
    };
    const attempts = batch.map(ship);
    await Promise.any(attempts);
    const killed = servers[victim].stop("SIGKILL");
    const outcomes = await Promise.allSettled(attempts);
    await killed;
    site.use(servers[1 - victim]);
    for (const [index, outcome] of outcomes.entries()) {
      assert.equal((await site.describe(outcome.value ?? await ship(batch[index]))).status, "live");
    }
    shipped.push(...batch.map(({ hash }) => hash));
    servers[victim] = await site.serve();

    for (const server of servers) {
      site.use(server);
      const { version } = (await site.must("agent", "GET", "/api/channels/live")).channel;
      const { items } = await eventually(async () => {
        const synced = await site.sync(`survivor-${server.pid}`, "--check");
        return synced.version === version && fine(synced);
      });
      assert.deepEqual(shipped.filter((hash) => !items.some((item) => item.pack === hash)), []);
    }
  }
  await site.signIn();
  const passes = (await site.must("person", "GET", "/api/audit?limit=200")).audit
    .filter(({ action, subject }) => action === "pass" && shipped.includes(subject));
  assert.equal(passes.length, shipped.length);
}

// A pack with a sound, whose file goes by itself.
export async function shipAsset(site) {
  const sounds = JSON.parse(readFileSync("content/examples/clip/minimal.json"));
  const { hash } = fine(await site.agent("publish", save("sounds.json", sounds)));
  const asset = sounds.blocks[0].p.file;
  assert.deepEqual((await site.describe(hash)).assets, [{ hash: asset.hash, bytes: asset.bytes }]);
  const out = `${site.folder}-sounds`;
  fine(await site.sync("listener", "--channel", "internal", "--item", sounds.id, "-o", `${out}/sounds.sbp`));
  assert.deepEqual(readFileSync(`${out}/assets/${asset.hash}.ogg`),
    readFileSync(`content/examples/clip/assets/${asset.hash}.ogg`));
}
