// The manual, templates and recipes are read from the command itself.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { filesUnder, kiln, succeeds } from "../e2e/kiln.mjs";

const text = (file) => readFileSync(file, "utf8");

test("every page is listed, and is printed as it was written", () => {
  const files = filesUnder("docs", /\.md$/).filter((file) => !file.startsWith("docs/blocks/"));
  const { pages } = succeeds("docs");
  assert.deepEqual(pages.map(({ name }) => `docs/${name.replace(/\.md$/, "")}.md`).sort(), files.sort());
  for (const { name, title } of pages) {
    const written = text(`docs/${name.replace(/\.md$/, "")}.md`);
    assert.equal(succeeds("docs", name).text, written);
    assert.ok(written.startsWith(`# ${title}\n`), name);
  }
});

test("a section comes with those within it, and with no others", () => {
  const section = succeeds("docs", "reuse#groups");
  assert.equal(section.text, text("docs/reuse.md").match(/^## Groups\n[^]*?(?=^## )/m)[0]);
  assert.deepEqual(section.sections, ["reuse#arguments", "reuse#ids", "reuse#errors"]);
  assert.equal(succeeds("docs", "logic#the-rooms-switches").title, "The room's switches");
});

test("a link works as a page writes it", () => {
  assert.equal(succeeds("docs", "../gate.md#words").title, "Words");
  assert.equal(succeeds("docs", "blocks/map.door.md").id, "map.door");
});

test("a block that has a page's name points to the page", () => {
  const { id, page } = succeeds("docs", "music");
  assert.equal(id, "music");
  assert.equal(succeeds("docs", page).text, text("docs/music.md"));
});

test("templates and recipes are listed and read by name", () => {
  const { documents } = succeeds("docs", "recipes");
  assert.equal(documents.length, filesUnder("content/recipes", /\.json$/).length);
  for (const name of [documents[0].name, "templates/map/basic"]) {
    assert.deepEqual(succeeds("docs", name).document, JSON.parse(text(`content/${name}.json`)));
  }
});

test("a wrong name gets the right one", () => {
  for (const [name, meant] of [["authorng", "authoring"], ["gate#word", "words"], ["templates/map/basik", "basic"]]) {
    const { status, diagnostics } = kiln("docs", name);
    assert.equal(status, 3);
    assert.match(diagnostics[0].hint, new RegExp(`${meant}"\\?`));
  }
});

test("a block's page can come without its examples, and nothing else can", () => {
  const whole = succeeds("docs", "map.door");
  assert.deepEqual(succeeds("docs", "map.door", "--no-examples"), { ...whole, examples: [] });
  assert.equal(kiln("docs", "gate", "--no-examples").status, 3);
});
