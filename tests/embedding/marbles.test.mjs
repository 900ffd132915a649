// Another game, built outside the checkout, gets Kiln's tools by linking the Studio.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { eventually, start } from "../delivery/processes.mjs";
import { codes } from "../delivery/site.mjs";
import { kiln, read, run, save, scratch } from "../e2e/kiln.mjs";
import { buildExample, install, tool } from "./installed.mjs";

install();
const program = buildExample("marbles");
const env = { ...process.env, XDG_CONFIG_HOME: scratch, XDG_CACHE_HOME: scratch };
const table = "marbles/table.json";

function marbles(...words) {
  const result = run(words, { env }, program);
  assert.deepEqual(result.diagnostics.filter(({ severity }) => severity === "error"), [], words.join(" "));
  return result;
}

test("its block is validated, and is in its schema and its manual, and not in Brawl's", () => {
  assert.equal(marbles("validate", table).status, 0);
  assert.ok(codes(kiln("validate", table)).includes("unknown-block"));
  const hasty = JSON.parse(read(table));
  hasty.blocks.find(({ b }) => b === "marbles.bell").p.fling = "30m/s";
  assert.deepEqual(codes(run(["validate", save("hasty.json", hasty)], {}, program)), ["out-of-range"]);

  assert.match(JSON.stringify(marbles("schema", "--kind", "map").schema), /marbles\.bell/);
  assert.deepEqual(marbles("docs", "marbles.bell").params.map(({ name }) => name), ["at", "fling"]);
});

test("its bots play its map, ring its bell, and can be pictured", () => {
  const played = marbles("play", table, "--bots", "4", "--rounds", "20");
  assert.ok(played.timeouts === 0 && played.deaths.fall >= 3 * 20);
  const { signals } = marbles("probe", table, "--bots", "4", "--until", "30s", "--watch", "bell.rung,shelf");
  assert.ok(signals["bell.rung"].length > 2);
  marbles("preview", table, "--at", "1s", "--size", "320x180", "-o", "table.png");
  assert.equal(read("table.png").readUInt32BE(16), 320);
});

test("it plays a map that was made for any game, with moving parts and hazards", () => {
  const { examples } = marbles("docs", "map.crusher");
  assert.ok(marbles("play", save("crusher.json", examples[0]), "--bots", "4", "--rounds", "8").ticks > 0);
});

test("it has only the tools that it named, and loads only their libraries", () => {
  const refused = run(["game"], {}, program);
  assert.match(refused.diagnostics[0].hint, /kiln_game_tools/);
  assert.doesNotMatch(tool("readelf", ["--dynamic", program]), /SDL|sndfile|libkiln/);
});

test("its own registry's worker gates its map, and a player of it syncs that", async () => {
  const server = start(program, ["registry", "--listen", "127.0.0.1:0"], { env });
  const { url, rootKey } = JSON.parse(await eventually(() => server.output.match(/.*\n/)?.[0]));
  start(program, ["worker"], { env });
  env.KILN_REGISTRY = url;
  run(["login", "admin"], { env, input: readFileSync(join(scratch, "registry/keys/first-password.txt")) }, program);

  const { hash } = marbles("pack", table, "-o", "table.sbp");
  marbles("publish", "table.sbp", "--channel", "test");
  marbles("packs", "show", hash, "--report", "report.json");
  const report = JSON.parse(read("report.json"));
  assert.ok(report.ok);

  // Its profile has no word list, and it cannot compare or roll back its matches.
  assert.deepEqual(report.stages.filter(({ skipped }) => skipped).map(({ name }) => name),
    ["words", "determinism", "online", "exact"]);

  const synced = marbles("sync", "--root-key", rootKey, "--channel", "test", "--store", "store");
  assert.deepEqual(synced.items.map(({ id }) => id), ["marbles.map.table"]);
});
