// kiln serve: commands as JSON-RPC, among clients that may be wrong, slow or gone.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { at, block, kiln, read, save, scratch } from "../e2e/kiln.mjs";
import { arena, repository, town } from "./repository.mjs";
import { launch, request, serve } from "./serving.mjs";

const FIELD = "packs/town/field.json";
const ENDLESS = { operands: FIELD, rounds: 100000, threads: 1 };
const codes = (result) => result.diagnostics.map(({ code }) => code);

test("a command gives the result and the exit code that it has on the command line", async (context) => {
  const place = town({ "town/bad.json": arena("my.map.bad", block("map.sollid", "wall", {})) });
  const { client } = await serve(context, place);
  for (const [method, params, words] of [
    ["validate", ["packs/town/bad.json"], ["validate", "packs/town/bad.json"]],
    ["export.geometry", { operands: FIELD, at: "1s" }, ["export", "geometry", FIELD, "--at", "1s"]],
    ["new", { list: true }, ["new", "--list"]],
  ]) {
    const { exitCode, ...result } = await client.call(method, params);
    assert.deepEqual({ ...result, status: exitCode }, place.kiln(...words));
  }
  const piped = await client.call("compile", { operands: "-", stdin: arena("my.map.piped") });
  assert.equal(piped.documents[0].id, "my.map.piped");
});

test("every command is a method, but for the servers and a person's own", async (context) => {
  const place = town();
  const { client } = await serve(context, place);
  const { methods, protocol } = await client.call("serve.describe");
  const help = launch(scratch, "--help", "--text");
  await help.ended;
  const typed = help.output.lines.flatMap((line) => line.match(/^\s*([a-z]+(?: [a-z]+)?) {2,}[A-Z]/)?.[1] ?? []);
  const names = methods.map(({ name }) => name.replace(".", " "));
  assert.equal(protocol, 1);
  assert.ok(typed.includes("import tiled"));
  assert.deepEqual(typed.filter((name) => !names.includes(name) && name !== "mcp"), [
    "relay", "serve", "call", "sync",
    "registry", "registry account", "registry rotate", "registry backup", "registry restore", "worker",
    "login", "logout", "packs approve", "packs reject", "packs pull", "packs restore",
    "tokens", "tokens new", "tokens revoke", "audit",
  ]);
  for (const name of typed.filter((name) => names.includes(name))) {
    client.send(request(name, name.replace(" ", "."), { "no-such-option": 1 }));
    assert.match((await client.reply(name)).error.message, /no-such-option/);
  }
  assert.match((await client.ask("serve")).error.message, /cannot be run by a server/);
});

test("a malformed or oversized request gets an error, and the connection carries on", async (context) => {
  const { client } = await serve(context, town());
  const text = (method, params) => JSON.stringify(request(1, method, params));
  for (const [line, code, message] of [
    ["{", -32700, /not one whole JSON value/],
    [Buffer.from([0x22, 0xff, 0x22]), -32700, /byte/],
    ['{"jsonrpc":"2.0","id":1,"id":2,"method":"docs"}', -32700, /duplicate/],
    ["7", -32600, /must be an object/],
    ["[]", -32600, /batch/],
    [JSON.stringify(Array(101).fill(request(1, "docs"))), -32600, /limit of 100/],
    ['{"id":1,"method":"docs"}', -32600, /"2.0"/],
    ['{"jsonrpc":"2.0","id":{},"method":"docs"}', -32600, /an id must/],
    [text("docs", "words"), -32600, /"params"/],
    [text("docs", JSON.parse("[".repeat(90) + "]".repeat(90))), -32600, /limit of 80 levels/],
    [text("docs", ["x".repeat(33 << 20)]), -32600, /limit of 32 MB/],
    [text("valdate"), -32601, /no method "valdate"/],
    [text("validate"), -32602, /validate/],
    [text("validate", [{}]), -32602, /takes text or a number/],
    [text("validate", { operands: FIELD, lastGood: true }), -32602, /cannot be used here/],
    [text("play", { operands: FIELD, progress: 1 }), -32602, /true or false/],
    [text("serve.status", { all: true }), -32602, /takes no parameters/],
    [text("serve.subscribe", { still: { colour: "red" } }), -32602, /colour/],
    [text("serve.cancel"), -32602, /needs "id"/],
  ]) {
    const count = client.lines.length;
    client.socket.write(line);
    client.socket.write("\n");
    const { error } = await client.until((lines) => lines[count]);
    assert.equal(error.code, code, error.message);
    assert.match(error.message, message);
  }
  assert.match((await client.ask("valdate")).error.data.hint, /"validate"/);
  client.socket.write(`\ufeff${JSON.stringify(request("windows", "validate", [FIELD]))}\r\n\r\n`);
  assert.equal((await client.reply("windows")).result.ok, true);
});

