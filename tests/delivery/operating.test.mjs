// Channels, keys, leases and backups, on one machine.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { read, save, scratch } from "../e2e/kiln.mjs";
import { command, eventually, events } from "./processes.mjs";
import { Site, catalogue, codes, fine, pack, rig, rigOn, sha256 } from "./site.mjs";

const site = await Site.open("operating");
const sql = (at, text) => execFileSync("sqlite3", ["-cmd", ".timeout 9000", join(at.folder, "registry.db"), text],
  { encoding: "utf8", stdio: "pipe" }).trim();
const only = (result, id) => catalogue(result).filter((line) => line.startsWith(id));
const sees = async (id, player, ...options) => only(fine(await site.sync(player, ...options)), id);
const status = async ({ hash }) => (await site.describe(hash)).status;

test("a list keeps two revisions for every player, and more only for those whom the newest miss", async () => {
  const coats = [];
  for (const terms of [{}, {}, {}, { app: 5 }, { platforms: ["mobile"] }]) {
    coats.push(await site.ship(pack(rig("coat", coats.length + 1)), terms));
  }
  assert.deepEqual(await Promise.all(coats.map(status)), ["retired", "live", "live", "live", "live"]);
  assert.deepEqual(await sees("coat", "old"), ["coat 3"]);
  assert.deepEqual(await sees("coat", "new", "--app", "5"), ["coat 4"]);
  assert.deepEqual(await sees("coat", "phone", "--platform", "mobile"), ["coat 5"]);

  // What is not given stays as it was.
  const widened = fine(await site.person("channels", "release", "live", coats[4].hash, "--app", "2"));
  assert.deepEqual(widened.pack.releases, [{ channel: "live", rollout: 100, platforms: ["mobile"], app: 2,
    listed: true }]);

  fine(await site.person("packs", "pull", coats[2].hash));
  fine(await site.person("packs", "pull", coats[1].hash));
  assert.deepEqual([await status(coats[0]), await sees("coat", "old")], ["live", ["coat 1 fallback"]]);
  assert.deepEqual(codes(await site.person("channels", "release", "live", coats[0].hash)), ["outranked"]);
});

test("a rollback is a higher version with an earlier one's releases and formulas switch", async () => {
  await site.ship(pack(rig("belt", 1)));
  const before = fine(await site.sync("roller"));
  const second = await site.ship(pack(rig("belt", 2)));
  fine(await site.person("channels", "formulas", "live", "off"));
  const changed = fine(await site.sync("roller"));
  assert.deepEqual([only(changed, "belt"), changed.formulas], [["belt 2"], false]);

  fine(await site.person("channels", "rollback", "live", `${before.version}`, "--note", "It chafes"));
  const after = fine(await site.sync("roller"));
  assert.deepEqual([after.items, after.formulas, after.version], [before.items, true, changed.version + 1]);
  assert.equal(await status(second), "retired");
  assert.deepEqual(fine(await site.agent("channels", "history", "live")).history[0].detail,
    { to: before.version, note: "It chafes" });

  // It cannot bring back what is no longer approved.
  fine(await site.person("packs", "reject", second.hash));
  assert.deepEqual(codes(await site.person("channels", "rollback", "live", `${changed.version}`)), ["not-approved"]);
  const { pack: held } = after.items.find(({ id }) => id === "belt");
  assert.deepEqual(codes(await site.person("packs", "reject", held)), ["is-live"]);
  fine(await site.person("channels", "retire", "live", held));
  assert.deepEqual(await sees("belt", "roller"), []);
});

