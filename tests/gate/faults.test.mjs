// Each file under faults/ has one fault, and is named STAGE/CODE[.anything].json for the stage that
// must refuse it and the finding that it must give. A folder may have a file called "program",
// which names another executable of the build to run its faults.
import assert from "node:assert/strict";
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import test from "node:test";
import { filesUnder, program, run, sample, scratch, soaking } from "../e2e/kiln.mjs";
import { findings, refusedAt, stageNames } from "./gate.mjs";

const faults = filesUnder(resolve("tests/gate/faults"), /\.json$/).map((file) =>
  ({ file, stage: basename(dirname(file)), code: basename(file).split(".")[0] }));

// The stages that play are slow under the sanitizers, so only a soak puts every fault through all.
const reading = ["assets", "words", "rating"];

function runner(file) {
  const named = join(dirname(file), "program");
  const path = existsSync(named) ? resolve(dirname(program), "..", readFileSync(named, "utf8").trim()) : program;
  return (...words) => run(words, {}, path);
}

test("there are at least 25 faults, and some for every stage", () => {
  assert.ok(faults.length >= 25, `${faults.length}`);
  assert.deepEqual(new Set(faults.map(({ stage }) => stage)), new Set(stageNames()));
});

// Each of these is measured in every arena, so a short run takes a few.
const advantages = faults.filter(({ stage }) => stage === "advantage");

for (const { file, stage, code } of [...faults.filter((fault) => !advantages.includes(fault)),
  ...sample(advantages, 8)]) {
  test(`${stage} refuses ${basename(file)}`, () => {
    const kiln = runner(file);
    const options = ["--fast", "--no-cache", ...soaking ? [] : ["--only", [...reading, stage].join()]];
    copyFileSync(file, join(scratch, "fault.json"));

    // What cannot be packed, or has lost an asset, is refused as a document.
    const packed = !soaking || kiln("pack", "fault.json", "-o", "fault.sbp").status === 1 ? [] : ["fault.sbp"];
    for (const operand of ["fault.json", ...packed]) {
      const result = kiln("gate", operand, ...options);
      assert.equal(result.status, 1);
      assert.equal(refusedAt(result), stage);
      const found = findings(result, stage).find((finding) => finding.code === code);
      assert.equal(found?.severity, "error", JSON.stringify(findings(result, stage)));
      assert.match(found.hint, /^\S.{8,}\.$/s);
      assert.equal(found.file, operand);
      assert.ok(!found.block || operand !== "fault.json" || found.line > 1);
      assert.ok(result.diagnostics.some((diagnostic) => diagnostic.code === code));
    }
  });
}
