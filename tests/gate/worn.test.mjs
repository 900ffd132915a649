// The gate on cosmetics: what it measures, what it lets by, and what it shows of a refusal.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import test from "node:test";
import { at, block, kiln, program, read, run, save, scratch, soaking } from "../e2e/kiln.mjs";
import { findings, stage } from "./gate.mjs";

const item = (slot, ...blocks) => save("item.json",
  { doc: "cosmetic", id: "test.item", blocks: [block("cos.item", "item", { slot }), ...blocks] });
const rig = (id, part) => block("rig", id, { parts: [{ fill: "#6a4fe0", ...part }] });
const box = (id, width, height) => rig(id, { kind: "box", at: at(0, 0.05 + height / 2), size: at(width, height) });
const gate = (file, ...words) => kiln("gate", file, "--fast", "--no-cache", "--only", "advantage", ...words);
const measures = (result) => stage(result, "advantage").metrics["test.item"];

function paste(command) {
  const env = { ...process.env, PATH: `${dirname(program)}:${process.env.PATH}` };
  const ran = spawnSync("sh", ["-c", `${command} --size 96x96`], { cwd: scratch, env, encoding: "utf8" });
  assert.deepEqual(JSON.parse(ran.stdout).diagnostics, []);
  return read("finding.png");
}

test("a hat that grows only late is refused at its full area, by name, in a frame that its command shows", () => {
  const zoom = { expr: "lerp(20%, 100%, step(300s, time))", else: "20%" };
  const file = item("hat", box("small", 0.1, 0.1), box("board", 0.95, 0.44),
    block("cos.art", "badge", { rig: "small", on: "head", at: at(-0.1, 0) }),
    block("cos.art", "sign", { rig: "board", on: "crown", zoom }));
  const result = gate(file, "--sheet", "sheet.html");
  const [found] = findings(result, "advantage");
  assert.deepEqual([result.status, found.code, found.block, found.limit], [1, "too-much-area", "sign", 0.35]);
  assert.ok(Math.abs(found.measured - 0.95 * 0.44) < 0.02, `${found.measured}`);
  assert.match(found.message, /adds 0\.4\d+ square metres.*hat slot allows 0\.35/);
  assert.notDeepEqual(paste(found.command), paste(found.command.replace(/ --extreme \d+/, "")));

  const page = read("sheet.html").toString();
  assert.match(page, /too-much-area.*?<img .*?in the pose.*?In its poses/s);
  assert.match(page, /Area added<\/th><td class="track bad">0\.4\d* <small>of 0\.35 m²/);
});

test("a formula counts only for the range that its terms allow", () => {
  const angle = { expr: "lerp(-10deg, 10deg, item.speed / 100)", else: "0deg" };
  const hat = block("cos.art", "hat", { rig: "tall", on: "crown", angle });
  const result = gate(item("hat", box("tall", 0.3, 0.38), hat));
  assert.equal(result.status, 0);
  assert.equal(measures(result).face.peak, 0);
});

test("a rig that it only refers to is measured at each gore level", () => {
  const parts = (size) => [{ kind: "box", at: at(0, 0.05 + size / 4), size: at(size, size / 2), fill: "#6a4fe0" }];
  const art = save("art.json", { doc: "rig", id: "test.art", blocks: [block("rig", "main", { parts: parts(0.2) })],
    variants: { gore: { low: { main: { parts: parts(0.88) } } } } });
  const result = gate(item("hat", block("cos.art", "hat", { rig: "test.art", on: "crown" })), art);
  const [found] = findings(result, "advantage");
  assert.equal(found.code, "too-much-area");
  assert.match(found.command, /--gore low/);
});

const top = ["neck", "front-elbow", "front-hand", "back-elbow", "back-hand"];
const honest = {
  "a hoodie in an arena's own colour": () => item("outfit",
    block("cos.art", "top", { kind: "cloth", bones: top, fill: "#4a699d", thickness: "25mm", to: "85%" }),
    rig("hood", { kind: "arc", radius: "22cm", width: "14cm", angle: "60deg", sweep: "190deg", fill: "#4a699d" }),
    block("cos.art", "up", { rig: "hood", on: "head" })),
  "the tallest fire": () => item("aura", block("cos.aura", "fire", { opacity: "85%", layers: [
    { kind: "shell", fill: "#ff6a1f", radius: "50cm" },
    { kind: "tongues", fill: "#ff8a1f", radius: "70cm", count: 12, period: "0.6s" }] })),
  "the widest rainbow": () => item("trail", block("cos.ribbon", "tail", { on: "chest", widths: ["45cm", "45cm"],
    life: "0.6s", opacity: "85%", colors: ["#ff4252", "#ff8a1f", "#ffd12b", "#5fd35f", "#2f8bff", "#b45cff"] })),
};

for (const [name, make] of Object.entries(honest)) {
  test(`${name} passes`, { skip: !soaking }, () => {
    assert.deepEqual(kiln("gate", make(), "--no-cache").stages.filter(({ ok }) => !ok), []);
  });
}

for (const name of ["advantage/blends-in", "advantage/bullet-hidden", "advantage/covers-card"]) {
  test(`the command of ${name} runs`, { skip: !soaking }, () => {
    copyFileSync(resolve(`tests/gate/faults/${name}.json`), join(scratch, "fault.json"));
    assert.ok(paste(findings(gate("fault.json"), "advantage")[0].command).length > 0);
  });
}

test("a slow change of hue is seen at each player's colour", { skip: !soaking }, () => {
  const bones = [...top, "front-knee", "front-heel", "back-knee", "back-heel"];
  const file = item("colour", block("mat.layers", "dye", { layers: [{ kind: "base", colors: "#30c060" }] }),
    block("mat.animate", "turn", { kind: "hue", target: "dye", period: "60s" }),
    block("cos.art", "suit", { kind: "cloth", bones, material: "dye" }));
  const result = kiln("gate", file, "--no-cache", "--only", "advantage");
  assert.ok(findings(result, "advantage").some(({ code }) => code === "other-colour"));
});

test("a device run has the gate's hashes with the item on every player", { skip: !soaking }, () => {
  const file = honest["the tallest fire"]();
  const gated = kiln("gate", file, "--fast", "--no-cache", "--only", "determinism", "-o", "report.json");
  const { device } = run(["gate", file, "--device", "bench", "--report", "report.json", "--size", "320x180",
    "--renderer", "cpu"], { env: { ...process.env, SDL_VIDEODRIVER: "dummy" } });
  assert.equal(device.maps[0].tiers.low.hash, stage(gated, "determinism").metrics["test.item"].scenario.hash);
});
