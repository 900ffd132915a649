// Reads the results of kiln gate.
import { resolve } from "node:path";
import { kiln, save } from "../e2e/kiln.mjs";

// The command, with the kit of tests/gate/broken.
export const brokenProgram = resolve(process.env.KILN_BUILD ?? "build", "tests/gate/kiln-broken");

export const stage = (result, name) => result.stages.find((next) => next.name === name);
export const findings = (result, name) => stage(result, name).findings;
export const refusedAt = (result) => result.stages.find(({ ok }) => !ok)?.name;

export const stageNames = () =>
  kiln("gate", save("nothing.json", "{}"), "--no-cache").stages.map(({ name }) => name);
