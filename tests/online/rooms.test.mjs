// Rooms between real processes: by code, late, out of step, under fire, and with mistakes on the command line.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { resolve } from "node:path";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Origin } from "../delivery/origin.mjs";
import { eventually } from "../delivery/processes.mjs";
import { codes, pack } from "../delivery/site.mjs";
import { block, kiln, map, run, save, scratch, soaking, succeeds } from "../e2e/kiln.mjs";
import { assertAgree, host, player, portOf, proxy, relay, udp } from "./rooms.mjs";

const plain = save("plain.json", map());

test("a room on a relay is joined by its code, however that is typed, and a wrong code is refused", async () => {
  const server = await relay();
  const through = ["--relay", server.address];
  const room = await host([...through, "--wait", "3", "--until", "2s"]);
  assert.match(room.invitation, /^[2-9A-Z]{6}$/);

  const otherCode = room.invitation === "222222" ? "333333" : "222222";
  const wrong = await player("Lost", [...through, "--join", otherCode]).result();
  assert.deepEqual([wrong.status, codes(wrong)], [1, ["no-room"]]);
  assert.match(wrong.diagnostics[0].hint, /Check the code/);

  assert.deepEqual(codes(await player("Lost", ["--join", server.address]).result()), ["other-game"]);

  const typed = ` ${room.invitation.slice(0, 3)}-${room.invitation.slice(3)} `.toLowerCase();
  const guests = [
    player("Über 雪", [...through, "--join", typed]),
    player("Third", [...through, "--join", room.invitation]),
  ];
  const results = await Promise.all([room, ...guests].map((child) => child.result()));
  assertAgree(results, 120);
  assert.ok(results[1].room.members.includes("Über 雪"));

  assert.equal(await server.stop(), 0);
  const carried = JSON.parse(server.output.trim().split("\n").at(-1));
  assert.deepEqual([carried.rooms, carried.guests, carried.wrongCodes], [1, 2, 1]);
  assert.ok(carried.messages > 200);
});

test("a late joiner plays on from a snapshot, and so does their replay", async () => {
  const room = await host([plain, "--wait", "1", "--bots", "2"]);
  await sleep(1000);
  const words = [plain, "--join", room.invitation, "--until", "1t", "--record", "late.sbr"];
  const late = await player("Late", words).result();
  assert.deepEqual(late.diagnostics, []);
  assert.ok(late.room.from > 0 && late.players === 3);
  assert.equal(succeeds("replay", "late.sbr").hash, late.hash);

  const without = await player("Without", ["--join", room.invitation]).result();
  assert.deepEqual([without.status, codes(without)], [1, ["other-content"]]);
  assert.equal(await room.stop(), 0);
});

test("a host whose map a guest lacks, and cannot download, says so", async () => {
  const room = await host([plain, "--wait", "2"]);
  const guest = player("Without", ["--join", room.invitation]);
  const [refused, left] = [await room.result(), await guest.result()];
  assert.deepEqual([codes(refused), codes(left)], [["cannot-start"], ["host-left"]]);
  assert.ok(refused.room.packs > 10);
});

test("a room plays the films that everyone has or can download", async () => {
  const film = (id) =>
    ({ doc: "film", id, blocks: [block("film.take", "take", { like: "builtin:take/uppercut" })] });
  const [published, shared, own] = ["room.published", "room.shared", "room.own"].map((id) =>
    ({ ...pack(film(id)), id, rev: 1, kind: "film" }));
  const [hosts, guests] = [await Origin.start(), await Origin.start()];
  hosts.publish([published, shared, own]);
  guests.publish([{ ...published, rollout: 0 }]);

  const room = await host([...hosts.options(), "--wait", "2", "--until", "30t"]);
  const guest = player("Guest", [shared.file, "--join", room.invitation, ...guests.options(),
    "--record", "filmed.sbr"]);
  const results = [await room.result(), await guest.result()];
  assertAgree(results, 30);
  assert.deepEqual(results[1].films, results[0].films);
  assert.deepEqual(results[0].films.filter((id) => id.startsWith("room.")), ["room.published", "room.shared"]);
  assert.equal(succeeds("replay", "filmed.sbr").hash, results[0].hash);
});

test("what a late joiner wears is fetched during the match, unless it is unpublished or pulled", async () => {
  const item = (slot) => ({ id: `room.${slot}`, rev: 1, kind: "cosmetic",
    ...pack({ doc: "cosmetic", id: `room.${slot}`, blocks: [block("cos.item", "item", { slot })] }) });
  const [hat, face, hair] = ["hat", "face", "hair"].map(item);
  const origin = await Origin.start();
  origin.publish([]);
  const room = await host([...origin.options(), "--wait", "1", "--bots", "1", "--until", "4s"]);

  // The host's store is up to date, and knows nothing of these.
  origin.publish([hat, face], { pulled: [face] });
  const guest = player("Guest", ["--join", room.invitation, "--wear", `${hat.file},${face.file},${hair.file}`,
    "--wear", "builtin:cosmetic/hoodie"]);
  const results = [await room.result(), await guest.result()];
  assertAgree(results, 240);
  const hoodie = "builtin.cosmetic.hoodie";
  assert.deepEqual(results.map(({ wearing }) => wearing),
    [[[], ["room.hat", hoodie]], [[], ["room.hat", "room.face", "room.hair", hoodie]]]);
});

