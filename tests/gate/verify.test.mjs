// kiln verify: the ladder, regressions and restyles.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { at, block, kiln, run, save, scratch, succeeds } from "../e2e/kiln.mjs";
import { brokenProgram } from "./gate.mjs";
import { folder, playtest, yard } from "./playtests.mjs";

const opens = playtest({ assert: [{ that: "gate.open" }] });
const files = (map = yard(), others = {}) => ({ "map.json": map, "test.json": opens, ...others });
const jammed = yard(block("map.plate", "plate", { at: at(-8, 0) }));
const statuses = ({ rungs }) => rungs.map(({ status }) => status).join(" ");
const against = (old, now) => kiln("verify", folder(now), "--against", folder(old), "--rung", "play");

test("good content is green on every rung, and other JSON is passed over", () => {
  const report = succeeds("verify", folder(files(yard(), { "package.json": { name: "mine" }, ".cache/a.json": "{" })));
  assert.equal(statuses(report), "green green green green");
  assert.equal(report.headline, "Checked 1 map and 1 playtest: every file is valid, " +
    "each map starts and runs alike twice, every playtest passes and the look checks find nothing.");
  assert.deepEqual([report.report, report.regressions, report.restyle], [1, [], null]);
  assert.equal(report.rungs[1].items[0].ticks, 600);
  assert.equal(statuses(succeeds("verify", folder({ "map.json": yard() }), "--rung", "play")), "green green empty");
});

test("a rung runs only when those below it are green", () => {
  const invalid = kiln("verify", folder(files(yard(), { "deep/broken.json": "{" })));
  assert.deepEqual([invalid.status, statuses(invalid)], [1, "red skipped skipped skipped"]);
  assert.match(invalid.headline, /^Failed validation, in deep\/broken.json/);
  const failing = kiln("verify", folder(files(jammed)));
  assert.equal(statuses(failing), "green green red skipped");
  assert.match(failing.headline, /^Failed playtesting, in test.gate: expected gate.open at the end/);
});

test("lint only warns, and two documents may not share an id", () => {
  const warned = kiln("verify", folder(files(yard(block("logic.not", "idle", { in: "plate.pressed" })))), "--rung",
    "spec");
  assert.deepEqual([warned.status, warned.ok, warned.diagnostics.map(({ code }) => code)], [2, true, ["unused"]]);
  assert.equal(kiln("verify", folder({ "a.json": yard(), "b.json": yard() })).diagnostics[0].code, "duplicate-id");
  assert.equal(kiln("verify", folder({ "notes.txt": "" })).status, 1);
  assert.equal(kiln("verify", "nowhere").status, 3);
});

test("scenery that hides the fighters is red at frames, at its own line", () => {
  const curtain = block("shape", "curtain",
    { kind: "box", at: at(0, 3), size: at(30, 12), fill: "#203040", layer: "top" });
  const report = kiln("verify", folder({ "map.json": yard(curtain) }));
  assert.equal(statuses(report), "green green empty red");
  assert.ok(report.diagnostics.some(({ path, hint }) => path === "/blocks/5" && /kiln preview/.test(hint)));
});

test("an error is listed however many warnings came before it", () => {
  const idle = Array.from({ length: 55 }, (_, index) => block("logic.not", `idle${index}`, { in: "plate.pressed" }));
  const report = kiln("verify", folder(files(yard(...idle, block("map.plate", "plate", { at: at(-8, 0) })))));
  assert.deepEqual([report.diagnostics.length, report.diagnostics.at(-1).code], [50, "assertion-failed"]);
});

test("what was green and is red is a regression, and comes first", () => {
  const fresh = playtest({ id: "test.fresh", assert: [{ that: "game.alive == 5" }] });
  const report = against(files(), files(jammed, { "a.json": fresh }));
  assert.match(report.headline, /^REGRESSION: test.gate passed in .* failed playtesting here: expected gate.open/);
  assert.deepEqual(report.regressions.map(({ kind, id, rung }) => [kind, id, rung]),
    [["playtest", "test.gate", "play"]]);
  assert.deepEqual([report.ok, report.changed, report.restyle], [false, ["test.map"], null]);
  assert.deepEqual(against(files(jammed), files(jammed)).regressions, []);
  assert.deepEqual(against(files(), files("{")).regressions.map(({ id, rung }) => [id, rung]),
    [["test.map", "spec"], ["test.gate", "spec"]]);
});

