// The registry as an HTTP server: files, caching, and requests that are wrong.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import test from "node:test";
import Ajv from "ajv/dist/2020.js";
import { eventually, events } from "./processes.mjs";
import { Site, catalogue, codes, fine, pack, rig, sha256 } from "./site.mjs";

const site = await Site.open("http", {}, "--patience", "1s");
const hat = await site.ship(pack(rig("shop.hat")));
const file = `/p/${hat.hash}.sbp`;
const fetchWith = (headers, path = file) => site.ask(headers, "GET", path);

// What the server says to bytes as they are. `trickle` is sent again and again, until it answers.
async function raw(text, trickle) {
  const socket = connect(new URL(site.url).port, "127.0.0.1").setEncoding("latin1");
  socket.on("error", () => {}).write(text, "latin1");
  const timer = trickle && setInterval(() => socket.write(trickle), 100);
  const [answer] = await once(socket, "data");
  clearInterval(timer);
  socket.destroy();
  return Number(answer.split(" ")[1]);
}

test("a file is cached for ever, a list briefly, and a refusal never", async () => {
  const whole = await fetchWith({});
  assert.deepEqual([whole.bytes, whole.headers.get("etag")], [hat.bytes, `"${hat.hash}"`]);
  const caching = async (path) => (await fetchWith({}, path)).headers.get("cache-control");
  assert.equal(await caching(file), "public, max-age=31536000, immutable");
  assert.match(await caching("/lists/live.sbl"), /^public, max-age=30,/);
  assert.equal(await caching(`/p/${"0".repeat(64)}.sbp`), "no-store");
  const head = await site.ask({}, "HEAD", file);
  assert.deepEqual([head.bytes.length, head.headers.get("content-length")], [0, `${hat.bytes.length}`]);
});

test("ranges and tags are as RFC 9110 has them", async () => {
  const size = hat.bytes.length;
  for (const [range, status, start, end] of [
    ["bytes=0-9", 206, 0, 10], ["bytes=10-", 206, 10, size], ["bytes=-5", 206, size - 5, size],
    ["bytes=5-99999999999999999999999", 206, 5, size], ["bytes=-99999", 206, 0, size],
    [`bytes=${size - 1}-`, 206, size - 1, size],
    [`bytes=${size}-`, 416, 0, 0], ["bytes=-0", 416, 0, 0], ["bytes=9-5", 200, 0, size],
    ["bytes=0-1,4-5", 200, 0, size],
    ["lines=1-2", 200, 0, size], ["bytes=-", 200, 0, size], ["bytes=", 200, 0, size],
  ]) {
    const answer = await fetchWith({ Range: range });
    const described = { 200: null, 206: `bytes ${start}-${end - 1}/${size}`, 416: `bytes */${size}` }[status];
    assert.deepEqual([answer.status, answer.bytes, answer.headers.get("content-range")],
      [status, hat.bytes.subarray(start, end), described], range);
  }
  const tag = `"${hat.hash}"`;
  const statuses = await Promise.all([
    { "If-None-Match": tag }, { "If-None-Match": `"x", W/${tag}` }, { "If-None-Match": '"x"' },
    { "Range": "bytes=1-", "If-Range": tag }, { "Range": "bytes=1-", "If-Range": '"x"' },
  ].map(async (headers) => (await fetchWith(headers)).status));
  assert.deepEqual(statuses, [304, 304, 200, 206, 200]);
});

test("what no channel has listed is not served, and neither is a file that has rotted", async () => {
  const secret = pack(rig("shop.secret"));
  fine(await site.agent("publish", secret.file, "--channel", "none"));
  assert.equal((await fetchWith({}, `/p/${secret.hash}.sbp`)).status, 404);
  fine(await site.agent("channels", "release", "test", secret.hash));

  const path = join(site.folder, `files/p/${secret.hash}.sbp`);
  writeFileSync(path, readFileSync(path).fill(0, 9, 12));
  assert.equal((await fetchWith({}, `/p/${secret.hash}.sbp`)).error.code, "file-lost");
  assert.match((await eventually(() => events(site.server, "file-lost")[0])).message, /is damaged/);

  // It holds up nothing else: neither players, nor the revision that replaces it.
  fine(await site.person("packs", "approve", secret.hash));
  fine(await site.agent("publish", pack(rig("shop.secret", 2)).file, "--channel", "test"));
  const synced = await site.sync("owner", "--channel", "test", "--owned", "shop.secret");
  assert.deepEqual([codes(synced), catalogue(synced)], [["missing"], ["shop.secret 2"]]);
  writeFileSync(path, secret.bytes);
  assert.deepEqual((await fetchWith({}, `/p/${secret.hash}.sbp`)).bytes, secret.bytes);
});

