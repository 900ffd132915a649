// The film playbook, run as it is printed, from a new repository to a player's store.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { delimiter, dirname, join } from "node:path";
import test from "node:test";
import { program, read, scratch, soaking, succeeds } from "../e2e/kiln.mjs";
import { commandsOf, depth, shortened } from "../studio/printed.mjs";
import { fine, Site } from "./site.mjs";

test("the film playbook leads to a published film, with no warning", async () => {
  const site = await Site.open("playbook-site");
  const env = {
    ...process.env, ...site.env, PATH: dirname(program) + delimiter + process.env.PATH,
    XDG_CACHE_HOME: scratch, KILN_REGISTRY: site.url, KILN_TOKEN: site.token,
  };
  succeeds("init", "films");
  const results = commandsOf(read("films/docs/playbook/film.md").toString()).map(shortened).map((command) => {
    const ran = spawnSync("sh", ["-c", command], { cwd: join(scratch, "films"), env, encoding: "utf8" });
    assert.equal(ran.status, 0, `${command}\n${ran.stdout.slice(-3000)}${ran.stderr}`);
    return JSON.parse(ran.stdout);
  });
  assert.ok(results.find(({ command }) => command === "play")[soaking ? "played" : "kills"] > 0);

  const report = JSON.parse(read("films/out/report.json"));
  assert.deepEqual([report.ok, report.depth, report.skipped], [true, depth, []]);
  assert.match(read("films/out/sheet.html").toString(), /class="story"[^]*belt-line<\/th>/);

  const synced = fine(await site.sync("tester", "--channel", "test"));
  assert.deepEqual(synced.items.map(({ id, kind }) => [id, kind]), [["my.film.quickdraw", "film"]]);

  const picture = await site.must("agent", "GET", `/api/packs/${report.hash}/picture`);
  assert.equal(picture.headers.get("content-type"), "image/png");
});
