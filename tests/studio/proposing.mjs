// A small content repository, and change sets in it.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { filesUnder, map, program, run, save, scratch } from "../e2e/kiln.mjs";

export const yard = "packs/main/yard.json";
export const named = (id, ...blocks) => ({ ...map(...blocks), id });
export const note = (text, file = yard) => ({ file, patch: [{ op: "add", path: "/name", value: text }] });

let count = 0;

export function repository(files = {}) {
  const name = `répertoire ${count++}`;
  const root = join(scratch, name);
  const self = {
    root,
    save: (file, content) => save(join(name, file), content),
    read: (file) => readFileSync(join(root, file)),
    json: (file) => JSON.parse(self.read(file)),
    hash: (file) => createHash("sha256").update(self.read(file)).digest("hex"),
    kiln: (...words) => run(words, { cwd: root }),
    start: (...words) => new Promise((resolve) =>
      execFile(program, words, { cwd: root }, (_, out) => resolve(JSON.parse(out)))),

    // Every file under packs/, hidden or not, with its bytes.
    content: () => Object.fromEntries(filesUnder(join(root, "packs"), /./)
      .map((file) => [relative(root, file), readFileSync(file, "latin1")])),

    // It stops at the first rung, unless it is told otherwise.
    offer: (title, edits, ...more) => self.kiln("propose", "--title", title, "--rationale", "It was asked for.",
      "--author", "agent", "--edits", JSON.stringify(edits), ...more.includes("--rung") ? [] : ["--rung", "spec"],
      ...more),
    propose(...words) {
      const result = self.offer(...words);
      assert.ok(result.ok, JSON.stringify(result.diagnostics));
      return result.id;
    },
    decide(...words) {
      const result = self.kiln("changes", ...words);
      assert.deepEqual(result.diagnostics, []);
      return result;
    },
    refusal: (...words) => self.kiln("changes", ...words).diagnostics.find(({ severity }) => severity === "error"),

    // Each change's status, under its title.
    statuses: () => Object.fromEntries(
      self.kiln("changes", "--all").changes.map(({ title, status }) => [title, status])),
  };
  const usual = { "kiln.json": { repository: 1 }, "packs/main/pack.json": { pack: 1 }, [yard]: named("main.yard") };
  Object.entries({ ...usual, ...files }).forEach(([file, content]) => self.save(file, content));
  return self;
}
