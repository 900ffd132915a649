// A cosmetic in a content repository: served, proposed, verified, and reached over MCP.
import assert from "node:assert/strict";
import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { hat, premium } from "../e2e/cosmetics.mjs";
import { film } from "../e2e/films.mjs";
import { block, read } from "../e2e/kiln.mjs";
import { connect } from "./agent.mjs";
import * as proposing from "./proposing.mjs";
import { repository } from "./repository.mjs";
import { serve } from "./serving.mjs";

const FILE = "packs/main/hat.json";

test("a saved cosmetic is pictured without a match's options", async (context) => {
  const place = repository({ "main/hat.json": hat("#ff0000") });
  const { client } = await serve(context, place);
  const still = { size: "90x90", at: "1s", overlay: "grid", pose: "run", output: "out/mine" };
  await client.call("serve.subscribe", { still });
  place.put(".unfinished", hat("#00ff00"));
  renameSync(place.path("packs/.unfinished"), place.path(FILE));
  const { files } = await client.nth("still", 0);
  place.kiln("preview", FILE, "--size", "90x90", "--pose", "run", "-o", "out/expected.png");
  assert.deepEqual(read(place.path(files[0])), read(place.path("out/expected.png")));
});

test("a change to one is pictured before and after, and a skin finds its film but leaves it out of its pack", () => {
  const place = proposing.repository({
    [FILE]: hat("#ff0000"), "packs/main/skin.json": premium("test.film", "pistol"),
    "packs/main/finish.json": film(),
  });
  const patch = [{ op: "replace", path: "/blocks/disc/p/parts/0/fill", value: "#00ff00" }];
  const { pictures } = place.kiln("changes", "show", place.propose("Make it green", [{ file: FILE, patch }]));
  assert.deepEqual(pictures.map(({ id, shows, pixels }) => [id, shows, pixels > 0]), [["test.hat", "both", true]]);
  assert.ok(existsSync(join(place.root, pictures[0].file)));
  assert.deepEqual(place.kiln("lint", "packs/main/skin.json").diagnostics, []);
  assert.deepEqual(place.kiln("compile", "packs/main/skin.json").documents.map(({ id }) => id), ["test.skin"]);
});

test("verify has bots wear one, and watches them", () => {
  const dust = block("cos.emitter", "dust", { preset: "glitter", on: "crown" });
  const { rungs, headline } = repository({ "main/hat.json": hat("#ff0000", dust) }).kiln("verify", "packs");
  assert.deepEqual(rungs[1].items.map(({ id, ok, ticks }) => [id, ok, ticks > 0]), [["test.hat", true, true]]);
  assert.deepEqual([rungs[3].status, rungs[3].items[0].frames > 0], ["green", true]);
  assert.match(headline, /0 maps, 1 cosmetic and/);
});

test("an agent starts one and sees its icon with the tools' own arguments", async (context) => {
  const { must } = await connect(context, repository({}).root);
  const [file] = (await must("new", { operands: ["cosmetic", "main.hat"], pack: "main" })).files;
  const seen = await must("preview", { operands: [file], icon: true, size: "64x64" });
  assert.deepEqual([seen.worn, seen.images.length], [["main.hat"], 1]);
});
