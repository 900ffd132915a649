// The client, against a server that fails or lies in each known way.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { program, read, save, scratch, soaking } from "../e2e/kiln.mjs";
import { Origin, newKey, now, seal } from "./origin.mjs";
import { command, start } from "./processes.mjs";
import { catalogue, codes, fine, pack, rig, rigOn, sha256 } from "./site.mjs";

const item = (id, rev) => ({ ...pack(rig(id, rev)), id, rev });
const [hat1, hat2, hat3, cape] = [item("hat", 1), item("hat", 2), item("hat", 3), item("cape", 1)];
const pathOf = ({ hash }) => `p/${hash}.sbp`;
const stored = (origin, name = "") => join(scratch, origin.store, name);
const has = (origin, { hash }) => existsSync(stored(origin, hash));

// A client that already has the first hat.
async function begin() {
  const origin = await Origin.start();
  origin.first = origin.publish([hat1]);
  assert.deepEqual(catalogue(fine(await origin.sync())), ["hat 1"]);
  return origin;
}

async function refuses(origin, code, message, left = ["hat 1"]) {
  const result = await origin.sync("--check");
  assert.deepEqual([result.status, codes(result), catalogue(result)], [3, [code], left]);
  assert.match(result.diagnostics[0].message, message);
  return result;
}

