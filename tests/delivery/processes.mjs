// Starts real processes for a test, and ends them by their ids when it is over.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { program, scratch } from "../e2e/kiln.mjs";

const running = new Set();
const finished = [];
process.prependListener("exit", () => running.forEach((child) => child.kill("SIGKILL")));

// `output` and `log` grow as it runs.
export function start(executable, words, options = {}) {
  const child = spawn(executable, words, { cwd: scratch, ...options });
  Object.assign(child, { output: "", log: "", ended: once(child, "close") });
  child.stdout.setEncoding("utf8").on("data", (text) => { child.output += text; });
  child.stderr.setEncoding("utf8").on("data", (text) => { child.log += text; });
  child.stdin.on("error", () => {}).end(options.input);
  // A paused process is woken first. Sent later, SIGCONT could cancel the SIGSTOP with which
  // LeakSanitizer halts a process that is exiting, and it would then wait for ever.
  child.stop = async (signal = options.stopSignal ?? "SIGTERM") => {
    child.kill("SIGCONT");
    child.kill(signal);
    return (await child.ended)[0];
  };
  running.add(child);
  child.on("close", () => {
    running.delete(child);
    finished.push(child);
  });
  return child;
}

// Later processes go first, as they may depend on earlier ones.
after(async () => {
  for (const child of [...running].reverse()) {
    await child.stop();
  }
  finished.forEach((child) => assert.doesNotMatch(child.log, /Sanitizer|runtime error|CRITICAL/));
});

// A kiln command's result, with its exit code as `status`.
export async function command(words, env = {}, input = undefined) {
  const child = start(program, words, { env: { ...process.env, ...env }, input });
  const [status] = await child.ended;
  assert.doesNotMatch(child.log, /Sanitizer|runtime error/);
  return words.includes("--text") ? { text: child.output, status } : { ...JSON.parse(child.output), status };
}

// The first thing that `probe` gives that is true. The limit only keeps a broken test from hanging.
export async function eventually(probe, what = probe.toString(), seconds = 120) {
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline; await sleep(40)) {
    const value = await probe();
    if (value) {
      return value;
    }
  }
  return assert.fail(`never happened: ${what}`);
}

export const events = (child, name) => child.log.split("\n").slice(0, -1).filter((line) => line.startsWith("{"))
  .map((line) => JSON.parse(line)).filter(({ event }) => event === name);

export async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}
