// A change is all or nothing, whatever befalls the process that applies it.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync, readlinkSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { at, block, program, run, soaking } from "../e2e/kiln.mjs";
import { named, note, repository, yard } from "./proposing.mjs";

const [old, fresh] = ["packs/main/gone/old.json", "packs/main/new/parts.json"];
const parts = (id) => ({ doc: "logic", id,
  groups: { tower: { blocks: [block("map.solid", "wall", { at: at(0, 0), size: at(1, 1) })] } } });
const using = (id) => named("main.yard", { use: `${id}/tower`, id: "left", at: at(-8, 0) });

// No part of this change is valid without the rest. It rejects an alternative too.
const repo = repository({ [old]: parts("main.old"), [yard]: using("main.old") });
repo.propose("Other", [note("OTHER")], "--group", "options");
const id = repo.propose("Move", [{ file: old, base: repo.hash(old), delete: true },
  { file: yard, base: repo.hash(yard), content: using("main.new") }, { file: fresh, content: parts("main.new") }],
"--group", "options");
cpSync(repo.root, `${repo.root} kept`, { recursive: true });

function reset() {
  rmSync(repo.root, { recursive: true });
  cpSync(`${repo.root} kept`, repo.root, { recursive: true });
}

// Unless soaking, it spares the calls that only make the scratch copy.
function befall(mishap, number, words = ["changes", "approve", id]) {
  const env = { ...process.env, LD_PRELOAD: join(dirname(program), "../lib/libmishap.so"), MISHAP: mishap,
    MISHAP_AT: number, ...soaking ? {} : { MISHAP_FROM: ".kiln-change" },
    ASAN_OPTIONS: `${process.env.ASAN_OPTIONS ?? ""}:verify_asan_link_order=0` };
  const ran = spawnSync(program, words, { cwd: repo.root, env, encoding: "utf8" });
  assert.doesNotMatch(ran.stderr, /Sanitizer|runtime error|cannot be preloaded/);
  return { ...ran, calls: ran.stderr.split("\n").filter((line) => line.startsWith("call ")) };
}

const lastEvent = (change) => repo.json(`changes/${change}.json`).history.at(-1).event;
const other = repo.kiln("changes").changes[0].id;
const state = () => ({ content: repo.content(), events: [lastEvent(id), lastEvent(other)],
  journal: existsSync(join(repo.root, ".kiln/journal.json")) });
const before = state();
const { calls } = befall("kill", 0);
const after = state();
const numberOf = (pattern) => calls.findIndex((call) => pattern.test(call)) + 1;

function outcome(what) {
  const now = state();
  assert.ok(isDeepStrictEqual(now, before) || isDeepStrictEqual(now, after), what);
  return isDeepStrictEqual(now, after) ? "applied" : "untouched";
}

