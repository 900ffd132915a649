// The drill on PostgreSQL and S3, and what can only go wrong there.
import assert from "node:assert/strict";
import { cpSync, readdirSync } from "node:fs";
import test from "node:test";
import { drill, killEach, shipAsset } from "./drill.mjs";
import { eventually } from "./processes.mjs";
import { lacking, startPostgres, startS3 } from "./services.mjs";
import { Site, catalogue, codes, fine, pack, rig } from "./site.mjs";

const options = { skip: lacking };
const [makeBucket, postgres] = lacking ? [] : await Promise.all([startS3(), startPostgres()]);

async function storage(name) {
  postgres.sql(`CREATE DATABASE ${name}`);
  return { KILN_DATABASE: postgres.url(name), ...await makeBucket(name) };
}

const site = lacking || await Site.open("cluster", await storage("drill"));

test("content goes from an agent to everyone, is pulled, and comes back", options, () => drill(site));
test("a pack's sound reaches the player", options, () => shipAsset(site));
test("killing any server or worker loses nothing", options, () => killEach(site));

test("a server keeps nothing but keys", options, () => {
  assert.deepEqual(readdirSync(site.folder), ["keys"]);
});

test("every list can be read", options, async () => {
  const failures = [{ reason: "crash" }, { reason: "disk", pack: "x" }];
  await site.must("nobody", "POST", "/failures", { channel: "live", platform: "web", failures });
  assert.equal(fine(await site.agent("failures")).failures.length, 2);
  for (const words of [["packs", "--status", "live"], ["items"], ["channels"], ["channels", "show", "live"], ["tokens"],
    ["policy", "--devices", "phone"], ["policy", "--no-devices"], ["channels", "formulas", "test", "off"]]) {
    fine(await site.person(...words));
  }
  assert.match((await site.must("nobody", "GET", "/metrics")).bytes.toString(), /kiln_packs\{status="live"\} 12\n/);
});

test("the audit trail and the kill list cannot be changed, even in the database", options, () => {
  for (const table of ["audit", "kills"]) {
    for (const sql of [`DELETE FROM ${table}`, `UPDATE ${table} SET number = 0`, `TRUNCATE ${table}`]) {
      assert.throws(() => postgres.sql(sql, "drill"), /only grows/);
    }
  }
});

test("players are served while the database is down, and the rest goes on when it is back", options, async () => {
  const before = catalogue(fine(await site.sync("before")));
  await postgres.process.stop();
  assert.deepEqual(catalogue(fine(await site.sync("during"))), before);
  const health = await site.ask("nobody", "GET", "/health");
  assert.equal(health.status, 503);
  assert.doesNotMatch(health.bytes.toString(), /127\.0\.0\.1/);

  await postgres.start();
  await site.must("nobody", "GET", "/health");
  fine(await site.agent("publish", pack(rig("after.outage")).file));
});

test("a wrong key, or another registry's bucket, stops a server from starting", options, async () => {
  for (const env of [{ AWS_SECRET_ACCESS_KEY: "wrong" }, await makeBucket("other")]) {
    const refused = await new Site("cluster", { ...site.env, ...env }).local("registry", "--listen", "127.0.0.1:0");
    assert.deepEqual([refused.status, codes(refused)], [3, ["storage-failed"]]);
  }
});

test("a backup moves a registry to SQLite and back, and its players follow", options, async () => {
  const before = catalogue(fine(await site.sync("mover")));
  let from = site;
  for (const [name, env] of [["single", {}], ["again", await storage("again")]]) {
    const to = Object.assign(new Site(name, env), { password: site.password, token: site.token });
    fine(await from.local("registry", "backup", `${name}-backup`));
    fine(await to.local("registry", "restore", `${name}-backup`));
    cpSync(site.keys, to.keys, { recursive: true });
    cpSync(`${from.folder}-stores`, `${to.folder}-stores`, { recursive: true });
    await to.serve();
    await to.signIn();
    assert.deepEqual(catalogue(fine(await to.sync("mover"))), before);
    assert.deepEqual(catalogue(fine(await to.sync(`new-${name}`, "--check"))), before);
    await eventually(async () => (await to.ask("agent", "GET", "/api/me")).name === "bot");
    from = to;
  }
});