test("a batch has one reply, a notification none, and a client that has finished asking still hears", async (t) => {
  const { client } = await serve(t, town());
  client.send(request(undefined, "validate", [FIELD]));
  client.socket.end(JSON.stringify([request(1, "validate", [FIELD]), 2, request(undefined, "docs")]));
  client.socket.ref();
  await once(client.socket, "close");
  const [, batch, ...more] = client.lines;
  assert.deepEqual(batch.map(({ id, result, error }) => [id, result?.ok ?? error.code]), [[null, -32600], [1, true]]);
  assert.deepEqual(more, []);
});

test("a long command reports progress, holds up no other, and can be cancelled", async (context) => {
  const { client } = await serve(context, town());
  client.send(request("gate", "gate", { operands: FIELD, "no-cache": true, progress: true }));
  assert.equal((await client.nth("progress", 0)).id, "gate");
  await client.call("serve.cancel", { id: "gate" });

  client.send(request("long", "play", ENDLESS));
  assert.equal((await client.call("validate", [FIELD])).ok, true);
  assert.deepEqual(await client.call("serve.cancel", { id: "other" }), { found: false });
  assert.deepEqual(await client.call("serve.cancel", { id: "long" }), { found: true });
  assert.equal((await client.reply("long")).error.code, -32800);
});

test("a client that vanishes gives up its commands, and one that never reads harms no other", async (context) => {
  const server = await serve(context, town(), "--jobs", "1");
  const [vanishing, deaf] = [await server.join(), await server.join()];
  for (let id = 0; id <= 100; id++) {
    vanishing.send(request(id, "play", ENDLESS));
  }
  assert.match((await vanishing.reply(100)).error.message, /limit of 100 commands/);
  vanishing.socket.write('{"jsonrpc":', () => vanishing.socket.destroy());

  // Its replies come to several times what a socket holds.
  deaf.socket.pause();
  for (let id = 0; id < 60; id++) {
    deaf.send(request(id, "serve.describe"));
  }
  assert.equal((await server.client.call("validate", [FIELD])).ok, true);
  deaf.socket.resume();
  assert.equal((await deaf.reply(59)).result.protocol, 1);
});

test("a command that is killed costs one request", async (context) => {
  const { client, child } = await serve(context, town());
  client.send(request("long", "play", ENDLESS));
  await client.call("validate", [FIELD]);
  const command = readFileSync(`/proc/${child.pid}/task/${child.pid}/children`, "utf8");
  assert.match(command, /^\d+ $/);
  process.kill(Number(command), "SIGKILL");
  assert.equal((await client.reply("long")).error.code, -32603);
  assert.equal((await client.call("validate", [FIELD])).ok, true);
});

