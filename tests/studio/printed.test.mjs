// Every command that the README and the playbook print, run as it is printed.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { filesUnder, program, read, run, scratch, succeeds } from "../e2e/kiln.mjs";
import { commandsOf, depth, shortened } from "./printed.mjs";
import { readTable } from "./table.mjs";

const build = resolve(process.env.KILN_BUILD ?? "build");
const env = {
  ...process.env, PATH: dirname(program) + delimiter + process.env.PATH,
  XDG_CACHE_HOME: scratch, XDG_DATA_HOME: scratch, SDL_VIDEODRIVER: "offscreen", SDL_AUDIODRIVER: "dummy",
  MAKEFLAGS: `BUILD=${build}`, // So that make finds this build, and does not start another.
};
const readme = readFileSync("README.md", "utf8");
const playbooks = ["map", "film", "skin"].map((kind) => readFileSync(`docs/playbook/${kind}.md`, "utf8"));

function finishes(command, cwd, input) {
  const ran = spawnSync("sh", ["-c", command], { cwd, env, input, encoding: "utf8", maxBuffer: 1e8 });
  assert.equal(ran.status, 0, `${command}\n${ran.stdout.slice(-3000)}${ran.stderr}`);
  return ran.stdout;
}

// Ends the command with Ctrl-C once it is at work. The window's libraries keep memory to the end.
async function runsUntilStopped(command, cwd, working) {
  const options = { cwd, env: { ...env, ASAN_OPTIONS: "detect_leaks=0" }, stdio: "ignore" };
  const child = spawn("sh", ["-c", `exec ${command}`], options);
  const ended = once(child, "exit");
  while (child.exitCode === null && child.signalCode === null && !working()) {
    await sleep(50);
  }
  assert.ok(child.kill("SIGINT"), `${command} ended by itself`);
  assert.deepEqual(await ended, [0, null], command);
}

async function follow(page, name) {
  let cwd = join(scratch, name);
  mkdirSync(cwd, { recursive: true });
  for (const command of commandsOf(page).filter((line) => !line.startsWith("make "))) {
    if (command.startsWith("cd ")) {
      cwd = join(cwd, command.slice(3));
    } else if (command.startsWith("kiln game")) {
      await runsUntilStopped(command, cwd, () => run(["peek", "--frames", "0"], { cwd, env }).id);
    } else if (command.startsWith("kiln serve")) {
      await runsUntilStopped(command, cwd, () => existsSync(join(cwd, ".kiln/serve.sock")));
    } else if (command.startsWith("kiln mcp")) {
      const ping = '{"jsonrpc": "2.0", "id": 1, "method": "ping"}\n';
      assert.deepEqual(JSON.parse(finishes(command, cwd, ping)).result, {});
    } else {
      finishes(shortened(command), cwd);
    }
  }
}

test("the README's make commands work, and the one that tests is the one that CI runs", () => {
  assert.deepEqual(commandsOf(readme).filter((line) => line.startsWith("make ")), ["make demo", "make test"]);
  assert.match(readFileSync(".ci/run", "utf8"), /^exec make .*\btest$/m);
  assert.match(finishes("make demo", "."), /Wrote .*fight\.mp4[^]*status +live[^]*kiln play \S*synced\.sbp/);

  const prefix = join(scratch, "installed here");
  finishes(readme.match(/`(make install .*?)`/)[1].replace("DIR", `'${prefix}'`), ".");
  assert.ok(run(["new", "--list"], {}, join(prefix, "bin/kiln")).ok);
});

test("the README's commands work in an empty folder", async () => {
  await follow(readme, "readme");
  assert.match(read("readme/yard.html").toString(), /my\.map\.yard/);
  assert.ok(existsSync(join(scratch, "readme/content/AGENTS.md")));
});

test("the playbook leads from a new repository to a pack that passes the gate, with no warning", async () => {
  succeeds("init", "playbook");
  await follow(read("playbook/docs/playbook/map.md").toString(), "playbook");
  const report = JSON.parse(read("playbook/out/report.json"));
  assert.deepEqual([report.ok, report.depth, report.skipped], [true, depth, []]);
});

test("the commands and options that their prose names exist", () => {
  const table = readTable();
  const named = [readme, ...playbooks].flatMap((page) => [...page.matchAll(/`kiln ([a-z]+)([^`]*)`/g)]);
  assert.ok(named.length > 0);
  for (const [whole, name, rest] of named) {
    const words = `${name}${rest} `;
    const options = table.find((command) => words.startsWith(`${command.name} `))?.options.map((option) => option.name);
    assert.ok(options, whole);
    (rest.match(/(?<=--)[\w-]+/g) ?? []).forEach((option) => assert.ok(options.includes(option), whole));
  }
});

test("each of the playbooks' rules is one that a test sees broken", () => {
  const linted = ["lint", "film"].map((name) => readFileSync(`tests/e2e/${name}.test.mjs`, "utf8")).join("");
  const planted = filesUnder("tests/gate/faults", /\.json$/);
  const rules = [...playbooks.join("").matchAll(/\| (Lint|Gate) \| (.*) \|$/gm)];
  assert.ok(rules.length > 0);
  for (const [, checker, codes] of rules) {
    for (const code of codes.match(/[a-z-]+/g)) {
      assert.ok(checker === "Lint" ? linted.includes(`${code} /`) : planted.some((file) => file.includes(`/${code}.`)),
        code);
    }
  }
});

test("every map template meets the playbook's targets", () => {
  for (const { name } of succeeds("new", "--list", "map").templates) {
    succeeds("new", "map", `my.map.${name}`, "--template", name, "-o", `targets/${name}.json`);
    succeeds("new", "playtest", `my.test.${name}`, "--template", "targets", "--map", `my.map.${name}`,
      "-o", `targets/${name}.test.json`);
  }
  assert.equal(succeeds("test", "targets").passed, 5);
});
