// serve.mjs KILN FOLDER NGINX: has a registry and nginx serve the same content list to wrk, in turns,
// and prints the median requests a second of each as JSON.
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

const PACKS = 200;
const ROUNDS = 5;
const PATH = "/lists/internal.sbl";
const [kiln, work, nginx] = process.argv.slice(2);
const folder = join(work, "serve");
const env = { PATH: process.env.PATH, XDG_CONFIG_HOME: folder };

const started = [];
process.on("exit", () => started.forEach((child) => child.kill()));

function start(program, ...words) {
  started.push(spawn(program, words, { cwd: folder, env, stdio: ["ignore", "pipe", "ignore"] }));
  return started.at(-1);
}

async function startRegistry() {
  const [line] = await once(start(kiln, "registry", "--listen", "127.0.0.1:0", "--threads", "1").stdout, "data");
  env.KILN_REGISTRY = JSON.parse(line).url;
  const worker = start(kiln, "worker");
  const input = readFileSync(join(folder, "registry/keys/first-password.txt"));
  execFileSync(kiln, ["login", "admin"], { env, input });
  const rig = JSON.parse(readFileSync(new URL("../content/templates/rig/basic.json", import.meta.url)));
  const run = promisify(execFile);
  const publish = async (lane, lanes) => {
    for (let index = lane; index < PACKS; index += lanes) {
      writeFileSync(join(folder, `${lane}.json`), JSON.stringify({ ...rig, id: `shop.rig.lantern-${index}` }));
      await run(kiln, ["publish", `${lane}.json`], { cwd: folder, env });
    }
  };
  await Promise.all(Array.from({ length: 8 }, (_, lane) => publish(lane, 8)));
  worker.kill();
  return env.KILN_REGISTRY + PATH;
}

// One process, as the registry has one thread, and with all that nginx needs to be at its best.
async function startNginx(bytes) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  mkdirSync(join(folder, "lists"));
  writeFileSync(join(folder, PATH), bytes);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path .;`);
  writeFileSync(join(folder, "nginx.conf"), `daemon off; master_process off; pid nginx.pid;
    events { worker_connections 2048; }
    http {
      ${temporary.join(" ")} access_log off; sendfile on; tcp_nopush on; keepalive_requests 100000000;
      open_file_cache max=10; server { listen 127.0.0.1:${port} backlog=4096; root .; }
    }`);
  start(nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr");
  await sleep(500);
  return `http://127.0.0.1:${port}${PATH}`;
}

function rate(url, connections) {
  const report = execFileSync("wrk", ["-t1", `-c${connections}`, "-d2s", url], { encoding: "utf8" });
  if (/Non-2xx|Socket errors/.test(report)) {
    throw new Error(report);
  }
  return Number(report.match(/Requests\/sec:\s*([\d.]+)/)[1]);
}

const download = async (url) => Buffer.from(await (await fetch(url)).arrayBuffer());
const median = (values) => values.sort((first, second) => first - second)[values.length >> 1];

rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
const ours = await startRegistry();
const bytes = await download(ours);
const peer = await startNginx(bytes);
if (!bytes.equals(await download(peer))) {
  throw new Error("the two serve different bytes");
}
const figures = { bytes: bytes.length };
for (const connections of [64, 1000]) {
  const rounds = Array.from({ length: ROUNDS }, () => [rate(ours, connections), rate(peer, connections)]);
  figures[connections] = { ours: median(rounds.map(([first]) => first)), peer: median(rounds.map(([, last]) => last)) };
}
console.log(JSON.stringify(figures));
process.exit();