test("the registry's own gate decides, and says why it refuses", async () => {
  const rude = pack(rig("sign", 1, { name: "D4MN it" }));
  const refused = await site.agent("publish", rude.file);
  assert.deepEqual([refused.status, codes(refused), refused.pack.status], [1, ["refused", "refused-word"], "refused"]);
  assert.deepEqual(codes(await site.person("packs", "approve", rude.hash)), ["not-gated"]);
  assert.deepEqual(codes(await site.agent("channels", "release", "test", rude.hash)), ["not-gated"]);
  fine(await site.agent("packs", "show", rude.hash, "--report", "rude.json", "--sheet", "rude.html"));
  assert.equal(JSON.parse(read("rude.json")).hash, rude.hash);
  assert.match(read("rude.html").toString(), /refused-word/);

  const bytes = Buffer.concat([rude.bytes.subarray(0, 30), Buffer.alloc(30)]);
  await site.submit({ bytes, hash: sha256(bytes) });
  assert.equal((await site.verdict(sha256(bytes))).status, "refused");
  assert.deepEqual(codes(await site.agent("publish", rude.file, "--channel", "live")), ["usage"]);
});

test("what a pack needs is what the worker finds, whatever its uploader says", async () => {
  const [base, decoy] = [await site.ship(pack(rig("lib.base"))), await site.ship(pack(rig("lib.decoy")))];
  const middle = pack(rigOn(base.hash, "lib.base", "lib.middle"), base);
  const top = pack(rigOn(middle.hash, "lib.middle", "top"), middle);
  await site.submit(middle);
  assert.equal((await site.verdict(middle.hash)).status, "refused");
  await site.submit(middle, { libraries: [base.hash, decoy.hash] });
  assert.deepEqual((await site.verdict(middle.hash)).libraries.map(({ hash }) => hash), [base.hash]);

  fine(await site.agent("publish", ...top.files));
  assert.deepEqual((await site.describe(base.hash)).dependants.map(({ hash }) => hash), [top.hash, middle.hash]);
  assert.deepEqual(await sees("top", "insider", "--channel", "internal", "--check"), ["top 1"]);
});

test("an id keeps its kind", async () => {
  const clash = { ...JSON.parse(readFileSync("content/templates/palette/basic.json")), id: "top", rev: 2 };
  assert.deepEqual(codes(await site.agent("publish", save("clash.json", clash))), ["id-clash"]);
});

test("the policy can require device runs of what can be played", async () => {
  const arena = pack(rig("arena"));
  fine(await site.agent("publish", arena.file));
  sql(site, `UPDATE packs SET playable = 1 WHERE hash = '${arena.hash}'`);
  fine(await site.person("packs", "approve", arena.hash));
  assert.deepEqual(fine(await site.person("policy", "--devices", "phone,tablet")).devices, ["phone", "tablet"]);
  await site.ship(pack(rig("unplayable")));

  const release = () => site.person("channels", "release", "live", arena.hash, "--rollout", "0.5%");
  const attach = (...devices) => site.agent("packs", "attach", save("run.json", { hash: arena.hash, devices }));
  assert.deepEqual(codes(await attach()), ["no-device-run"]);
  const half = fine(await attach({ name: "phone", ok: true }, { name: "tablet", ok: false }));
  assert.deepEqual([half.pack.missingDevices, codes(await release())], [["tablet"], ["needs-device-run"]]);
  const junk = Array.from({ length: 31 }, (_, index) => ({ name: `junk ${index}`, ok: false }));
  assert.deepEqual(codes(await attach(...junk)), ["too-many-devices"]);
  await site.must("person", "POST", `/api/packs/${arena.hash}/devices`, { name: "tablet", ok: true, run: {} });
  assert.deepEqual(codes(await attach({ name: "tablet", ok: false })), ["needs-person"]);
  assert.equal(fine(await release()).pack.releases.find(({ channel }) => channel === "live").rollout, 0.5);
  fine(await site.person("policy", "--no-devices"));
});

test("the audit trail cannot be changed, even in the database", () => {
  assert.throws(() => sql(site, "DELETE FROM audit"), /only grows/);
  assert.throws(() => sql(site, "UPDATE audit SET actor = 'x'"), /only grows/);
});