test("a planted desync is named on every peer, each saves a replay, and the match is put right", async (context) => {
  const broken = resolve(process.env.KILN_BUILD ?? "build", "tests/online/kiln-broken-game");
  const blip = save("blip.json", map(block("broken.blip", "blip", { from: "60t" })));
  const low = save("low.json", { settings: 1, tier: "low" });
  const room = await host([blip, "--wait", "3", "--until", "5s"], broken);
  const weather = await proxy(room.invitation, { delay: 150, jitter: 30 });
  const guests = [
    player("Same", [blip, "--join", weather.address], broken),
    player("Other", [blip, "--join", weather.address, "--settings", low], broken),
  ];

  const results = await Promise.all([room, ...guests].map((child) => child.result()));
  for (const result of results) {
    const [{ noticed, ...desync }] = result.room.desyncs;
    assert.deepEqual(desync, { player: "Other", tick: 60, block: "blip", field: "value", values: ["2", "0"] });
    assert.match(result.diagnostics[0].message, /^Other parted from the host at tick 60: blip\.value is 0, not 2$/);
    assert.deepEqual([result.status, result.ticks, result.hash], [2, 300, results[0].hash]);
    assert.ok(noticed <= 60);
  }
  const replay = (result) => run(["replay", result.files[0]], {}, broken);
  assert.deepEqual([replay(results[0]).ok, replay(results[2]).ok], [true, false]);
  assert.match(replay(results[2]).diagnostics[0].message, /tick 60\b/);
  context.diagnostic(`noticed after ${results[0].room.desyncs[0].noticed} ticks`);
});

test("junk, repeats and a flood are dropped and counted, and the match does not notice", async () => {
  const room = await host([plain, "--wait", "2", "--until", "3s"]);
  const weather = await proxy(room.invitation, { delay: 5, repeats: 0.3 });
  const stranger = await udp();
  for (let sent = 0; sent < 9000; sent++) {
    await new Promise((done) => stranger.send(randomBytes(sent % 40), portOf(room.invitation), "127.0.0.1", done));
    await (sent % 100 === 0 && sleep(10));
  }
  const guest = player("Guest", [plain, "--join", weather.address]);
  const results = await Promise.all([room, guest].map((child) => child.result()));
  assertAgree(results, 180);
  const { malformed, replayed } = results[0].room.dropped;
  assert.ok(malformed > 100 && replayed > 10 && results[1].room.dropped.replayed > 10);
});

test("so are datagrams that are too long for ENet", async () => {
  const room = await host([plain, "--wait", "2", "--until", "1s"]);
  const stranger = await udp();
  const hail = setInterval(() => stranger.send(Buffer.alloc(5000), portOf(room.invitation), "127.0.0.1"), 4);
  const guest = player("Guest", [plain, "--join", room.invitation]);
  const results = await Promise.all([room, guest].map((child) => child.result())).finally(() => clearInterval(hail));
  assertAgree(results, 60);
  assert.ok(results[0].room.dropped.malformed > 20);
});

test("a guest who is cut off for longer than a connection lasts comes back", { skip: !soaking }, async () => {
  const room = await host([plain, "--wait", "2", "--until", "25s"]);
  const weather = await proxy(room.invitation, { delay: 20 });
  const guest = player("Guest", [plain, "--join", weather.address]);
  await eventually(() => weather.carried > 200);
  weather.cut = true;
  await sleep(13_000);
  weather.cut = false;
  const results = await Promise.all([room, guest].map((child) => child.result()));
  assertAgree(results, 1500);
  assert.deepEqual(results.map((result) => result.room.reconnections), [1, 1]);
});

test("each mistake on the command line says what it is", async () => {
  const taken = `127.0.0.1:${(await udp()).address().port}`;
  const mistakes = [
    [["--join", "127.0.0.1"], /not a host and a port/],
    [["--join", "127.0.0.1:99999"], /not a host and a port/],
    [["--join", "ABC10O", "--relay", taken], /not a room's code/],
    [["--host", "--wait", "2", "--listen", taken], /cannot use that address/],
    [["--host", "--join", taken], /--join does not go with --host/],
    [["--host"], /--headless needs/],
    [["--join", taken, "--wait", "2"], /--wait needs --host/],
    [["--join", taken, "--bots", "2"], /--bots does not go with --join/],
    [["--join", taken, "--fps", "30"], /--fps does not go with --headless/],
    [["--join", taken, "--name", "two\nlines"], /--name is one line/],
    [["--join", taken, "--delay", "11t"], /--delay cannot be/],
  ];
  const env = { ...process.env, XDG_DATA_HOME: scratch };
  for (const [words, message] of mistakes) {
    const result = run(["game", "--headless", ...words], { env });
    assert.equal(result.status, 3, words.join(" "));
    assert.match(result.diagnostics[0].message, message);
  }
  assert.deepEqual(codes(kiln("relay", "--listen", taken)), ["cannot-listen"]);
});