// Most of their time is the wait between tries, so they run side by side.
describe("the client is not fooled by", { concurrency: 4 }, () => {
  test("a substituted pack, and takes the right one when it comes", async () => {
    const origin = await begin();
    origin.publish([hat1, hat2, cape]);
    origin.files.set(pathOf(hat2), hat3.bytes);
    const { waiting } = await refuses(origin, "untrusted", /not the file that the content list names/,
      ["cape 1", "hat 1 fallback"]);
    assert.deepEqual([waiting, readdirSync(stored(origin)).filter((name) => name.startsWith(hat2.hash))], [1, []]);
    origin.files.set(pathOf(hat2), hat2.bytes);
    assert.deepEqual(catalogue(fine(await origin.sync())), ["cape 1", "hat 2"]);
  });

  test("a list that is unsigned, altered, cut short, or signed by a stranger or by the gate key", async () => {
    const origin = await begin();
    const { list } = origin.publish([hat1, hat2]);
    const altered = Buffer.from(list);
    altered[altered.length - 70] ^= 1;
    for (const [bytes, message] of [
      [Buffer.from("<html>Sign in to this network</html>"), /not a signed file/],
      [altered, /does not match its signature/], [list.subarray(0, -1), /cut short/],
      [origin.publish([hat2], { key: newKey() }).list, /unknown or retired key/],
      [origin.publish([hat2], { key: origin.keys.gate }).list, /unknown or retired key/],
    ]) {
      origin.files.set("lists/live.sbl", bytes);
      await refuses(origin, "untrusted", message);
    }
  });

  test("a pack that the gate has not signed for", async () => {
    for (const [odd, message] of [[{ gateKey: newKey() }, /unknown or retired/],
      [{ envelopeOf: hat1.bytes }, /another/]]) {
      const origin = await begin();
      origin.publish([hat1, { ...hat2, ...odd }]);
      await refuses(origin, "untrusted", message, ["hat 1 fallback"]);
      assert.ok(!has(origin, hat2));
    }
    const origin = await begin();
    origin.publish([hat1, { ...hat2, gateKey: origin.keys.list }]);
    await refuses(origin, "untrusted", /unknown or retired/, ["hat 1 fallback"]);
  });

  test("a root document that the app's key has not signed, or an older one", async () => {
    const origin = await begin();
    const old = origin.files.get("root.sbl");
    origin.signRoot();
    fine(await origin.sync());
    origin.files.set("root.sbl", old);
    await refuses(origin, "untrusted", /root document has version 1/);
    origin.signRoot({ key: origin.keys.list });
    await refuses(origin, "untrusted", /root document is signed by an unknown/);
  });

  test("endless data, in any file", async () => {
    const origin = await begin();
    const { kills } = origin.publish([hat1, hat2]);
    const envelope = [...origin.files.keys()].findLast((path) => path.startsWith("e/"));
    const flood = (response) => {
      const pour = () => response.write(Buffer.alloc(1 << 20));
      response.on("drain", pour);
      pour();
    };
    for (const path of ["root.sbl", "lists/live.sbl", kills, envelope, pathOf(hat2)]) {
      origin.faults = new Map([[path, flood]]);
      await refuses(origin, "untrusted", /runs on past/, /^[ep]/.test(path) ? ["hat 1 fallback"] : ["hat 1"]);
    }
    assert.deepEqual(readdirSync(stored(origin)).sort(), [hat1.hash, "state"].sort());
  });

  test("a library or an asset that the list does not declare, even one that is in the store", async () => {
    const origin = await begin();
    const sly = { ...pack(rigOn(cape.hash, "cape", "hat", 2), cape), id: "hat", rev: 2 };
    const sounds = { ...pack(JSON.parse(readFileSync("content/examples/clip/minimal.json"))), id: "sounds", rev: 1 };
    origin.publish([hat1, cape, sly, sounds]);
    const result = await origin.sync("--check");
    assert.deepEqual([codes(result), catalogue(result)], [["invalid", "invalid"], ["cape 1", "hat 1 fallback"]]);
    assert.deepEqual(catalogue(fine(await origin.sync("--check"))), ["cape 1", "hat 1 fallback"]);
  });

  test("an older list, or another of the same version", async () => {
    const origin = await begin();
    origin.publish([hat1, hat2]);
    fine(await origin.sync());
    origin.files.set("lists/live.sbl", origin.first.list);
    await refuses(origin, "untrusted", /version 1, which is no later than the 2/, ["hat 2"]);
    origin.publish([hat3], { version: 2 });
    await refuses(origin, "untrusted", /version 2, which is no later/, ["hat 2"]);
  });

  test("an older list, after a newer one whose packs never came", async () => {
    const origin = await begin();
    origin.publish([hat1, hat2]);
    origin.faults.set(pathOf(hat2), (response) => response.destroy());
    await refuses(origin, "unreachable", /did not arrive/);
    origin.files.set("lists/live.sbl", origin.first.list);
    await refuses(origin, "untrusted", /no later/);
  });

  test("a frozen list, kill list or root, which stops new content and never play", async () => {
    const origin = await begin();
    origin.publish([hat1, hat2], { expires: now() - 1 });
    await refuses(origin, "untrusted", /content list has expired/);
    origin.publish([hat1, hat2], { killsExpire: now() - 1 });
    await refuses(origin, "untrusted", /kill list has expired/);
    origin.publish([hat1, hat2]);
    origin.signRoot({ expires: now() - 1 });
    await refuses(origin, "untrusted", /root document has expired/);
  });

  test("lists of different versions, channels, games or roles mixed together", async () => {
    const origin = await begin();
    const { kills } = origin.publish([hat1, hat2], { pulled: [hat2] });
    origin.files.set(kills, origin.files.get(origin.first.kills));
    await refuses(origin, "untrusted", /not the file that the content list names/);
    for (const [signing, message] of [
      [{ channel: "test" }, /content list was signed for another channel/], [{ game: "other" }, /another game/],
      [{ killsFor: { channel: "test" } }, /kill list was signed for another channel/],
      [{ killsKey: newKey() }, /kill list is signed by an unknown/],
    ]) {
      origin.publish([hat1, hat2], signing);
      await refuses(origin, "untrusted", message);
    }
    origin.files.set("lists/live.sbl", origin.files.get(origin.first.kills));
    await refuses(origin, "untrusted", /another purpose/);
    origin.files.set("lists/live.sbl", seal("list", origin.keys.list, Buffer.of(9, 9)));
    await refuses(origin, "corrupt", /malformed/);
  });

  test("a kill list that has shrunk", async () => {
    const origin = await begin();
    origin.publish([hat1, hat2], { pulled: [hat2] });
    assert.deepEqual(catalogue(fine(await origin.sync())), ["hat 1 fallback"]);
    origin.publish([hat1, hat2]);
    await refuses(origin, "untrusted", /lacks entries/, ["hat 1 fallback"]);
    origin.publish([hat1, hat2], { pulled: [hat2, { ...hat2, restored: true }] });
    assert.deepEqual(catalogue(fine(await origin.sync())), ["hat 2"]);
  });

  test("a stolen list key, once it is retired, however far it pushed the version", async () => {
    const origin = await begin();
    const stolen = origin.keys.list;
    origin.publish([hat1], { version: 2 ** 32 - 1, pulled: [hat1] });
    assert.deepEqual(catalogue(fine(await origin.sync())), []);
    origin.publish([hat1, hat2]);
    await refuses(origin, "untrusted", /no later/, []);

    origin.keys.list = newKey();
    origin.signRoot();
    origin.publish([hat1, hat2]);
    assert.deepEqual(catalogue(fine(await origin.sync())), ["hat 2"]);
    origin.publish([hat3], { key: stolen });
    await refuses(origin, "untrusted", /retired key/, ["hat 2"]);
  });

  test("a retired gate key: what it signed waits for a new envelope, and is not fetched again", async () => {
    const origin = await begin();
    origin.keys.gate = newKey();
    origin.signRoot();
    await refuses(origin, "untrusted", /envelope is signed by an unknown or retired key/, []);
    origin.publish([hat1]);
    assert.deepEqual(catalogue(fine(await origin.sync())), ["hat 1"]);
    assert.ok(!origin.requests.includes(pathOf(hat1)));
  });
});

