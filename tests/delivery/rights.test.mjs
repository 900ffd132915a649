// Who may do what, on every route that the registry has.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { command, events } from "./processes.mjs";
import { Site, codes, fine, pack, rig, rigOn, sha256 } from "./site.mjs";

const site = await Site.open("rights");
const live = await site.ship(pack(rig("shop.hat")));
const { paths } = await site.must("nobody", "GET", "/openapi.json");
const liveList = async () => sha256((await site.must("nobody", "GET", "/lists/live.sbl")).bytes);

const spare = pack(rig("shop.cape"));
await site.submit(spare);
await site.verdict(spare.hash);
const noise = Buffer.from("noise");
const absent = "0".repeat(64);

// The least that a caller must be, a request that would work, and the status that it then gets.
const table = {
  "GET /": ["nobody"], "GET /dashboard.js": ["nobody"], "GET /dashboard.css": ["nobody"], "GET /health": ["nobody"],
  "GET /metrics": ["nobody"], "GET /openapi.json": ["nobody"], "GET /root.sbl": ["nobody"],
  "GET /lists/{channel}.sbl": ["nobody"], "GET /p/{hash}.sbp": ["nobody"],
  "GET /k/{hash}": ["nobody", { hash: absent }, 404], "GET /e/{hash}.sbe": ["nobody", { hash: absent }, 404],
  "GET /a/{hash}": ["nobody", { hash: absent }, 404],
  "POST /failures": ["nobody", { body: { channel: "live", platform: "web", failures: [] } }],
  "POST /api/login": ["nobody", { body: { name: "admin", password: site.password } }],

  "GET /api/me": ["agent"], "GET /api/packs": ["agent"], "GET /api/packs/{hash}": ["agent"],
  "GET /api/packs/{hash}/report": ["agent"], "GET /api/packs/{hash}/sheet": ["agent"],
  "GET /api/packs/{hash}/picture": ["agent", {}, 404], "GET /api/packs/{hash}/cascade": ["agent"],
  "GET /api/items": ["agent"], "GET /api/items/{id}": ["agent"], "GET /api/channels": ["agent"],
  "GET /api/channels/{channel}": ["agent"], "GET /api/channels/{channel}/history": ["agent"],
  "GET /api/failures": ["agent"], "GET /api/policy": ["agent"],
  "PUT /api/files/packs/{hash}": ["agent", { body: live.bytes }],
  "PUT /api/files/assets/{hash}": ["agent", { hash: sha256(noise), body: noise }],
  "POST /api/packs": ["agent", { body: { hash: live.hash, libraries: [spare.hash], assets: [absent] } }],
  "POST /api/packs/{hash}/devices": ["agent", { body: { name: "phone", ok: false, run: {} } }],

  "POST /api/channels/{channel}/release": ["person on live", { body: { hash: live.hash, rollout: 50 } }],
  "POST /api/channels/{channel}/formulas": ["person on live", { body: { on: false } }],
  "POST /api/channels/{channel}/retire": ["person on live", { body: { hash: live.hash }, before: "release" }],
  "POST /api/channels/{channel}/rollback": ["person on live", { body: { version: 2 } }],

  "POST /api/packs/{hash}/approve": ["person", { hash: spare.hash }],
  "POST /api/packs/{hash}/reject": ["person", { hash: spare.hash }],
  "POST /api/packs/{hash}/pull": ["person"], "POST /api/packs/{hash}/restore": ["person"],
  "PUT /api/policy": ["person", { body: { devices: [] } }], "GET /api/audit": ["person"], "GET /api/tokens": ["person"],
  "POST /api/tokens": ["person", { body: { name: "other" } }],
  "POST /api/tokens/revoke": ["person", { body: { name: "other" } }], "POST /api/logout": ["person"],
};