test("what was deleted is named, and what was only moved is not", () => {
  const report = against(files(), { "moved/yard.json": yard() });
  assert.deepEqual([report.status, report.deleted.map(({ id }) => id)], [2, ["test.gate"]]);
  assert.match(report.headline, /Deleted since .*: test.gate\.$/);
});

test("a git revision is read whole, with what lies outside the folder", () => {
  const root = folder({ "maps/map.json": yard(), "tests/test.json": { ...opens, with: ["../maps"] },
    "tests/b.json": { ...opens, id: "test.b", map: "../maps/map.json" } });
  const git = (...words) => execFileSync("git",
    ["-C", join(scratch, root), "-c", "user.name=a", "-c", "user.email=a@example.com", ...words], { stdio: "pipe" });
  git("init");
  git("add", ".");
  git("commit", "-m", "First");
  const verify = (revision) => kiln("verify", `${root}/tests`, "--against", revision, "--rung", "play");
  assert.equal(verify("HEAD").status, 0);
  save(`${root}/maps/map.json`, yard(block("map.art", "art", { theme: "builtin:theme/temple" })));
  assert.equal(verify("HEAD").restyle.ticks, 2 * 240);
  save(`${root}/maps/map.json`, jammed);
  rmSync(join(scratch, root, "tests/b.json"));
  assert.match(verify("HEAD").headline, /^REGRESSION: test.gate passed in HEAD, .* Deleted since HEAD: test.b\.$/);
  assert.deepEqual([verify("nonsense").status, verify("--output=x").status], [3, 3]);
});

test("a change of look is proved on every tick of boot and play", () => {
  const painted = yard(block("map.plate", "plate", { at: at(-5, 0), color: "#ff9d42" }),
    block("map.art", "art", { theme: "builtin:theme/temple" }));
  const report = against(files(), files({ ...painted, name: "NEW" }));
  assert.deepEqual(report.restyle, { ok: true, proved: true, maps: ["test.map"], runs: 2, ticks: 600 + 240 });
  assert.match(report.headline, /Only the look of 1 map has changed, and all 840 ticks/);
  assert.equal(against(files(), files()).restyle, null);
  const nudged = against(files(), files(yard(block("map.plate", "plate", { at: at(-5.001, 0), color: "#ff9d42" }))));
  assert.deepEqual([nudged.ok, nudged.restyle, nudged.changed], [true, null, ["test.map"]]);
});

const sign = block("text", "sign", { text: "HELLO", at: at(0, 4) });

test("scenery changes no state, even when it comes before a block that deals a death", () => {
  const saw = block("map.saw", "saw", { at: at(7, 0.5), radius: "0.7m", damage: 100 });
  const dies = playtest({ tape: { inputs: [{ at: "1s", player: 1, press: "right" }] },
    metrics: [{ metric: "deaths", block: "saw", min: 1 }] });
  const old = { "map.json": yard(saw), "test.json": dies };
  assert.equal(against(old, { ...old, "map.json": yard(sign, saw) }).restyle.proved, true);
});

test("a change of look that does change a state is red, at the first tick that differs", () => {
  const culprit = block("broken.counting", "culprit", { from: "70t" });
  const [now, old] = [folder({ "map.json": yard(culprit, sign) }), folder({ "map.json": yard(culprit) })];
  const report = run(["verify", now, "--against", old], {}, brokenProgram);
  assert.deepEqual([report.ok, report.restyle.ok, statuses(report)], [false, false, "green red skipped skipped"]);
  assert.match(report.diagnostics.find(({ code }) => code === "restyle-changed-play").message, /from tick 70 /);
});
