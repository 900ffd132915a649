// A film in a content repository: served, proposed, and reached over MCP.
import assert from "node:assert/strict";
import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { cast, film, homeless } from "../e2e/films.mjs";
import { block, read } from "../e2e/kiln.mjs";
import { connect } from "./agent.mjs";
import * as proposing from "./proposing.mjs";
import { repository } from "./repository.mjs";
import { serve } from "./serving.mjs";

const FILE = "packs/main/finish.json";
const tint = block("grade", "tint", { preset: "cinema" });

test("a saved film is pictured without a map's options, and its last good version outlasts a slip", async (context) => {
  const place = repository({ "main/finish.json": film() });
  const { client } = await serve(context, place);
  await client.call("serve.subscribe", { still: { size: "160x90", at: "1s", overlay: "grid", output: "out/mine" } });
  function replace(content) {
    place.put(".unfinished", content);
    renameSync(place.path("packs/.unfinished"), place.path(FILE));
  }
  replace(film(tint));
  const still = await client.nth("still", 0);
  place.kiln("preview", FILE, "--size", "160x90", "--at", "1s", "-o", "out/expected.png");
  assert.deepEqual(read(place.path(still.files[0])), read(place.path("out/expected.png")));

  replace(film(cast({ classes: "spoons" })));
  await client.news();
  const played = await client.call("play", { operands: FILE, lastGood: true, arena: "basic", rounds: 1, bots: 2 });
  assert.deepEqual([played.ok, played.lastGood.hash, played.arenas[0].rehearsal], [true, still.hash, "fits"]);
});

test("a change to a film is pictured before and after, or only after if it did not fit before", () => {
  const other = "packs/main/other.json";
  const place = proposing.repository({ [FILE]: film(), [other]: { ...film(homeless), id: "test.other" } });
  const id = place.propose("Tint one, and free the other", [
    { file: FILE, patch: [{ op: "add", path: "/blocks/-", value: tint }] },
    { file: other, patch: [{ op: "remove", path: "/blocks/1" }] },
  ]);
  const { pictures } = place.kiln("changes", "show", id);
  assert.deepEqual(pictures.map(({ id, shows }) => [id, shows]), [["test.film", "both"], ["test.other", "after"]]);
  assert.ok(pictures[0].pixels > 0);
  pictures.forEach(({ file }) => assert.ok(existsSync(join(place.root, file)), file));
});

test("an agent starts a film, sees it and plays it with the tools' own arguments", async (context) => {
  const { must } = await connect(context, repository({}).root);
  const [file] = (await must("new", { operands: ["film", "main.film.finish"], pack: "main" })).files;
  const seen = await must("preview", { operands: [file], arena: "basic", at: "1s", size: "160x90" });
  assert.deepEqual([seen.arena, seen.images.length], ["basic", 1]);
  const played = await must("play", { operands: [file], arena: "basic", rounds: 1, bots: 2 });
  assert.deepEqual(played.arenas.map(({ name, rounds }) => [name, rounds]), [["basic", 1]]);
});
