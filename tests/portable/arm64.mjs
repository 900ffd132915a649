// Compiles the objects that the tests for ARM64 share.
import { rmSync } from "node:fs";
import { armObjects, compile, isInstalled, toolchains } from "./builds.mjs";

const toolchain = toolchains["gcc for ARM64"];
rmSync(armObjects, { recursive: true, force: true });
if (!isInstalled(toolchain)) {
  console.log(`install ${toolchain.packages}`);
  process.exit(process.env.CI === "true" ? 1 : 77);
}
compile(toolchain, "-O2", armObjects);