test("a bad request gets a 4xx that says why, and changes nothing", async () => {
  const state = async () => Promise.all(["/api/audit", "/api/channels", "/api/packs", "/api/failures"]
    .map(async (path) => (await site.must("person", "GET", path)).bytes.toString()));
  const before = await state();
  const release = "/api/channels/live/release";
  const terms = { hash: hat.hash, rollout: 5 };
  const other = Buffer.from("not a pack");
  const huge = Buffer.alloc(5 * 1024 * 1024 + 1);
  for (const [status, code, ...request] of [
    [400, "bad-json", "POST", release, "{"], [400, "bad-json", "POST", release, ""],
    [400, "bad-json", "POST", release, "[]"],
    [400, "bad-json", "POST", release, '{"rollout": 1, "rollout": 2}'],
    [400, "bad-json", "POST", release, "[".repeat(9000)],
    [400, "bad-json", "POST", release, Buffer.of(0x7b, 0x22, 0xff, 0x22, 0x7d)],
    [400, "missing-field", "POST", release, {}], [400, "unknown-field", "POST", release, { ...terms, rollOut: 1 }],
    ...[101, -1, 0.001, "10%", null].map((rollout) => [400, "bad-field", "POST", release, { ...terms, rollout }]),
    ...[[], ["toaster"], "web"].map((platforms) => [400, "bad-field", "POST", release, { ...terms, platforms }]),
    ...[1.5, 2 ** 32].map((app) => [400, "bad-field", "POST", release, { ...terms, app }]),
    ...["a\nb", "x".repeat(501)].map((note) => [400, "bad-field", "POST", release, { ...terms, note }]),
    [400, "bad-field", "POST", release, { hash: hat.hash.slice(0, 12) }],
    [404, "no-pack", "POST", release, { ...terms, hash: "0".repeat(64) }],
    [404, "no-version", "POST", "/api/channels/live/rollback", { version: 999 }],
    [413, "too-large", "POST", release, { note: "x".repeat(20000) }],
    [413, "too-large", "PUT", `/api/files/assets/${sha256(huge)}`, huge],
    [400, "wrong-hash", "PUT", `/api/files/packs/${hat.hash}`, other],
    [400, "not-a-pack", "PUT", `/api/files/packs/${sha256(other)}`, other],
    [409, "missing-files", "POST", "/api/packs", { hash: sha256(other) }],
    [400, "bad-field", "POST", "/failures", { channel: "live", platform: "web", failures: [{ reason: "bored" }] }],
    [400, "bad-field", "GET", "/api/packs?limit=201"], [400, "bad-field", "GET", "/api/packs?after=x"],
    [400, "unknown-field", "GET", "/api/packs?order=1"], [400, "bad-query", "GET", "/api/packs?limit=1&limit=2"],
    [400, "bad-query", "GET", "/api/items?after=%ff"], [400, "bad-query", "GET", "/api/items?after=a%00b"],
    [404, "no-item", "GET", "/api/items/x'%20OR%20'1'='1"], [404, "no-route", "GET", "/api/items/%ff"],
    [404, "bad-field", "GET", "/a/..%5c..%5ckeys"], [404, "no-route", "GET", "/a/..%2f..%2fkeys%2froot.key"],
    [405, "no-route", "DELETE", `/api/packs/${hat.hash}`],
  ]) {
    const { status: got, error } = await site.ask("person", ...request);
    assert.deepEqual([got, error.code], [status, code], `${request}`.slice(0, 200));
    assert.ok(error.message && error.hint);
  }

  const put = `PUT /api/files/assets/${hat.hash} HTTP/1.1\r\nHost: x\r\n`;
  const agent = `Authorization: Bearer ${site.token}\r\n`;
  const chunked = "POST /failures HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n";
  assert.deepEqual(await Promise.all([
    raw(`${put}${agent}Content-Length: 99999999999\r\n\r\n`),
    raw(`${put}Content-Length: 5000\r\nExpect: 100-continue\r\n\r\n`),
    raw(`${chunked}5000\r\n${"x".repeat(0x5000)}\r\n0\r\n\r\n`),
    raw(`${chunked}zz\r\n`),
    raw(`${put}Content-Length: lots\r\n\r\n`),
    raw(`GET /${"x".repeat(20000)} HTTP/1.1\r\n\r\n`),
    raw("GET /health HTTP/1.1\r\nHost: x\r\nContent-Length: 1\r\n\r\nx"),
  ]), [413, 401, 413, 400, 400, 414, 413]);

  // Silent and trickling, in the headers and in the body.
  assert.deepEqual(await Promise.all([
    raw(put), raw(`${put}X-Slow: `, "x"), raw(`${put}${agent}Content-Length: 5000\r\n\r\n`),
    raw(`${put}${agent}Content-Length: 5000\r\n\r\n`, "x"), raw(chunked, "1\r\nx\r\n"),
  ]), [408, 408, 408, 408, 408]);
  assert.deepEqual(await state(), before);
});