test("the table has every route that the registry describes", () => {
  const described = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`));
  assert.deepEqual(Object.keys(table).sort(), described.sort());
});

test("each route lets in just whom it should, and only a person ever changes the live list", async () => {
  for (const [route, [least, { hash = live.hash, body, before } = {}, works = 200]] of Object.entries(table)) {
    const [method, form] = route.split(" ");
    for (const channel of form.includes("{channel}") ? ["internal", "test", "live"] : [""]) {
      const path = form.replace("{hash}", hash).replace("{channel}", channel).replace("{id}", "shop.hat");
      const needs = least === "person on live" ? (channel === "live" ? "person" : "agent") : least;
      for (const who of ["nobody", "agent", "person"]) {
        if (before) {
          await site.must("person", "POST", `/api/channels/${channel}/${before}`, { hash, rollout: 100 });
        }
        const list = await liveList();
        const allowed = needs === "nobody" || who === "person" || who === needs;
        const { status } = await site.ask(who, method, path, body);
        assert.equal(status, allowed ? works : who === "nobody" ? 401 : 403, `${who}: ${method} ${path}`);
        assert.ok(who === "person" || list === await liveList(), `${who} changed live by ${method} ${path}`);
      }
    }
    const ways = paths[form][method.toLowerCase()].security.flatMap(Object.keys);
    assert.deepEqual([ways.length === 0, ways.includes("token")], [least === "nobody", /agent|live/.test(least)],
      route);
  }
  await site.signIn();
});

test("nothing that an agent does changes what live lists, even when it is next signed", async () => {
  const listed = async () => (await site.sync("watcher")).items;
  const before = await listed();
  assert.equal(before.length, 1);
  const rival = pack(rig("shop.hat", 9));
  fine(await site.agent("publish", rival.file, "--channel", "test"));
  fine(await site.agent("publish", ...pack(rigOn(live.hash, "shop.hat", "shop.top"), live).files));
  const release = { hash: rival.hash, rollout: 100 };
  for (const [path, body] of [
    ["/api/channels/test/release?channel=live", release],
    ["/api/channels/test/release", { ...release, channel: "live" }],
    ["/api/channels/%6cive/release", release], ["/api/channels/LIVE/release", release],
    ["/api/channels/live%00/release", release], ["/api/channels/test%2f..%2flive/release", release],
  ]) {
    assert.match(`${(await site.ask("agent", "POST", path, body)).status}`, /^4/, path);
  }
  const both = await site.ask({ ...site.session, ...site.headers("agent") }, "POST", "/api/channels/live/release",
    release);
  assert.equal(both.status, 403);

  // Nor can it hold a pull up, by adding to the cascade.
  await site.must("person", "POST", `/api/packs/${live.hash}/pull`);
  await site.must("person", "POST", `/api/packs/${live.hash}/restore`);
  assert.deepEqual(await listed(), before);
});

test("a session is a guarded cookie, and changes nothing without its CSRF token", async () => {
  const login = { name: "admin", password: site.password };
  const cookie = (await site.must("nobody", "POST", "/api/login", login)).headers.get("set-cookie");
  assert.match(cookie, /^kiln_session=\w{48}; Max-Age=43200; Path=\/api; HttpOnly; SameSite=Strict$/);
  const proxied = await site.must({ "X-Forwarded-Proto": "https" }, "POST", "/api/login", login);
  assert.match(proxied.headers.get("set-cookie"), /; Secure$/);

  const path = `/api/packs/${live.hash}/pull`;
  for (const csrf of [{}, { "X-Kiln-Csrf": "" }, { "X-Kiln-Csrf": proxied.csrf }]) {
    assert.equal((await site.ask({ Cookie: site.session.Cookie, ...csrf }, "POST", path)).error.code, "bad-csrf");
  }
  assert.equal((await site.ask("nobody", "POST", "/api/login", login, { "Content-Type": "text/plain" })).status, 415);
  assert.equal((await site.describe(live.hash)).status, "live");
});

test("an account gets five guesses from one address, and the owner is not locked out by them", async () => {
  const password = "a long pass phrase, caf\u00e9";
  fine(await command(["registry", "account", "Zoë", "--data", site.folder], {}, `\ufeff${password}\r\n`));
  const guess = async (address, text, name = "Zoë") =>
    (await site.ask({ "X-Forwarded-For": address }, "POST", "/api/login", { name, password: text })).status;
  const statuses = [];
  for (const text of ["a", "b", "c", "d", "e", password]) {
    statuses.push(await guess("192.0.2.1", text));
  }
  assert.deepEqual(statuses, [401, 401, 401, 401, 401, 429]);
  assert.equal(await guess("192.0.2.2", password.normalize("NFD")), 200);
  assert.equal(await guess("192.0.2.2", password, "nobody"), 401);
  assert.deepEqual(codes(await command(["registry", "account", "x", "--data", site.folder], {}, "short\n")), ["usage"]);

  const admin = site.password;
  await site.signIn("Zoë", password);
  fine(await site.local("registry", "account", "Zoë", "--disable"));
  assert.deepEqual(codes(await site.person("tokens")), ["signed-out"]);
  assert.equal(await guess("192.0.2.3", password), 401);
  await site.signIn("admin", admin);
});

test("no secret is stored or logged as it is, and keys and sessions are for their owner alone", () => {
  const stored = readdirSync(site.folder).filter((name) => name.startsWith("registry.db"))
    .map((name) => readFileSync(join(site.folder, name), "latin1")).join("");
  assert.match(stored, /\$argon2id\$v=19\$m=65536/);
  assert.ok(events(site.server, "request").some(({ actor }) => actor === "agent:bot"));
  for (const secret of [site.token, site.password, site.session.Cookie.split("=")[1]]) {
    assert.ok(!stored.includes(secret) && !site.server.log.includes(secret));
  }
  const secrets = [...["root.key", "gate.key", "list.key", "first-password.txt"].map((name) => join(site.keys, name)),
    join(site.env.XDG_CONFIG_HOME, "kiln/sessions.json")];
  assert.deepEqual(secrets.map((file) => statSync(file).mode & 0o777), secrets.map(() => 0o600));
});

test("a command that a server runs for an agent never has the person's session", async () => {
  const confined = await command(["channels", "formulas", "live", "on"],
    { ...site.env, KILN_REGISTRY: site.url, KILN_CONFINE: join(site.folder, "..") });
  assert.deepEqual(codes(confined), ["signed-out"]);
});

test("a token stops working when it is revoked, and a session when it is ended", async () => {
  fine(await site.agent("packs"));
  fine(await site.person("tokens", "revoke", "bot"));
  assert.deepEqual(codes(await site.agent("packs")), ["bad-token"]);
  assert.deepEqual(codes(await site.person("tokens", "new", "bot")), ["name-taken"]);
  fine(await site.person("logout"));
  assert.equal((await site.ask("person", "GET", "/api/me")).status, 401);
});
