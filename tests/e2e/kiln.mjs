// Runs the kiln command in a scratch folder, and builds small documents for it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

// No test may reach the registry of whoever runs it.
["KILN_TOKEN", "KILN_DATABASE", "KILN_BUCKET", "KILN_KEYS"].forEach((name) => delete process.env[name]);
process.env.KILN_REGISTRY = "http://127.0.0.1:0";

export const program = resolve(process.env.KILN ?? "build/bin/kiln");
// For a soak's long runs, which the sanitizers would make ten times as long.
export const optimisedProgram = resolve("build/bin/kiln");
export const scratch = mkdtempSync(join(tmpdir(), "kiln-test-"));
export const soaking = Boolean(process.env.KILN_SOAK);

// All of them in a soak, and otherwise one in every `step`.
export const sample = (items, step) => items.filter((_, index) => soaking || index % step === 0);
process.on("exit", () => rmSync(scratch, { recursive: true }));

// The result, with the exit code as `status`. A sanitizer's report fails the test.
export function run(words, options = {}, executable = program) {
  const ran = spawnSync(executable, words, { cwd: scratch, encoding: "utf8", maxBuffer: 1e8, ...options });
  assert.doesNotMatch(ran.stderr, /Sanitizer|runtime error/);
  return { ...JSON.parse(ran.stdout), status: ran.status };
}

export const kiln = (...words) => run(words);

export function succeeds(...words) {
  const result = run(words);
  assert.deepEqual(result.diagnostics, [], words.join(" "));
  assert.equal(result.status, 0);
  return result;
}

export function save(name, content) {
  const raw = typeof content === "string" || Buffer.isBuffer(content);
  mkdirSync(dirname(join(scratch, name)), { recursive: true });
  writeFileSync(join(scratch, name), raw ? content : JSON.stringify(content, null, 2));
  return name;
}

export const read = (name) => readFileSync(resolve(scratch, name));

export function filesUnder(folder, pattern) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? filesUnder(path, pattern) : pattern.test(path) ? [path] : [];
  });
}

export const at = (x, y) => [`${x}m`, `${y}m`];
export const block = (b, id, p) => ({ b, id, p });

// A playable map. A given block replaces the usual one with the same id.
export function map(...blocks) {
  const usual = [
    block("map.frame", "frame", {}),
    block("map.solid", "ground", { at: at(0, -1), size: at(20, 1) }),
    block("map.spawns", "spawns", { points: [at(-5, 0), at(5, 0)] }),
  ];
  const byId = new Map([...usual, ...blocks].map((item) => [item.id, item]));
  return { doc: "map", id: "test.map", blocks: [...byId.values()] };
}
