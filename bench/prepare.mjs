// prepare.mjs KILN FOLDER: writes the files that the benchmark's processes read.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv/dist/2020.js";
import standaloneCode from "ajv/dist/standalone/index.js";
import { standardArena } from "./arena.mjs";

const DOCUMENT_BYTES = 30_000;
const [kiln, folder] = process.argv.slice(2);
const run = (...words) => JSON.parse(execFileSync(kiln, words));

const demo = join(folder, "demo.json");
run("import", "tiled", "examples/demo/ravine.tmx", "-o", demo, "--force");

writeFileSync(join(folder, "arena.json"), JSON.stringify(standardArena));
run("pack", join(folder, "arena.json"), "-o", join(folder, "arena.sbp"));
run("pack", "content/templates/map/hazard.json", "-o", join(folder, "hazard.sbp"));

// A repository with the demo map, and a copy of each map template under an id of its own.
const pack = join(folder, "repository/packs/core");
rmSync(join(folder, "repository"), { recursive: true, force: true });
mkdirSync(pack, { recursive: true });
writeFileSync(join(folder, "repository/kiln.json"), JSON.stringify({ repository: 1, languages: ["en"] }));
writeFileSync(join(pack, "pack.json"), JSON.stringify({ pack: 1 }));
writeFileSync(join(pack, "demo.json"), readFileSync(demo));
for (const file of readdirSync("content/templates/map")) {
  const name = file.replace(".json", "");
  run("new", "map", `bench.map.${name}`, "--template", name, "-o", join(pack, file));
}

const large = JSON.parse(readFileSync(demo));
const solids = large.blocks.filter((block) => block.b === "map.solid");
for (let i = 0; JSON.stringify(large).length < DOCUMENT_BYTES; i++) {
  large.blocks.push({ ...solids[i % solids.length], id: `copy-${i}` });
}
writeFileSync(join(folder, "large.json"), JSON.stringify(large));

const ajv = new Ajv({ code: { source: true } });
const validator = standaloneCode(ajv, ajv.compile(run("schema", "--kind", "map").schema));
writeFileSync(join(folder, "schema.cjs"), validator);
writeFileSync(
  join(folder, "ajv.cjs"),
  `const text = require("fs").readFileSync(process.argv[2], "utf8");
process.exit(require("./schema.cjs")(JSON.parse(text)) ? 0 : 1);
`,
);
