// run-tests.mjs BUILD [CTEST OPTION...]: runs ctest, and ends with a count of the tests within it.
import { spawnSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { resolve } from "node:path";

const [build, ...options] = process.argv.slice(2);
const report = resolve(build, "results.xml");
const wholeOutput = ["passed", "failed"].flatMap((end) => [`--test-output-size-${end}`, "10000000"]);
// A test that hangs fails by name, and the rest go on.
const mostSeconds = process.env.KILN_SOAK ? 7200 : 600;

rmSync(report, { force: true });
const { status } = spawnSync(
  "ctest",
  ["--test-dir", build, "--output-on-failure", "--no-tests=error", "--output-junit", report,
    "--timeout", `${mostSeconds}`, ...wholeOutput, ...options],
  { stdio: "inherit" },
);

const count = (text, pattern) => text.match(pattern)?.length ?? 0;
let passed = 0;
let failed = 0;
let skipped = 0;

// A program reports its own tests, in cmocka's form or as TAP. One that reports none counts as one.
for (const program of readFileSync(report, "utf8").split("<testcase ").slice(1)) {
  const name = program.match(/name="([^"]*)"/)[1];
  const skips = program.match(/^ *ok \d+ - .* # SKIP.*$/gm) ?? [];
  const good = count(program, /^(\[ +OK \]| *ok \d+ - )/gm) - skips.length;
  if (program.includes("SKIP_RETURN_CODE")) {
    skips.push(name);
  } else if (program.includes('status="run"')) {
    passed += good > 0 || skips.length > 0 ? good : 1;
  } else {
    passed += good;
    failed += Math.max(count(program, /^( *not ok \d+ - |\[ +ERROR +\] ---)/gm), 1);
  }
  skips.forEach((skip) => console.log(`Skipped: ${skip.trim()}`));
  skipped += skips.length;
}

console.log(`${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ""}`);
process.exit(status === 0 && failed === 0 ? 0 : 1);
