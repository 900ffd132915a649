// A content server that can be made to lie. It writes the signed formats from docs/formats.md, and
// shares no code with Kiln.
import { generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { after } from "node:test";
import { command } from "./processes.mjs";
import { sha256 } from "./site.mjs";

export const now = () => Math.floor(Date.now() / 1000);
const DAY = 86400;
const ROLES = ["root", "envelope", "list", "kills"];

const join = (...parts) => Buffer.concat(parts.flat(Infinity));
const number = (value) =>
  value < 128 ? Buffer.of(value) : join(Buffer.of(128 | value % 128), number(Math.floor(value / 128)));
const block = (bytes) => join(number(Buffer.from(bytes).length), Buffer.from(bytes));
const time = (seconds) => join(number(seconds % 2 ** 32), number(Math.floor(seconds / 2 ** 32)));
const hash = (hex) => Buffer.from(hex, "hex");
const ref = (bytes) => join(hash(sha256(bytes)), number(bytes.length));
const list = (items, write) => join(number(items.length), items.map(write));

export function newKey() {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  return { privateKey, bytes: Buffer.from(publicKey.export({ format: "jwk" }).x, "base64url") };
}

export function seal(role, key, payload, { game = "brawl", channel = ROLES.indexOf(role) < 2 ? "" : "live" } = {}) {
  const body = join(Buffer.from("89534253", "hex"), number(1), number(ROLES.indexOf(role)), block(game), block(channel),
    key.bytes, block(payload));
  return join(body, sign(null, body, key.privateKey));
}

const servers = [];
after(() => servers.forEach((server) => server.close().closeAllConnections()));

export class Origin {
  keys = { root: newKey(), gate: newKey(), list: newKey() };
  files = new Map();
  faults = new Map(); // From a path to what answers in place of the file.
  requests = [];
  reports = [];
  version = 0;
  rootVersion = 0;

  static async start() {
    const origin = new Origin();
    const server = createServer((request, response) => origin.answer(request, response)).listen(0, "127.0.0.1");
    servers.push(server);
    await once(server, "listening");
    origin.url = `http://127.0.0.1:${server.address().port}`;
    origin.store = `stores/${server.address().port}`;
    origin.rootKey = origin.keys.root.bytes.toString("hex");
    origin.signRoot();
    return origin;
  }

  async answer(request, response) {
    const path = request.url.slice(1);
    const bytes = this.files.get(path);
    const from = Number(request.headers.range?.match(/^bytes=(\d+)-$/)[1] ?? 0);
    this.requests.push(from > 0 ? `${path} from ${from}` : path);
    if (request.method === "POST") {
      this.reports.push(JSON.parse(Buffer.concat(await request.toArray())));
      response.end();
    } else if (this.faults.has(path)) {
      this.faults.get(path)(response, bytes, from);
    } else if (bytes && request.headers["if-none-match"] === `"${sha256(bytes)}"`) {
      this.requests.push("unchanged");
      response.writeHead(304).end();
    } else {
      response.writeHead(!bytes ? 404 : from > 0 ? 206 : 200).end(bytes?.subarray(from));
    }
  }

  signRoot({ expires = now() + DAY, key = this.keys.root } = {}) {
    const keys = [this.keys.gate, this.keys.list].map(({ bytes }) => join(number(1), bytes));
    this.files.set("root.sbl", seal("root", key, join(number(++this.rootVersion), time(expires), keys)));
  }

  // Each pack has its `bytes`, the `id` and `rev` of its item, and whatever else is unusual.
  publish(packs, { version = ++this.version, expires = now() + DAY, pulled = [], formulas = true, ...signing } = {}) {
    const { key = this.keys.list, killsKey = key, killsFor = signing, killsExpire = expires } = signing;
    const entries = list(pulled, (pack) => join(hash(sha256(pack.bytes)), number(pack.restored ? 1 : 0)));
    const kills = seal("kills", killsKey, join(number(version), time(killsExpire), entries), killsFor);
    this.files.set(`k/${sha256(kills)}`, kills);

    const ids = [...new Set(packs.map(({ id }) => id).filter(Boolean))].sort();
    const items = list(ids, (id) => {
      const revisions = packs.filter((pack) => pack.id === id).sort((first, second) => second.rev - first.rev);
      return [block(id), block(revisions[0].kind ?? "rig"),
        list(revisions, (pack) => [number(pack.rev), number(packs.indexOf(pack))])];
    });
    const payload = join(number(version), time(expires), ref(kills), number(formulas ? 1 : 0),
      list(packs, (pack) => this.shelve(pack, packs)), items);
    this.files.set("lists/live.sbl", seal("list", key, payload, signing));
    return { list: this.files.get("lists/live.sbl"), kills: `k/${sha256(kills)}` };
  }

  shelve({ bytes, libraries = [], assets = [], engine = 1, app = 0, platforms = 15, rollout = 10000, ...odd }, packs) {
    const envelope = seal("envelope", odd.gateKey ?? this.keys.gate, join(ref(odd.envelopeOf ?? bytes), block("{}")));
    this.files.set(`p/${sha256(bytes)}.sbp`, bytes).set(`e/${sha256(envelope)}.sbe`, envelope);
    assets.forEach((asset) => this.files.set(`a/${sha256(asset)}`, asset));
    return [ref(bytes), ref(envelope), [engine, 1, app, platforms, rollout].map(number),
      list(libraries, (library) => number(packs.indexOf(library))), list(assets, ref)];
  }

  options(store = this.store) {
    return ["--registry", this.url, "--root-key", this.rootKey, "--store", store];
  }

  sync(...options) {
    this.requests.length = 0;
    return command(["sync", ...this.options(), ...options]);
  }
}
