// Builds runner.c, with libkiln and Brawl, for each compiler, level and machine, and runs it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { closeSync, existsSync, mkdirSync, mkdtempSync, openSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { filesUnder, scratch } from "../e2e/kiln.mjs";

const build = resolve(process.env.KILN_BUILD ?? "build");

const arm = { launcher: ["qemu-aarch64"], linking: ["-static"] };
const armPackages = "gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user";
export const toolchains = {
  "gcc for this machine": { compiler: ["gcc"], packages: "gcc" },
  "clang for this machine": { compiler: ["clang"], packages: "clang" },
  "gcc for ARM64": { ...arm, compiler: ["aarch64-linux-gnu-gcc"], packages: armPackages },
  "clang for ARM64": {
    ...arm,
    compiler: ["clang", "--target=aarch64-linux-gnu"],
    packages: `clang ${armPackages}`,
  },
  "clang for WebAssembly": {
    compiler: ["clang", "--target=wasm32-wasi", "--sysroot=/usr", "-nostdlibinc",
      "-isystem", "/usr/include/wasm32-wasi"],
    linking: ["-Wl,-z,stack-size=1048576"],
    launcher: [process.execPath, "--no-warnings", "--experimental-wasi-unstable-preview1",
      resolve("tests/portable/wasi.mjs")],
    packages: "clang lld wasi-libc libclang-rt-dev-wasm32",
  },
};

// The build that the other tests use.
export const usualRunner = [join(build, "tests/portable/portable_runner")];

function execute([program, ...words], options) {
  const ran = spawnSync(program, words, { encoding: "utf8", ...options });
  assert.equal(ran.status, 0, `${program}: ${ran.error ?? ran.stderr}`);
}

// Whether it can build and run an empty program.
export function isInstalled({ compiler: [compiler, ...flags], linking = [], launcher = [] }) {
  const program = join(mkdtempSync(join(scratch, "probe-")), "empty");
  const input = "#include <stdio.h>\nint main(void) { return 0; }\n";
  const [command, ...words] = [...launcher, program];
  return spawnSync(compiler, [...flags, ...linking, "-xc", "-", "-o", program], { input }).status === 0 &&
    spawnSync(command, words).status === 0;
}

// Blocks point to their art and sound, so those must be linked. They seldom run, so they are not optimised.
const isArt = (file) =>
  /\/art\/|_art\.c$|_fills\.c$|\/audio\/|\/core\/(draw|films|cosmetics)\/|\/kits\/film\/(fx|sound)\//.test(file) ||
  /\/kits\/cosmetic\/|\/runtime\/wear\//.test(file);

const whole = (files) => files.map((file) => resolve(file));
const flagsOf = ({ compiler }) => [...compiler, "-std=c17", "-ffp-contract=off", "-fno-math-errno", "-pipe",
  ...["include", "src", "games"].map((folder) => `-I${resolve(folder)}`)];

// Two tests link gcc's objects for ARM64 at -O2, so arm64.mjs makes those once, here.
export const armObjects = join(build, "tests/portable/arm64");

// Compiles libkiln and Brawl into a folder, and gives that.
export function compile(toolchain, level, folder = mkdtempSync(join(scratch, "objects-"))) {
  const packs = ["src/kiln_builtin_pack.c", "games/brawl/brawl_content_pack.c"].map((file) => join(build, file));
  const groups = ["src/base", "src/document", "src/runtime", "src/kits", "src/audio", "src/room", "games/brawl/core"]
    .flatMap((root) => filesUnder(root, /\.c$/)).reduce((all, file) => {
      const key = `${dirname(file)} ${isArt(file) ? "-O0" : level}`;
      return all.set(key, [...all.get(key) ?? [], file]);
    }, new Map([["packs -O0", packs]]));

  // Objects are named after their files, which only a folder tells apart.
  for (const [key, files] of groups) {
    const cwd = join(folder, key.split(" ")[0]);
    mkdirSync(cwd, { recursive: true });
    execute([...flagsOf(toolchain), key.split(" ")[1], "-c", ...whole(files)], { cwd });
  }
  return folder;
}

// Gives the words that run it.
export function link(toolchain, objects, sources, more = []) {
  const { linking = [], launcher = [] } = toolchain;
  const program = join(mkdtempSync(join(scratch, "program-")), "program");
  execute([...flagsOf(toolchain), ...linking, ...whole(sources), ...filesUnder(objects, /\.o$/), ...more, "-lm",
    "-o", program]);
  return [...launcher, program];
}

export function buildRunner(toolchain, level) {
  const made = toolchain === toolchains["gcc for ARM64"] && level === "-O2" && existsSync(armObjects);
  return link(toolchain, made ? armObjects : compile(toolchain, level), ["tests/portable/runner.c"], [level]);
}

// Each map's hashes, by name. Files stand in for pipes, on which WASI cannot wait.
export function play(runner, maps, ticks) {
  const output = join(scratch, "hashes.txt");
  const streams = [openSync(join(scratch, maps), "r"), openSync(output, "w")];
  execute([...runner, `${ticks}`], { stdio: [...streams, "pipe"] });
  streams.forEach((stream) => closeSync(stream));
  const lines = readFileSync(output, "utf8").trimEnd().split("\n").map((line) => line.split(" "));
  return new Map(lines.map(([name, ...hashes]) => [name, hashes]));
}