test("two clients that edit one file lose no edit", async (context) => {
  const place = town();
  const server = await serve(context, place);
  const clients = [server.client, await server.join()];
  const ids = Array.from({ length: 16 }, (_, i) => `step-${i}`);
  const results = await Promise.all(ids.map((id, i) => {
    const value = block("map.solid", id, { at: at(i - 8, 4), size: at(0.5, 0.5) });
    return clients[i % 2].call("edit",
      { operands: FIELD, patch: "-", stdin: [{ op: "add", path: "/blocks/-", value }] });
  }));
  assert.ok(results.every(({ saved }) => saved));
  assert.deepEqual(JSON.parse(read(place.path(FIELD))).blocks.slice(3).map(({ id }) => id).sort(), ids.sort());

  // Of two whole texts from one base, the later is told that it is stale.
  const { hash } = await server.client.call("show", [FIELD]);
  const rivals = await Promise.all(clients.map((client, i) =>
    client.call("edit", { operands: FIELD, base: hash, content: "-", stdin: arena(`my.map.rival-${i}`) })));
  assert.deepEqual(rivals.map(codes).sort(), [[], ["stale"]]);
  assert.equal(JSON.parse(read(place.path(FIELD))).id, `my.map.rival-${rivals.findIndex(({ saved }) => saved)}`);
});

test("paths stay inside the repository", async (context) => {
  const place = town();
  const outside = join(scratch, save("outside.json", arena("my.map.outside")));
  const { client } = await serve(context, place);
  symlinkSync(outside, place.path("link.json"));
  for (const path of ["../outside.json", outside, "link.json"]) {
    const result = await client.call("show", [path]);
    assert.ok(codes(result).includes("outside-repository"), path);
    assert.doesNotMatch(JSON.stringify(result), /my\.map\.outside/);
  }
  assert.deepEqual(codes(await client.call("pack", { operands: FIELD, output: "../out.sbp" })), ["outside-repository"]);
  assert.ok(!existsSync(join(scratch, "out.sbp")));

  // One that the server comes upon by itself is a problem of the repository, and of no later command.
  symlinkSync(outside, place.path("packs/base/link.json"));
  const { diagnostics } = await client.call("serve.status");
  assert.ok(diagnostics.some(({ file, code }) => file === "packs/base/link.json" && code === "outside-repository"));
  assert.deepEqual((await client.call("validate", ["builtin:map/backyard"])).diagnostics, []);
  rmSync(place.path("packs/base/link.json"));
  assert.deepEqual((await client.call("serve.status")).diagnostics, []);
});

test("a repository has one server, which tidies up, and one that was killed is no obstacle", async (context) => {
  const place = town();
  const socket = place.path(".kiln/serve.sock");
  assert.deepEqual(codes(kiln("serve")), ["no-repository"]);
  assert.deepEqual(codes(place.kiln("call", "docs")), ["no-server"]);

  const first = await serve(context, place);
  assert.equal(statSync(socket).mode & 0o777, 0o600);
  assert.deepEqual(codes(place.within("packs/town")("serve")), ["already-serving"]);
  first.child.kill("SIGKILL");
  await first.ended;

  const second = await serve(context, place);
  assert.equal(place.kiln("call", "serve.stop").stopping, true);
  assert.equal((await second.result()).status, 0);
  assert.ok(!existsSync(socket));

  const third = await serve(context, place);
  rmSync(place.path(".kiln"), { recursive: true });
  assert.deepEqual(codes(await third.result()), ["socket-removed"]);
});

test("`kiln call` asks from a shell, by a long path or by a name", async () => {
  const deep = join("d".repeat(120), "caf\u00e9 content");
  save(join(deep, "kiln.json"), read(repository({}).path("kiln.json")));
  for (const words of [[], ["--name", `kiln-test-${process.pid}`]]) {
    const call = (...more) => launch(join(scratch, deep), "call", ...words, ...more).result();
    const server = launch(scratch, "serve", deep, ...words);
    await server.errors.until((lines) => lines[0]);
    assert.equal(existsSync(join(scratch, deep, ".kiln/serve.sock")), words.length === 0);
    assert.equal((await call("docs", '["map.solid"]')).status, 0);
    assert.equal((await call("validate", '["missing.json"]')).status, 1);
    assert.match((await call("valdate")).diagnostics[0].hint, /"validate"/);
    await call("serve.stop");
    assert.equal(await server.ended, 0);
  }
});
