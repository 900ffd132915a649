// Installs this build in a scratch folder, for programs outside the checkout to be built against.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { scratch } from "../e2e/kiln.mjs";

export const build = resolve(process.env.KILN_BUILD ?? "build");
export const prefix = join(scratch, "kiln");

// Whatever links a sanitized library must be sanitized too.
export const sanitized = /^KILN_SANITIZE:BOOL=ON$/m.test(readFileSync(join(build, "CMakeCache.txt"), "utf8"));
const sanitizers = sanitized ? ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"] : [];
export const flags = ["-Wall", "-Werror", ...sanitizers];

export function tool(program, words, options = {}) {
  const ran = spawnSync(program, words, { cwd: scratch, encoding: "utf8", maxBuffer: 1e8, ...options });
  assert.equal(ran.status, 0, `${program} ${words.join(" ")}\n${ran.error ?? ran.stdout + ran.stderr}`);
  return ran.stdout;
}

// Skips the test where the tool is missing, except under CI.
export function has(context, program) {
  const found = !spawnSync(program, ["--version"]).error;
  assert.ok(found || process.env.CI !== "true", `${program} is missing`);
  return found || context.skip(`${program} is missing`);
}

export const install = () => tool("cmake", ["--install", build, "--prefix", prefix]);

export function copyExample(name) {
  cpSync(join(prefix, "share/kiln/examples", name), join(scratch, name), { recursive: true });
  return join(scratch, name);
}

// Gives its program.
export function buildExample(name) {
  const folder = copyExample(name);
  tool("cmake", ["-S", folder, "-B", join(folder, "build"), "-G", "Ninja", `-DCMAKE_PREFIX_PATH=${prefix}`,
    `-DCMAKE_C_FLAGS=${flags.join(" ")}`]);
  tool("cmake", ["--build", join(folder, "build")]);
  return join(folder, "build", name);
}