const claims = (worker, count) => new Promise((resolve) => worker.stderr.on("data", () =>
  events(worker, "claimed").length >= count && resolve()));

test("a worker that has lost its lease writes nothing, and a job has three tries", async () => {
  await site.worker.stop();
  const slow = site.work("--lease", "2s");
  const item = pack(rig("leased"));
  await Promise.all([claims(slow, 1).then(() => slow.kill("SIGSTOP")), site.submit(item)]);
  const quick = site.work();
  const { job } = await site.verdict(item.hash);
  assert.deepEqual([job.tries, job.worker.endsWith(`:${quick.pid}`)], [2, true]);
  slow.kill("SIGCONT");
  await eventually(() => events(slow, "lease-lost").length);
  assert.equal(sql(site, `SELECT actor FROM audit WHERE action = 'pass' AND subject = '${item.hash}'`), job.worker);
  await Promise.all([slow.stop(), quick.stop()]);

  const doomed = pack(rig("doomed"));
  await site.submit(doomed);
  const file = join(site.folder, `files/p/${doomed.hash}.sbp`);
  writeFileSync(file, "rot");
  assert.equal(fine(await site.local("worker", "--until-idle")).jobs, 3);
  const failed = await site.describe(doomed.hash);
  assert.deepEqual([failed.status, failed.job.tries], ["failed", 3]);
  assert.match(failed.job.problem, /is damaged/);

  writeFileSync(file, doomed.bytes);
  assert.deepEqual(codes(await site.agent("publish", doomed.file, "--wait", "0")), ["no-verdict"]);
  site.worker = site.work();
  fine(await site.agent("publish", doomed.file));
});

test("lists are renewed before they expire, with nobody asking", async () => {
  const brief = await Site.open("brief", {}, "--list-life", "4s");
  await brief.ship(pack(rig("hat")));
  const live = async () => (await brief.must("agent", "GET", "/api/channels/live")).channel;
  const first = await live();
  await eventually(() => Date.now() / 1000 > first.expires + 1);
  assert.ok((await live()).version > first.version);
  assert.deepEqual(catalogue(fine(await brief.sync("late"))), ["hat 1"]);
  assert.equal(fine(await brief.agent("channels", "history", "live")).history.length, 1);
  await Promise.all([brief.server.stop(), brief.worker.stop()]);
});

test("keys rotate under an offline root, with no restart and no app update", async () => {
  // Each machine has only what it needs.
  const own = new Site("rotating");
  await (await own.serve()).stop();
  const [safe, forge] = ["safe", "forge"].map((name) => join(scratch, name));
  cpSync(own.keys, safe, { recursive: true });
  mkdirSync(forge);
  renameSync(join(own.keys, "gate.key"), join(forge, "gate.key"));
  rmSync(join(own.keys, "root.key"));

  // As a Windows editor would leave it, with a second key that an app has begun to embed.
  const publicKeys = join(own.keys, "root.pub");
  writeFileSync(publicKeys, `\ufeff${own.rootKey.toUpperCase()} \r\n\r\n${site.rootKey}`);
  own.rootKey = publicKeys;
  await own.serve();
  assert.deepEqual(codes(await own.local("worker")), ["no-key"]);
  assert.deepEqual(codes(await own.local("registry", "rotate")), ["bad-keys"]);
  let worker = own.work("--keys", forge);
  await own.signIn();
  own.token = fine(await own.person("tokens", "new", "bot")).token;
  const hat = await own.ship(pack(rig("hat")));

  const hand = (name, to) => cpSync(join(safe, name), join(to, name));
  const served = async () =>
    (await own.must("nobody", "GET", "/root.sbl")).bytes.equals(readFileSync(join(safe, "root.sbl")));
  const passes = () => Number(sql(own, `SELECT count(*) FROM audit WHERE action = 'pass' AND subject = '${hat.hash}'`));
  const rotate = async (...options) => fine(await command(["registry", "rotate", "--keys", safe, ...options]));
  assert.deepEqual(catalogue(fine(await own.sync("player"))), ["hat 1"]);

  // A root whose list key has not come yet must wait for it.
  assert.equal((await rotate("--list", "--gate")).version, 2);
  hand("root.sbl", own.keys);
  await eventually(() => events(own.server, "renewing").some(({ code }) => code === "retired-key"));
  assert.equal(await served(), false);
  hand("list.key", own.keys);
  await eventually(served);
  assert.deepEqual([catalogue(fine(await own.sync("player"))), passes()], [["hat 1"], 1]);

  // Retiring the gate keys sends what is listed through the gate again.
  const { expires } = await rotate("--retire-gate", "--days", "30");
  assert.equal(Math.round((expires - Date.now() / 1000) / 86400), 30);
  await worker.stop();
  await own.submit(pack(rig("draft")));
  hand("root.sbl", own.keys);
  await eventually(served);
  assert.deepEqual(catalogue(await own.sync("player")), []);
  assert.deepEqual(codes(await own.local("worker", "--keys", forge)), ["retired-key"]);
  hand("gate.key", forge);
  worker = own.work("--keys", forge);
  await eventually(async () => catalogue(await own.sync("player", "--check")).length === 1);
  assert.deepEqual([passes(), events(worker, "claimed")[0].pack], [2, hat.hash]);
  await own.must("nobody", "GET", "/health");
});