describe("a download", { concurrency: 4 }, () => {
  const big = randomBytes(200_000);
  const path = `a/${sha256(big)}`;
  const breakAt = (count) => (response, bytes, from) => {
    response.writeHead(from > 0 ? 206 : 200, { "Content-Length": bytes.length - from });
    response.write(bytes.subarray(from, from + count), () => response.socket.end());
  };

  async function halfDone() {
    const origin = await begin();
    origin.publish([hat1, { ...hat2, assets: [big] }]);
    origin.faults.set(path, breakAt(30_000));
    await refuses(origin, "unreachable", /did not arrive/);
    return origin;
  }

  test("is tried three times, and goes on from where it broke, in this run and the next", async () => {
    const origin = await halfDone();
    const asked = () => origin.requests.filter((request) => request.startsWith(path));
    assert.deepEqual(asked(), [path, `${path} from 30000`, `${path} from 60000`]);
    origin.faults.clear();
    assert.deepEqual(catalogue(fine(await origin.sync())), ["hat 2"]);
    assert.deepEqual(asked(), [`${path} from 90000`]);
    assert.deepEqual(readFileSync(stored(origin, sha256(big))), big);
  });

  for (const [name, fault] of Object.entries({
    "a plain 200": (response, bytes) => response.end(bytes),
    "a refusal of the range": (response, bytes, from) => from ? response.writeHead(416).end() : response.end(bytes),
    "the wrong range": (response, bytes, from) => response.writeHead(from ? 206 : 200).end(bytes),
  })) {
    test(`that is resumed survives ${name}`, async () => {
      const origin = await halfDone();
      origin.faults.set(path, fault);
      assert.deepEqual(catalogue(fine(await origin.sync())), ["hat 2"]);
      assert.deepEqual(readFileSync(stored(origin, sha256(big))), big);
    });
  }

  test("is hashed whole, so a part that has rotted is thrown away", async () => {
    const origin = await halfDone();
    writeFileSync(stored(origin, `${sha256(big)}.part`), Buffer.alloc(90_000));
    origin.faults.clear();
    assert.deepEqual(catalogue(fine(await origin.sync())), ["hat 2"]);
    assert.deepEqual(readFileSync(stored(origin, sha256(big))), big);
  });

  test("from a server that says nothing ends after three tries, with the cached content", async () => {
    const origin = await begin();
    origin.faults.set("root.sbl", () => {});
    await refuses(origin, "unreachable", /did not arrive/);
    assert.deepEqual(origin.requests, ["root.sbl", "root.sbl", "root.sbl"]);
  });

  test("is not made of a list that has not changed", async () => {
    const origin = await begin();
    assert.deepEqual(catalogue(fine(await origin.sync())), ["hat 1"]);
    assert.deepEqual(origin.requests, ["root.sbl", "lists/live.sbl", "unchanged"]);
  });

  test("that is missing gives way to the revision before, and never costs an owner what they have", async () => {
    const origin = await begin();
    origin.publish([hat2, hat3]);
    [hat2, hat3].forEach((each) => origin.files.delete(pathOf(each)));
    const owner = await origin.sync("--owned", "hat", "--check");
    assert.deepEqual([codes(owner), catalogue(owner), owner.version], [["missing"], ["hat 1"], 1]);
    origin.files.set(pathOf(hat2), hat2.bytes);
    await refuses(origin, "missing", /has no p/, ["hat 2 fallback"]);
  });

  test("that fails does not put off a pull", async () => {
    const origin = await begin();
    origin.publish([hat1, hat2], { pulled: [hat1] });
    origin.faults.set(pathOf(hat2), (response) => response.writeHead(500).end());
    await refuses(origin, "unreachable", /answered 500/, []);
  });
});

