// The film and skin playbooks, run as they are printed, from a new repository to a player's store.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { delimiter, dirname, join } from "node:path";
import test from "node:test";
import { program, read, scratch, soaking, succeeds } from "../e2e/kiln.mjs";
import { commandsOf, depth, shortened } from "../studio/printed.mjs";
import { fine, Site } from "./site.mjs";

// Gives each command's result, the gate's report, and what a tester then has.
async function follow(kind) {
  const site = await Site.open(`${kind}-site`);
  const env = {
    ...process.env, ...site.env, PATH: dirname(program) + delimiter + process.env.PATH,
    XDG_CACHE_HOME: scratch, KILN_REGISTRY: site.url, KILN_TOKEN: site.token,
  };
  succeeds("init", kind);
  const results = commandsOf(read(`${kind}/docs/playbook/${kind}.md`).toString()).map(shortened).map((command) => {
    const ran = spawnSync("sh", ["-c", command], { cwd: join(scratch, kind), env, encoding: "utf8" });
    assert.equal(ran.status, 0, `${command}\n${ran.stdout.slice(-3000)}${ran.stderr}`);
    return JSON.parse(ran.stdout);
  });
  const report = JSON.parse(read(`${kind}/out/report.json`));
  assert.deepEqual([report.ok, report.depth, report.skipped], [true, depth, []]);

  const picture = await site.must("agent", "GET", `/api/packs/${report.hash}/picture`);
  assert.equal(picture.headers.get("content-type"), "image/png");
  const { items } = fine(await site.sync(`${kind}-tester`, "--channel", "test"));
  return { results, synced: items.map(({ id, kind: sort }) => [id, sort]).sort() };
}

test("the film playbook leads to a published film, with no warning", async () => {
  const { results, synced } = await follow("film");
  assert.ok(results.find(({ command }) => command === "play")[soaking ? "played" : "kills"] > 0);
  assert.match(read("film/out/sheet.html").toString(), /class="story"[^]*belt-line<\/th>/);
  assert.deepEqual(synced, [["my.film.quickdraw", "film"]]);
});

test("the skin playbook leads to a published premium skin and its film, with no warning", async () => {
  const { results, synced } = await follow("skin");
  assert.ok(results.some(({ cells }) => cells?.some((cell) => cell.includes("CINDER"))));
  assert.deepEqual(synced, [["my.film.cinder", "film"], ["my.skin.magma", "cosmetic"]]);
});
