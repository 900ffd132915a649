// `kiln mcp` line by line: both styles' rules, bad messages, progress, cancelling and leaving.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import test from "node:test";
import { setTimeout } from "node:timers/promises";
import { map, program, save, scratch } from "../e2e/kiln.mjs";
import { env } from "./agent.mjs";

save("kiln.json", { repository: 1 });
save("yard.json", map());

const VERSION = "io.modelcontextprotocol/protocolVersion";
const CAPABILITIES = "io.modelcontextprotocol/clientCapabilities";
const _meta = { [VERSION]: "2026-07-28", [CAPABILITIES]: {} };
const line = (id, method, params) => `${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`;
const greeting = (protocolVersion) => line(0, "initialize", { protocolVersion, capabilities: {} });

// The replies to some input, after which the server must end well.
function replies(...lines) {
  const input = Buffer.concat(lines.map((text) => Buffer.from(text)));
  const ran = spawnSync(program, ["mcp"], { cwd: scratch, encoding: "utf8", env, input });
  assert.deepEqual([ran.status, ran.stderr], [0, ""]);
  return ran.stdout.split("\n").slice(0, -1).map((text) => JSON.parse(text));
}

test("the handshake echoes a version that it knows, and offers its latest otherwise", () => {
  for (const [asked, given] of [["2024-11-05", "2024-11-05"], ["2025-06-18", "2025-06-18"],
    ["2026-07-28", "2025-11-25"], ["1999", "2025-11-25"]]) {
    const [hello, list, ...rest] =
      replies(greeting(asked), line(undefined, "notifications/initialized"), line(1, "tools/list"));
    assert.deepEqual([hello.result.protocolVersion, hello.result.capabilities, rest], [given, { tools: {} }, []]);
    assert.deepEqual(Object.keys(list.result), ["tools"]);
  }
});

test("without a handshake, each request must say its version and its capabilities", () => {
  const [found, list, bare, half, future, ping] = replies(
    line(1, "server/discover", { _meta }), line(2, "tools/list", { _meta }), line(3, "tools/list"),
    line(4, "tools/list", { _meta: { [VERSION]: "2026-07-28" } }),
    line(5, "tools/list", { _meta: { ..._meta, [VERSION]: "2099-01-01" } }), line(6, "ping"));
  for (const { result } of [found, list]) {
    assert.deepEqual([result.resultType, typeof result.ttlMs, result.cacheScope], ["complete", "number", "private"]);
    assert.equal(result._meta["io.modelcontextprotocol/serverInfo"].name, "kiln");
  }
  assert.deepEqual([bare, half, future].map(({ error }) => error.code), [-32602, -32602, -32022]);
  assert.deepEqual(future.error.data, { supported: found.result.supportedVersions, requested: "2099-01-01" });
  assert.deepEqual(ping.result, {});
});

test("a bad line gets an error, and the server carries on", () => {
  const bad = [
    ['{"jsonrpc": "2.0", "id": 1, "meth\n', -32700],
    [Buffer.from([0x22, 0xff, 0xfe, 0x22, 0x0a]), -32700],
    [`${"[".repeat(100000)}\n`, -32700],
    [`"${"x".repeat(33 * 1024 * 1024)}"\n`, -32600],
    ["7\n", -32600],
    [line(null, "ping"), -32600],
    [line(1, "resources/list"), -32601],
    [line(1, "initialize", {}), -32602],
    [line(1, "tools/list", { cursor: "next" }), -32602],
    [line(1, "tools/call"), -32602],
    [line(1, "tools/call", ["docs"]), -32602],
    [line(1, "tools/call", { name: "docs", arguments: "map.door" }), -32602],
  ];
  const unanswered = ["\r\n", line(undefined, "notifications/cancelled", { requestId: 99 }),
    line(undefined, "notifications/cancelled"), line(undefined, "tools/call", { name: "docs" })];
  const last = line("last", "tools/call", { name: "validate", arguments: { operands: ["yard.json"] } });
  const [, ...answers] = replies(greeting("2025-11-25"), ...bad.map(([text]) => text), ...unanswered, last);
  assert.equal(answers.pop().result.isError, false);
  assert.deepEqual(answers.map(({ error }) => error.code), bad.map(([, code]) => code));
});

test("a folder that is not there is named on standard error", () => {
  const ran = spawnSync(program, ["mcp", "nowhere"], { cwd: scratch, encoding: "utf8" });
  assert.deepEqual([ran.status, ran.stdout], [3, ""]);
  assert.match(ran.stderr, /cannot go into nowhere/);
});

async function until(condition) {
  while (!condition()) {
    await setTimeout(20);
  }
}

test("a long call reports progress, lets others by, and ends when it is cancelled", async (context) => {
  const server = spawn(program, ["mcp"], { cwd: scratch, env, stdio: ["pipe", "pipe", "inherit"] });
  context.after(() => server.kill());
  const heard = [];
  createInterface(server.stdout).on("line", (text) => heard.push(JSON.parse(text)));
  const children = () => readFileSync(`/proc/${server.pid}/task/${server.pid}/children`, "utf8").trim();
  const reports = () => heard.filter(({ params }) => params?.progressToken === "slow").length;
  const endless = (id) => line(id, "tools/call", { name: "play", _meta: { ..._meta, progressToken: "slow" },
    arguments: { operands: ["yard.json"], rounds: 100000, bots: 8, threads: 1 } });
  async function ask(id, method, params) {
    server.stdin.write(line(id, method, { ...params, _meta }));
    await until(() => heard.some((message) => message.id === id));
  }

  server.stdin.write(endless(1));
  await ask(2, "ping");
  await ask(3, "tools/call", { name: "validate", arguments: { operands: ["yard.json"] } });
  await until(() => reports() > 0);
  assert.notEqual(children(), "");
  server.stdin.write(line(undefined, "notifications/cancelled", { requestId: 1 }));
  await ask(4, "ping");
  const count = reports();
  await until(() => children() === "");
  await ask(5, "ping");
  assert.deepEqual([heard.filter(({ id }) => id).map(({ id }) => id), reports()], [[2, 3, 4, 5], count]);

  server.stdin.write(endless(6));
  await until(() => children() !== "");
  const child = Number(children());
  server.kill();
  assert.deepEqual(await once(server, "exit"), [0, null]);
  assert.throws(() => process.kill(child, 0), { code: "ESRCH" });
});