describe("the store", { concurrency: 2 }, () => {
  test("notices a file that has changed or gone, evicts it, and fetches it again", async () => {
    const origin = await begin();
    const flipped = Buffer.from(hat1.bytes).fill(0, 20, 21);
    for (const bytes of [flipped, hat1.bytes.subarray(1), Buffer.concat([hat1.bytes, hat1.bytes]), Buffer.of()]) {
      writeFileSync(stored(origin, hat1.hash), bytes);
      const found = await origin.sync("--offline", "--check");
      assert.deepEqual([codes(found), catalogue(found), has(origin, hat1)], [["corrupt"], [], false]);
      assert.deepEqual(catalogue(fine(await origin.sync("--check"))), ["hat 1"]);
    }
    rmSync(stored(origin, hat1.hash));
    assert.deepEqual(catalogue(fine(await origin.sync("--check"))), ["hat 1"]);
  });

  test("opens empty when its state is damaged, and mends itself without fetching its packs again", async () => {
    const origin = await begin();
    writeFileSync(stored(origin, "state"), readFileSync(stored(origin, "state")).fill(7, 100, 101));
    assert.deepEqual(catalogue(fine(await origin.sync("--offline"))), []);
    const mended = fine(await origin.sync("--check"));
    assert.deepEqual([catalogue(mended), mended.fetchedBytes], [["hat 1"], 0]);
  });

  test("survives a move and an update of the app, and leaves others' files alone", async () => {
    const origin = await begin();
    const moved = "stores/moved, with ünïcode";
    renameSync(stored(origin), join(scratch, moved));
    origin.store = moved;
    save(`${moved}/notes.txt`, "mine");
    assert.deepEqual(catalogue(fine(await origin.sync("--offline", "--check", "--app", "2"))), ["hat 1"]);
    origin.publish([cape]);
    fine(await origin.sync());
    assert.deepEqual(readdirSync(stored(origin)).sort(), [cape.hash, "notes.txt", "state"].sort());
  });

  test("keeps what needs a newer engine or app, and says nothing until it can be played", async () => {
    const origin = await begin();
    const forPhones = item("boots", 1);
    origin.publish([hat1, { ...hat2, app: 7 }, { ...cape, engine: 999 }, { ...forPhones, platforms: 2 }]);
    assert.deepEqual(catalogue(fine(await origin.sync("--check"))), ["hat 1"]);
    assert.deepEqual([hat2, cape, forPhones].map((each) => has(origin, each)), [true, true, false]);
    assert.deepEqual(catalogue(fine(await origin.sync("--offline", "--app", "7"))), ["hat 2"]);
    assert.deepEqual(catalogue(fine(await origin.sync("--platform", "mobile"))), ["boots 1", "hat 1"]);
  });

  test("when it is full, keeps what is owned and its last good revision, and does not thrash", async () => {
    const origin = await begin();
    const heavy = (each) => ({ ...each, assets: [randomBytes(50_000)] });
    const others = ["a", "b", "c", "d"].map((id) => heavy(item(id, 1)));
    const tight = ["--capacity", "110000", "--owned", "hat"];
    origin.publish([hat1, heavy(hat2), ...others]);
    assert.deepEqual(catalogue(fine(await origin.sync(...tight))), ["d 1", "hat 2"]);
    assert.ok(has(origin, hat1));
    const bytes = readdirSync(stored(origin)).filter((name) => name !== "state")
      .reduce((sum, name) => sum + statSync(stored(origin, name)).size, 0);
    assert.ok(bytes <= 110000);
    assert.equal(fine(await origin.sync(...tight)).fetchedBytes, 0);
    assert.deepEqual(catalogue(fine(await origin.sync("--capacity", "1", "--owned", "hat"))), ["hat 2"]);
    assert.ok(has(origin, hat1));
  });

  test("has one client at a time", async () => {
    const origin = await begin();
    const held = new Promise((resolve) =>
      origin.faults.set("root.sbl", (response, bytes) => resolve(() => response.end(bytes))));
    const first = origin.sync();
    const release = await held;
    origin.faults.clear();
    assert.deepEqual(codes(await origin.sync()), ["store-busy"]);
    release();
    fine(await first);
  });

  test("gives its packs to other commands as they lie", async () => {
    const origin = await begin();
    const top = { ...pack(rigOn(cape.hash, "cape", "top"), cape), id: "top", rev: 1, libraries: [cape] };
    origin.publish([cape, top]);
    fine(await origin.sync());
    fine(await command(["validate", stored(origin, top.hash)]));
  });
});