test("the journal is on the disk before any file changes, and each file is before the journal goes", () => {
  assert.deepEqual(after.events, ["applied", "rejected"]);
  const renames = calls.flatMap((call, i) => /^call rename (?!.*scratch)/.test(call) ? [i] : []);
  assert.equal(renames.length, 5);
  for (const i of renames) {
    assert.match(calls[i - 1], /^call sync .*\.tmp$/);
    assert.equal(calls[i + 1], `call sync ${join(repo.root, dirname(calls[i].slice("call rename ".length)))}`);
  }
  assert.ok(numberOf(/rename \.kiln\/journal/) < numberOf(/^call \w+ packs\//));
  assert.match(calls.at(-2), /remove \.kiln\/journal/);
});

test("killed before any call, it is all or nothing to the next command", (t) => {
  t.diagnostic(`killed at each of ${calls.length} calls`);
  const outcomes = calls.map((call, i) => {
    reset();
    assert.equal(befall("kill", i + 1).signal, "SIGKILL", call);

    // The command may be any, and may be run from anywhere.
    const shown = i % 2 ? repo.kiln("show", yard) : run(["show", join(repo.root, yard)]);
    assert.equal(shown.text, repo.read(yard).toString());
    return outcome(call);
  });
  const committed = numberOf(/rename \.kiln\/journal/);
  assert.deepEqual(outcomes, calls.map((_, i) => i < committed ? "untouched" : "applied"));
});

test("the command that finishes it may be killed too", () => {
  for (let number = 1, killed = true; killed; number += soaking ? 1 : 5) {
    reset();
    befall("kill", numberOf(/rename \.kiln\/journal/) + 1);
    killed = befall("kill", number, ["show", yard]).signal === "SIGKILL";
    repo.kiln("show", yard);
    assert.equal(outcome(`call ${number}`), "applied");
  }
});

test("when a call fails, the change is taken back, or else it is finished", () => {
  calls.forEach((call, i) => {
    if (soaking || /^call (write|rename|mkdir)/.test(call)) {
      reset();
      const { status } = befall("fail", i + 1);
      const early = /journal|\/\.kiln$/.test(call) && i > calls.length - 3 && repo.kiln("show", yard);
      assert.equal(outcome(call), status === 0 || early ? "applied" : "untouched", call);
    }
  });
});

test("what a person saves after the kill is kept", () => {
  reset();
  befall("kill", numberOf(/rename packs\/main\/yard/));
  repo.save(yard, "an hour's work");
  assert.deepEqual(repo.kiln("changes").diagnostics.map(({ code }) => code), ["set-aside", "change-finished"]);
  assert.deepEqual(repo.content(), { ...after.content, [`${yard}.conflict`]: "an hour's work" });
});

// It holds the lock to write, and has opened packs/ since it took that.
function awaitsReaders({ pid }) {
  const descriptors = () => readdirSync(`/proc/${pid}/fd`);
  try {
    return descriptors().some((number) => /FLOCK.*WRITE/.test(readFileSync(`/proc/${pid}/fdinfo/${number}`))) &&
      descriptors().some((number) => readlinkSync(`/proc/${pid}/fd/${number}`).endsWith("/packs"));
  } catch {
    return false; // One was closed meanwhile.
  }
}

async function saveWhileItWaits(verb, file, content) {
  const reader = spawn("flock", ["--shared", join(repo.root, "packs"), "sh", "-c", "echo; cat"]);
  await once(reader.stdout, "data");
  const decider = spawn(program, ["changes", verb, id], { cwd: repo.root });
  const output = text(decider.stdout);
  while (decider.exitCode === null && !awaitsReaders(decider)) {
    await setTimeout(5);
  }
  repo.save(file, content);
  const saved = state();
  reader.stdin.end();
  const { diagnostics } = JSON.parse(await output);
  assert.deepEqual(state(), saved);
  return diagnostics[0];
}

test("a save while a change waits for readers is kept, and the change is refused", async () => {
  reset();
  assert.equal((await saveWhileItWaits("approve", yard, named("main.yard"))).code, "stale");
  reset();
  const user = "packs/main/user.json";
  assert.equal((await saveWhileItWaits("approve", user, { ...using("main.old"), id: "main.user" })).file, user);
  reset();
  repo.decide("approve", id);
  assert.equal((await saveWhileItWaits("undo", yard, named("main.yard"))).code, "stale");
});

test("a journal cannot lead out of the packs", () => {
  reset();
  const [edit] = repo.json(`changes/${id}.json`).edits.slice(-1);
  repo.save(".kiln/journal.json", { journal: 1, edits: [{ ...edit, file: ".mcp.json" }] });
  assert.equal(repo.kiln("show", yard).diagnostics[0].code, "bad-journal");
  assert.ok(!existsSync(join(repo.root, ".mcp.json")));
});

test("readers that run meanwhile never see half of a change", async () => {
  reset();
  let working = true;
  const readers = Array.from({ length: 3 }, async () => {
    const faults = [];
    while (working) {
      faults.push(...(await repo.start("verify", "packs", "--rung", "spec")).diagnostics
        .filter(({ severity }) => severity === "error"));
    }
    return faults;
  });
  const results = [await repo.start("changes", "approve", id)];
  while (results.at(-1).ok && results.length < (soaking ? 60 : 6)) {
    results.push(await repo.start("changes", "undo", results.at(-1).id));
  }
  working = false;
  assert.deepEqual([(await Promise.all(readers)).flat(), results.at(-1).diagnostics], [[], []]);
});