test("text stays text, in queries and on a terminal", async () => {
  const name = "'); DROP TABLE tokens; -- $1 %s \u202e\u{1f525}";
  fine(await site.person("tokens", "new", name));
  assert.equal(fine(await site.person("audit", "--subject", name)).audit[0].subject, name);
  assert.ok((await site.person("tokens", "--text")).text.includes(name));
  assert.equal(fine(await site.person("tokens", "revoke", name)).name, name);
  assert.deepEqual(codes(await site.person("packs", "show", "../tokens")), ["no-route"]);
});

test("every list comes whole, a page at a time", async () => {
  for (const id of ["a", "b", "c"]) {
    await site.ship(pack(rig(`page.${id}`)));
    await site.ship(pack(rig("shop.hat", id.charCodeAt())));
    await site.must("person", "POST", "/api/tokens", { name: id });
  }
  const failures = ["crash", "crash", "disk", "missing"].map((reason) => ({ reason, pack: hat.hash }));
  await site.must("nobody", "POST", "/failures", { channel: "live", platform: "mobile", failures });
  for (const [path, key] of [["packs", "packs"], ["items", "items"], ["items/shop.hat", "revisions"],
    ["tokens", "tokens"],
    ["channels/live", "packs"], ["channels/live/history", "history"], ["audit", "audit"], ["failures", "failures"]]) {
    const whole = (await site.must("person", "GET", `/api/${path}?limit=200`))[key];
    const pieced = [];
    for (let after = ""; after !== null;) {
      const page = await site.must("person", "GET", `/api/${path}?limit=2${after && `&after=${after}`}`);
      pieced.push(...page[key]);
      after = page.next;
    }
    assert.ok(whole.length > 2, path);
    assert.deepEqual(pieced, whole);
  }
  const [commonest] = fine(await site.agent("failures")).failures;
  assert.deepEqual([commonest.reason, commonest.count, commonest.today, commonest.item], ["crash", 2, 2, "shop.hat"]);
});

test("the description's schemas say what the server checks", async () => {
  const { openapi, paths } = await site.must("nobody", "GET", "/openapi.json");
  assert.equal(openapi, "3.1.0");
  const ajv = new Ajv({ strict: true });
  for (const [path, methods] of Object.entries(paths)) {
    for (const { parameters, requestBody } of Object.values(methods)) {
      assert.deepEqual(parameters.filter((each) => each.in === "path").map(({ name }) => `{${name}}`),
        path.match(/\{\w+\}/g) ?? []);
      parameters.forEach(({ schema }) => ajv.compile(schema));
      ajv.compile(requestBody?.content["application/json"]?.schema ?? {});
    }
  }
  const accepts =
    ajv.compile(paths["/api/channels/{channel}/release"].post.requestBody.content["application/json"].schema);
  assert.deepEqual([{ hash: hat.hash, rollout: 10 }, { hash: "x" }, {}].map((body) => accepts(body)),
    [true, false, false]);
});

test("metrics are in Prometheus's form, and the log is JSON", async () => {
  const text = (await site.must("nobody", "GET", "/metrics")).bytes.toString();
  for (const line of text.trimEnd().split("\n")) {
    assert.match(line, /^# (HELP|TYPE) kiln_\w+ .+|^kiln_\w+(\{(\w+="\w+",?)+\})? \d+$/);
  }
  assert.match(text, /kiln_client_failures_today\{reason="crash"\} 2\n/);
  assert.match(text, /kiln_requests_total\{from="operators",status="4xx"\} [1-9]/);

  assert.equal(await site.server.stop(), 0);
  const lines = site.server.log.trimEnd().split("\n").map((line) => JSON.parse(line));
  assert.ok(lines.every(({ time, level, event }) => Date.parse(time) && level && event));
  assert.equal(lines.at(-1).event, "stopped");
});
