// A registry with its own folder, and the ways in which people, agents and players use it.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { at, block, program, read, save, scratch, succeeds } from "../e2e/kiln.mjs";
import { command, eventually, start } from "./processes.mjs";

export const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
export const codes = (result) => result.diagnostics.map(({ code }) => code);

export function fine(result) {
  assert.deepEqual(result.diagnostics, []);
  assert.equal(result.status, 0);
  return result;
}

// Rigs pass the gate at once, so most tests ship these in place of maps.
export const rig = (id, rev = 1, more = {}) => ({
  doc: "rig", id, rev, ...more,
  blocks: [block("rig", "main", { parts: [{ kind: "circle", radius: `${rev}cm`, fill: "#ff0" }] })],
});

export const rigOn = (library, used, id, rev = 1) => ({
  doc: "rig", id, rev, uses: { base: library },
  blocks: [block("rig", "main", { parts: [{ kind: "rig", rig: `base:${used}`, at: at(0, rev) }] })],
});

let packed = 0;

// Its file, hash and bytes, and `files`, which has its libraries' too.
export function pack(document, ...libraries) {
  const name = `packs/${packed++}`;
  const needed = libraries.flatMap(({ files }) => files);
  const { hash } = succeeds("pack", save(`${name}.json`, document), ...needed, "-o", `${name}.sbp`);
  return { file: `${name}.sbp`, files: [`${name}.sbp`, ...needed], hash, bytes: read(`${name}.sbp`) };
}

export class Site {
  constructor(name, env = {}) {
    this.folder = join(scratch, name);
    this.keys = join(this.folder, "keys");
    this.env = { ...env, XDG_CONFIG_HOME: join(scratch, `${name}-config`), KILN_TOKEN: "" };
  }

  // A server, a worker, the first person signed in, and an agent's token.
  static async open(name, env = {}, ...options) {
    const site = new Site(name, env);
    await site.serve(...options);
    site.worker = site.work();
    await site.signIn();
    site.token = fine(await site.person("tokens", "new", "bot")).token;
    return site;
  }

  launch(...words) {
    return start(program, [...words, "--data", this.folder], { env: { ...process.env, ...this.env } });
  }

  // It becomes the server that commands go to.
  async serve(...options) {
    const server = this.launch("registry", "--listen", "127.0.0.1:0", "--threads", "2", ...options);
    const first = JSON.parse(await eventually(() => server.output.match(/.*\n/)?.[0], "a server starts"));
    assert.equal(first.event, "listening", server.output);
    return this.use(Object.assign(server, first));
  }

  use(server) {
    Object.assign(this, { server, url: server.url });
    this.rootKey ??= server.rootKey;
    return server;
  }

  work(...options) {
    return this.launch("worker", ...options);
  }

  // For both commands and requests.
  async signIn(name = "admin", password = this.password) {
    password ??= readFileSync(join(this.keys, "first-password.txt"), "utf8");
    this.password = password.trim();
    fine(await command(["login", name, "--registry", this.url], this.env, password));
    const saved = JSON.parse(readFileSync(join(this.env.XDG_CONFIG_HOME, "kiln/sessions.json")));
    const { cookie, csrf } = saved.registries[this.url];
    this.session = { "Cookie": cookie, "X-Kiln-Csrf": csrf };
  }

  local(...words) {
    return command([...words, "--data", this.folder], this.env);
  }

  person(...words) {
    return command(words, { ...this.env, KILN_REGISTRY: this.url });
  }

  agent(...words) {
    return command(words, { ...this.env, KILN_REGISTRY: this.url, KILN_TOKEN: this.token });
  }

  // Each player has a store of their own.
  sync(player, ...options) {
    return this.person("sync", "--root-key", this.rootKey, "--player", player,
      "--store", `${this.folder}-stores/${player}`, ...options);
  }

  headers(who) {
    return { nobody: {}, agent: { Authorization: `Bearer ${this.token}` }, person: this.session }[who] ?? who;
  }

  // The answer's JSON, if it has any, with `status`, `headers` and `bytes`.
  async ask(who, method, path, body = method === "GET" || method === "HEAD" ? undefined : {}, headers = {}) {
    const raw = body === undefined || typeof body === "string" || Buffer.isBuffer(body);
    const type = body === undefined ? {} : { "Content-Type": "application/json" };
    const response = await fetch(this.url + path, {
      method, body: raw ? body : JSON.stringify(body),
      headers: { ...type, ...this.headers(who), ...headers },
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const isJson = response.headers.get("content-type") === "application/json" && bytes.length > 0;
    return { ...(isJson ? JSON.parse(bytes) : {}), status: response.status, headers: response.headers, bytes };
  }

  async must(...request) {
    const answer = await this.ask(...request);
    assert.equal(answer.status, 200, answer.bytes.toString());
    return answer;
  }

  async describe(hash) {
    return (await this.must("person", "GET", `/api/packs/${hash}`)).pack;
  }

  async submit({ hash, bytes }, more = {}) {
    await this.must("agent", "PUT", `/api/files/packs/${hash}`, bytes);
    return (await this.must("agent", "POST", "/api/packs", { hash, ...more })).pack;
  }

  verdict(hash) {
    return eventually(async () => {
      const described = await this.describe(hash);
      return described.status !== "draft" && described;
    });
  }

  // All the way to live, by the routes.
  async ship(item, terms = {}, libraries = []) {
    await this.submit(item, { libraries: libraries.map(({ hash }) => hash) });
    assert.equal((await this.verdict(item.hash)).status, "gated");
    await this.must("person", "POST", `/api/packs/${item.hash}/approve`);
    await this.must("person", "POST", "/api/channels/live/release", { hash: item.hash, rollout: 100, ...terms });
    return item;
  }
}

// As "ID REV", with a mark for each thing that is unusual.
export const catalogue = (result) => result.items.map(({ id, rev, offered, fallback }) =>
  `${id} ${rev}${offered ? "" : " unoffered"}${fallback ? " fallback" : ""}`);

// The rule in docs/formats.md, worked out apart from the client.
export const bucket = (hash, player) =>
  Number(createHash("sha256").update(hash + player).digest().readBigUInt64BE() % 10000n);

export function playerWhere(wanted) {
  for (let index = 0; ; index++) {
    if (wanted(`player-${index}`)) {
      return `player-${index}`;
    }
  }
}
