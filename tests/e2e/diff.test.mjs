// kiln diff.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { at, block, kiln, map, read, save, scratch, succeeds } from "./kiln.mjs";

const trap = (p) => block("map.spikes", "trap", { at: at(0, 0), ...p });
const diff = (old, now, ...words) =>
  succeeds("diff", save("new.json", now), "--against", save("old.json", old), ...words);
const changes = (result) => result.changed.map(({ id, param, old, new: now }) => [id, param, old, now]);

test("layout, key order, units' spelling and written-out defaults are no difference", () => {
  const old = map(trap({ span: "2.5m", rest: { expr: "1s*alive", else: "1s" }, trigger: "game.time>=1.5s" }));
  const now = map({ p: { trigger: "game.time  >= 90t", warning: "1000ms", span: "250 cm", at: ["0mm", "0cm"],
    rest: { else: "60t", expr: "mul(1000ms, (alive))" } }, id: "trap", b: "map.spikes" });
  const result = diff(JSON.stringify(old), { studio: { notes: "New." }, ...now });
  assert.deepEqual([result.identical, result.changed], [true, []]);
});

test("a changed parameter comes with both values as an author writes them, defaults too", () => {
  const rest = { expr: "(8 - alive) * 1s", else: "2s" };
  const result = diff(map(trap({ span: "300cm", trigger: "game.kill" })), map(trap({ lethal: true, rest })));
  assert.equal(result.identical, false);
  assert.deepEqual(changes(result), [["trap", "span", "3m", "2m"], ["trap", "rest", "3s", rest],
    ["trap", "trigger", "game.kill", null], ["trap", "lethal", false, true]]);
  assert.deepEqual(result.wiring, { added: [{ kind: "formula", from: "game.alive", to: "trap.rest" }],
    removed: [{ kind: "wire", from: "game.kill", to: "trap.trigger" }] });
  assert.deepEqual([result.cost.formulas, result.cost.wires], [{ old: 0, new: 1 }, { old: 1, new: 0 }]);
});

test("blocks are matched by id, and their order counts", () => {
  const beat = block("logic.timer", "beat", { time: "2s" });
  const result = diff(map(trap()), map(beat));
  assert.deepEqual(result.added, [{ id: "beat", block: "logic.timer", params: { time: "2s" } }]);
  assert.deepEqual([result.removed.map(({ id }) => id), result.changed], [["trap"], []]);

  const swapped = diff(map(trap(), beat), map(beat, trap()));
  assert.deepEqual([swapped.identical, swapped.moved, swapped.changed], [false, ["trap"], []]);
});

test("a rule put at the start of the timeline changes none of the others", () => {
  const timed = (...timeline) => ({ ...map(trap()), timeline });
  const [start, stop] = [{ at: "5s", do: "trap.start" }, { at: "9s", do: "trap.stop" }];
  const result = diff(timed(start, stop), timed({ on: "game.kill", do: "trap.fire" }, start, { ...stop, at: "10s" }));
  assert.deepEqual(result.added.map(({ id }) => id), ["timeline.0"]);
  assert.deepEqual([changes(result), result.removed, result.moved], [[["timeline.2", "at", "9s", "10s"]], [], []]);
});

test("the header and variants are compared, and a variant hides nothing", () => {
  const varied = (dim, low) => ({ ...map(block("map.look", "look", { dim })),
    variants: { tier: { high: { look: { dim: "50%" } }, low: { look: { dim: low } } } } });
  const result = diff(varied("10%", "0%"), { ...varied("20%", "5%"), name: "NEW" });
  assert.deepEqual(result.header, [{ key: "name", old: "", new: "NEW" }]);
  assert.deepEqual(result.changed.map(({ variant, old }) => [variant, old]), [[undefined, "10%"], ["tier/low", "0%"]]);
});

test("the old side may be a pack, a built-in or a git revision", () => {
  succeeds("pack", save("same.json", map(trap())), "-o", "same.sbp");
  assert.equal(succeeds("diff", "same.json", "--against", "same.sbp").identical, true);

  const meadow = { ...JSON.parse(readFileSync("content/builtin/theme/meadow.json", "utf8")), id: "my.theme" };
  const against = (name) => kiln("diff", save("theme.json", meadow), "--against", `builtin:theme/${name}`);
  assert.deepEqual([against("meadow").identical, against("glacier").identical], [true, false]);
  assert.match(against("medow").diagnostics[0].hint, /builtin:theme\/meadow/);

  const file = save("a repo/maps/$(x) map.json", map(trap()));
  const git = (...words) => execFileSync("git", ["-c", "user.name=A", "-c", "user.email=a@example.com", ...words],
    { cwd: join(scratch, "a repo") });
  git("init", "-q");
  git("add", ".");
  git("commit", "-qm", "Add a map");
  assert.equal(succeeds("diff", file, "--against", "HEAD").identical, true);
  save(file, map(trap({ damage: 50 })));
  assert.deepEqual(changes(succeeds("diff", file, "--against", "HEAD")), [["trap", "damage", 35, 50]]);
  assert.equal(kiln("diff", file, "--against", "HEAD~1").status, 1);
  assert.equal(kiln("diff", file, "--against", "missing.json").status, 1);
  assert.equal(kiln("diff", file, "--against=--batch").status, 3);
});

test("a shared document that differs is named", () => {
  const palette = (mud) =>
    save("tones.json", { doc: "palette", id: "test.tones", blocks: [block("palette", "main", { slots: { mud } })] });
  succeeds("pack", save("same.json", map()), palette("#806040"), "-o", "both.sbp");
  succeeds("pack", "same.json", palette("#604020"), "-o", "darker.sbp");
  const { identical, documents } = succeeds("diff", "darker.sbp", "--against", "both.sbp");
  assert.deepEqual([identical, documents], [false, ["test.tones"]]);
});

test("the strip marks pixels only at the times when the maps look different", () => {
  const words = ["-o", "strip.png", "--at", "0.5s,2.5s"];
  const { frames, files } = diff(map(trap({ rest: "1s" })), map(trap({ rest: "9s" })), ...words);
  assert.deepEqual(frames.map(({ tick, pixels }) => [tick, pixels > 0]), [[30, false], [150, true]]);
  assert.ok(frames[1].share < 0.05);
  assert.deepEqual([files, read("strip.png").toString("latin1", 1, 4)], [["strip.png"], "PNG"]);
  assert.deepEqual(diff(map(), map(), ...words, "--bots", "4").frames.map(({ pixels }) => pixels), [0, 0]);
});