test("failures are reported only when the player agrees, and say nothing of who that is", async () => {
  const origin = await begin();
  origin.publish([hat1, hat2]);
  origin.files.delete(pathOf(hat2));
  await origin.sync();
  assert.deepEqual(origin.reports, []);
  await origin.sync("--report-failures", "--player", "someone");
  assert.deepEqual(origin.reports,
    [{ channel: "live", platform: "desktop", failures: [{ reason: "missing", pack: hat2.hash }] }]);

  origin.publish([hat1]);
  writeFileSync(stored(origin, hat1.hash), "rot");
  assert.deepEqual(catalogue(await origin.sync("--check", "--report-failures")), ["hat 1"]);
  assert.deepEqual(origin.reports.at(-1).failures, [{ reason: "corrupt", pack: hat1.hash }]);
});

test("killed at a random moment, the client leaves the old content or the new", async () => {
  const origin = await Origin.start();
  const editions = [1, 2].map((rev) =>
    ["a", "b", "c"].map((id) => ({ ...item(id, rev), assets: [randomBytes(300_000)] })));
  const shown = editions.map((packs) => packs.map(({ id, rev }) => `${id} ${rev}`).join());
  origin.publish(editions[0]);
  fine(await origin.sync());

  // The kill is timed from a request, and not from the start, which takes far longer than the rest.
  const answer = origin.answer.bind(origin);
  const outcomes = new Set();
  for (let round = 0, held = 0; round < (soaking ? 300 : 25) || outcomes.size < 2; round++) {
    origin.publish(editions[1 - held]);
    const child = start(program, ["sync", ...origin.options()]);
    let requestsLeft = Math.floor(Math.random() * 14);
    origin.answer = (request, response) => {
      if (requestsLeft-- === 0) {
        sleep(Math.random() * 12).then(() => child.kill("SIGKILL"));
      }
      answer(request, response);
    };
    await child.ended;
    const found = shown.indexOf(catalogue(fine(await origin.sync("--offline", "--check"))).join());
    assert.notEqual(found, -1);
    for (const { assets: [asset] } of editions[found]) {
      assert.deepEqual(read(`${origin.store}/${sha256(asset)}`), asset);
    }
    outcomes.add(found === held);
    held = found;
  }
});
