// Real processes in rooms, and a proxy that puts bad weather between them. All of it is on loopback.
import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { join } from "node:path";
import { after } from "node:test";
import { eventually, events, start } from "../delivery/processes.mjs";
import { program, scratch } from "../e2e/kiln.mjs";

const sockets = [];
after(() => sockets.splice(0).forEach((socket) => socket.close()));

export async function udp() {
  const socket = createSocket("udp4").on("error", () => {});
  sockets.push(socket);
  await once(socket.bind(0, "127.0.0.1"), "listening");
  return socket;
}

export const portOf = (address) => Number(address.split(":")[1]);

// Each player has a data folder of their own. A bot plays for them.
export function player(name, words, executable = program) {
  const env = { ...process.env, XDG_DATA_HOME: join(scratch, name) };
  const child = start(executable, ["game", "--headless", "--name", name, ...words], { env });
  child.result = async () => {
    const [status] = await child.ended;
    assert.doesNotMatch(child.log, /Sanitizer|runtime error/);
    return { ...JSON.parse(child.output), status };
  };
  return child;
}

export const invitationOf = (child) => eventually(() => {
  assert.equal(child.exitCode, null, child.output);
  return events(child, "hosting")[0]?.join;
}, "a room opens");

export async function host(words, executable = program) {
  const way = words.includes("--relay") ? [] : ["--listen", "127.0.0.1:0"];
  const child = player("Host", ["--host", ...way, ...words], executable);
  return Object.assign(child, { invitation: await invitationOf(child) });
}

export async function relay() {
  const child = start(program, ["relay", "--listen", "127.0.0.1:0"]);
  return Object.assign(child, JSON.parse(await eventually(() => child.output.match(/.*\n/)?.[0], "a relay starts")));
}

// Each datagram is held for the delay, give or take the jitter, which also puts them out of order.
export async function proxy(to, { delay = 0, jitter = 0, loss = 0, repeats = 0 }) {
  const front = await udp();
  const state = { address: `127.0.0.1:${front.address().port}`, carried: 0, lost: 0, overtaken: 0, cut: false };
  const backs = new Map();
  let random = 1;
  const chance = () => (random = random * 48271 % 2147483647) / 2147483647;

  function carry(way, socket, bytes, port) {
    const number = ++way.sent;
    if (state.cut || chance() < loss) {
      state.lost++;
      return;
    }
    for (let copies = chance() < repeats ? 2 : 1; copies > 0; copies--) {
      setTimeout(() => {
        state.carried++;
        state.overtaken += number < way.newest;
        way.newest = Math.max(way.newest, number);
        return sockets.includes(socket) && socket.send(bytes, port, "127.0.0.1");
      }, delay + jitter * (2 * chance() - 1)).unref();
    }
  }

  async function openBack(port) {
    const back = await udp();
    const inward = { sent: 0, newest: 0 };
    back.on("message", (bytes) => carry(inward, front, bytes, port));
    return { back, outward: { sent: 0, newest: 0 } };
  }

  front.on("message", async (bytes, { port }) => {
    backs.set(port, backs.get(port) ?? openBack(port));
    const { back, outward } = await backs.get(port);
    carry(outward, back, bytes, portOf(to));
  });
  return state;
}

export function assertAgree(results, ticks) {
  for (const result of results) {
    assert.deepEqual([result.diagnostics, result.room.desyncs], [[], []]);
    assert.deepEqual([result.ticks, result.hash], [ticks, results[0].hash]);
    assert.ok(result.room.from > 0 || result.room.trail === results[0].room.trail);
  }
}
