// What Kiln ships passes its own gate.
import assert from "node:assert/strict";
import { relative, resolve } from "node:path";
import test from "node:test";
import { filesUnder, optimisedProgram, run, sample, soaking } from "../e2e/kiln.mjs";

const under = (folder) => filesUnder(resolve("content", folder), /\.json$/);

function passes(file, options, executable) {
  const result = run(["gate", file, "--no-cache", ...options], {}, executable);
  assert.deepEqual(result.diagnostics.filter(({ severity }) => severity === "error"), []);
  assert.deepEqual(result.skipped, []);
  assert.ok(result.ok && result.stages.every(({ ok }) => ok));
  return result;
}

for (const file of sample(under("templates"), 2)) {
  test(`${relative("content", file)} passes the fast gate, with no warning`, () => {
    assert.deepEqual(passes(file, ["--fast"]).diagnostics, []);
  });
}

for (const file of soaking ? ["templates", "recipes", "examples"].flatMap(under) : []) {
  test(`${relative("content", file)} passes the full gate`, () => {
    passes(file, [], optimisedProgram);
  });
}