test("a backup restores whole, only into an empty place, and players accept what it then serves", async () => {
  fine(await site.local("registry", "backup", "backup"));
  const before = fine(await site.sync("keeper"));
  await site.ship(pack(rig("lost")));
  assert.deepEqual(await sees("lost", "keeper"), ["lost 1"]);
  assert.deepEqual(codes(await site.local("registry", "restore", "backup")), ["not-empty"]);

  const next = Object.assign(new Site("restored"), { password: site.password, token: site.token });
  const tables = read("backup/registry.json").toString();
  for (const [from, to] of [['"schema":1', '"schema":99'], ['"packs":[', '"packs; DROP":['],
    ['"path":"p/', '"path":"../']]) {
    save("backup/registry.json", tables.replace(from, to));
    assert.equal((await next.local("registry", "restore", "backup")).status, 3);
  }
  save("backup/registry.json", tables);
  fine(await next.local("registry", "restore", "backup"));
  assert.deepEqual(codes(await next.local("registry", "--listen", "127.0.0.1:0")), ["no-key"]);
  cpSync(site.keys, next.keys, { recursive: true });
  cpSync(`${site.folder}-stores`, `${next.folder}-stores`, { recursive: true });
  await next.serve();
  assert.deepEqual(fine(await next.sync("keeper", "--check")).items, before.items);
  assert.deepEqual(fine(await next.sync("stranger", "--check")).items, before.items);
  fine(await next.agent("packs"));

  await next.server.stop();
  sql(next, "INSERT INTO migrations VALUES (99, 0)");
  assert.match((await next.local("registry")).diagnostics[0].message, /has version 99/);
});

test("a mistake in starting one is named", async () => {
  const port = new URL(site.url).port;
  for (const [code, ...words] of [
    ["cannot-listen", "registry", "--listen", `127.0.0.1:${port}`], ["cannot-listen", "registry", "--listen", "8770"],
    ["usage", "registry", "--list-life", "7"], ["usage", "registry", "--database", "mysql://x"],
    ["storage-failed", "worker", "--bucket", "s3://x"],
  ]) {
    assert.deepEqual(codes(await site.local(...words)), [code], `${words}`);
  }
  assert.deepEqual(codes(await new Site("nowhere").local("worker")), ["database-failed"]);
  assert.deepEqual(codes(await site.person("channels", "release", "live", "x", "--rollout", "10")), ["usage"]);
});
