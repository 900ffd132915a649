// Reads the results of kiln gate.
import { kiln, save } from "../e2e/kiln.mjs";

export const stage = (result, name) => result.stages.find((next) => next.name === name);
export const findings = (result, name) => stage(result, name).findings;
export const refusedAt = (result) => result.stages.find(({ ok }) => !ok)?.name;

export const stageNames = () =>
  kiln("gate", save("nothing.json", "{}"), "--no-cache").stages.map(({ name }) => name);
