// Blocks that break the rules of determinism are refused by tick, block and field.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import test from "node:test";
import { block, kiln, map, save, scratch } from "../e2e/kiln.mjs";
import { brokenProgram } from "./gate.mjs";

const only = ["--only", "determinism", "--no-cache"];
const stageOf = (report) => report.stages.find(({ name }) => name === "determinism");

function gate(name, from, more = {}) {
  const file = save(`${name}.json`, { ...map(block(`broken.${name}`, "culprit", { from: `${from}t` })), ...more });
  const ran = spawnSync(brokenProgram, ["gate", file, "--fast", ...only], { cwd: scratch, encoding: "utf8" });
  assert.equal(ran.stderr, "");
  return { ...JSON.parse(ran.stdout), status: ran.status };
}

// Each is a block of tests/gate/broken, its first bad tick, and what must be said of it.
const faults = [
  ["global", 7, "runs-differ", /^value .* is \d+ in one run, and \d+ in another just like it$/, /static or global/],
  ["address", 11, "runs-differ", /^value .* in another just like it$/, /an address/],
  ["heap", 13, "reads-fresh-memory", /^value .* is 90 in one run, and 165 when fresh memory/, /before it is read/],
  ["stack", 17, "reads-fresh-memory", /^value .* is 90 in one run, and 165 when fresh memory/, /local variable/],
  ["tier", 19, "reads-look", /^value .* is 2 in the usual variant, and 0 on another tier$/, /The tier differs/],
  ["language", 23, "reads-look", /^value .* is 0 in the usual variant, and 1 in another language$/, /only drawing/],
  ["gore", 29, "reads-look", /^\(effect\)\.damage .* is 2 in .* 3 at another level of gore$/, /The gore/],
  ["platform", 0, "reads-look", /^\(collider\)\.point\.x .* is 1\.00000 in .* 2\.00000 on another platform$/, /only/],
  ["drawing", 31, "changed-by-showing", /^random .* makes 1 draw unseen, and 2 when .* drawn/, /their own/],
  ["secret", 37, "state-not-declared", /^value .* is 37 as played, and 2 when .* declared fields$/, /Add a row/],
  ["range", 41, "state-out-of-range", /^small .* is 4 as played, and 3 is the limit/, /widen/],
  ["derived", 43, "state-not-saved", /^value .* is 1 as played, and 0 when the tick is restored/, /row of state/],
];

for (const [name, tick, code, message, hint] of faults) {
  test(`the planted fault "${name}" is refused at its first tick, block and field`, () => {
    const report = gate(name, tick);
    assert.equal(report.status, 1);
    assert.deepEqual(report.stages.filter(({ ok }) => !ok).map((stage) => stage.name), ["determinism"]);
    const [finding, ...rest] = stageOf(report).findings;
    assert.deepEqual([finding.code, finding.tick, finding.block, rest], [code, tick, "culprit", []]);
    assert.match(finding.message, new RegExp(`^at tick ${tick}, \\S+ of culprit \\(broken.${name}\\) `));
    assert.match(finding.message.slice(`at tick ${tick}, `.length), message);
    assert.match(finding.hint, hint);
    assert.match(finding.command, /^kiln gate \w+\.json --only determinism --seed 1 --fast$/);
  });
}

test("a fault that needs the mirror and one of the rules is found, with that run", () => {
  const [{ run, tick }] = stageOf(gate("rare", 5, { variants: { mirror: true } })).findings;
  assert.deepEqual([run.mirror, run.hazards, tick], [true, false, 5]);
});

test("a block like those but sound passes, and its one draw in each tick is recorded", () => {
  const stage = stageOf(gate("sound", 1));
  assert.deepEqual([stage.ok, stage.findings], [true, []]);
  const { scenario } = stage.metrics["test.map"];
  assert.deepEqual(scenario.draws["culprit.random"], Array.from({ length: scenario.ticks }, (_, i) => [i + 1, 1]));
});

test("a template is deterministic", () => {
  const file = resolve("content/templates/map/puzzle.json");
  const { ok, checked, findings } = stageOf(kiln("gate", file, ...only, "--fast"));
  assert.deepEqual({ ok, checked, findings }, { ok: true, checked: 1, findings: [] });
});
