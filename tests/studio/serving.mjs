// Runs `kiln serve` in a repository, and talks to it. Everything here waits on events.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { createConnection } from "node:net";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { program } from "../e2e/kiln.mjs";

const running = new Set();
after(() => running.forEach((child) => child.kill("SIGKILL")));

// The lines of a stream, as they come. `until` gives the first truthy value of a function of them.
function follow(input, read) {
  const lines = [];
  const events = new EventEmitter().setMaxListeners(0);
  let ended = false;
  createInterface({ input }).on("error", () => {}).on("line", (line) => events.emit("news", lines.push(read(line))));
  input.on("close", () => events.emit("news", (ended = true)));
  async function until(holds) {
    while (!holds(lines)) {
      assert.ok(!ended, `it ended after ${JSON.stringify(lines).slice(-2000)}`);
      await once(events, "news");
    }
    return holds(lines);
  }
  return { lines, until };
}

export function launch(cwd, ...words) {
  const child = spawn(program, words, { cwd });
  running.add(child);
  const [output, errors] = [follow(child.stdout, String), follow(child.stderr, String)];
  const ended = once(child, "close").then(([status]) => {
    running.delete(child);
    assert.doesNotMatch(errors.lines.join("\n"), /Sanitizer|runtime error/);
    return status;
  });
  const result = async () => ({ status: await ended, ...JSON.parse(output.lines.at(-1)) });
  return { child, output, errors, ended, result };
}

export const request = (id, method, params) => ({ jsonrpc: "2.0", id, method, params });

export async function connect(path) {
  const socket = createConnection(path);
  await once(socket, "connect");
  socket.on("error", () => {}).unref();
  const { lines, until } = follow(socket, JSON.parse);
  let last = 0;
  let taken = 0;
  const client = {
    socket, lines, until,
    send: (message) => socket.write(`${JSON.stringify(message)}\n`),
    reply: (id) => until(() => lines.find((message) => message.id === id)),
    ask(method, params) {
      client.send(request(`ask ${++last}`, method, params));
      return client.reply(`ask ${last}`);
    },
    async call(method, params) {
      const { result, error } = await client.ask(method, params);
      assert.equal(error, undefined);
      return result;
    },
    pushed: (method) => lines.filter((message) => message.method === method).map(({ params }) => params),
    nth: (method, index) => until(() => client.pushed(method)[index]),

    // What has been pushed since the last time, once the server has checked all that is saved.
    async news() {
      await client.call("serve.status");
      const all = (method, key) =>
        lines.slice(taken).filter((message) => message.method === method).flatMap(({ params }) => params[key]);
      const news = { added: all("problems", "added"), cleared: all("problems", "cleared"),
        checked: [...new Set(all("checked", "files").map(({ file }) => file))].sort() };
      taken = lines.length;
      return news;
    },
  };
  return client;
}

// The server, once it has checked the repository, and a first client. It is stopped when the test ends.
export async function serve(context, repository, ...words) {
  const server = launch(repository.path(), "serve", ...words);
  await server.errors.until((lines) => lines.some((line) => line.startsWith("Serving on")));
  context.after(() => server.child.kill("SIGTERM") && server.ended);
  const join = () => connect(repository.path(".kiln/serve.sock"));
  const client = await join();
  await client.call("serve.status");
  return { ...server, join, client };
}
