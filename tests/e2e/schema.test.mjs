import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import test from "node:test";
import Ajv from "ajv/dist/2020.js";
import { filesUnder, kiln, read, sample, save, soaking, succeeds } from "./kiln.mjs";

const ajv = new Ajv({ strictTypes: true, strictTuples: true });
const kinds = ["map", "rig", "palette", "theme", "logic", "path", "strings", "profile", "soundset", "score", "film",
  "motion", "cosmetic"];
const schemas = Object.fromEntries(kinds.map((kind) => {
  succeeds("schema", "--kind", kind, "-o", `${kind}.schema.json`);
  return [kind, ajv.compile(JSON.parse(read(`${kind}.schema.json`)))];
}));
const documents = [...filesUnder("content", /json$/), ...filesUnder("games", /json$/)]
  .map((file) => [file, JSON.parse(readFileSync(file))]).filter(([, { doc }]) => doc !== "playtest");

// What a schema cannot state: the ranges of values with units, references, and rules between values.
const beyondSchema = new Set(["unknown-reference", "wrong-reference", "unknown-slot", "no-effect", "bad-polygon",
  "outside-arena", "too-fast", "duplicate-id", "too-far", "unknown-signal", "wrong-signal", "unknown-action",
  "wrong-argument", "unknown-target", "unknown-state", "bad-formula", "two-sources", "instant-loop", "unsorted",
  "look-reaches-sim", "unknown-string", "unknown-language", "missing-string", "hides-sim", "asset-mismatch",
  "bad-language", "bad-chord", "bad-note", "bad-pattern", "bad-bar", "bad-length", "unknown-cue", "unknown-name",
  "wrong-time", "uneven-ending", "cut-twice", "uneven", "wrong-slot", "too-large", "too-small", "too-costly",
  "hides-wearer", "not-the-wearer", "ambiguous", "left-in-the-air"]);
const betweenValues =
  /polygon needs|launch upward|needs a trigger|cannot be compared|gives|or a path|this must have a unit of|many steps/;
const withinFilms = /is not a moment|no weapon is of the class|a take needs|needs a film\.take|either at a moment/;
const isStructural = (found) => !beyondSchema.has(found.code) && !betweenValues.test(found.message) &&
  !withinFilms.test(found.message) &&
  (found.code !== "out-of-range" || /^-?[\d.]+$/.test(found.found));

function* places(value, path = []) {
  for (const [key, child] of typeof value === "object" ? Object.entries(value) : []) {
    if (key !== "studio") {
      yield [...path, key];
      yield* places(child, [...path, key]);
    }
  }
}

const edits = [
  (parent, key) => (Array.isArray(parent) ? parent.splice(key, 1) : delete parent[key]),
  (parent) => (Array.isArray(parent) ? parent.push(parent[0]) : (parent.extra = 1)),
  ...[null, true, 3, 0.5, -1, "", "word", "2m", "2 s", "50%", "#abc", "ledge", "map.look", [], {}, ["1m", "2m"]]
    .map((value) => (parent, key) => (parent[key] = value)),
];

test("ajv and validate accept every document that ships", () => {
  assert.ok(documents.length > 30);
  for (const [file, document] of documents) {
    assert.ok(schemas[document.doc](document), `${file}: ${ajv.errorsText(schemas[document.doc].errors)}`);
  }
  sample(documents, 8).forEach(([file]) => succeeds("validate", resolve(file)));
});

test("ajv and validate agree on the structure of edited documents", () => {
  let seed = 1;
  const pick = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
  const verdicts = [0, 0];
  for (let i = 0; i < (soaking ? 6000 : 200); i++) {
    const [file, original] = pick(documents);
    const document = structuredClone(original);
    const path = pick([...places(document)]);
    pick(edits)(path.slice(0, -1).reduce((value, key) => value[key], document), path.at(-1));

    const faults = kiln("validate", save("doc.json", document)).diagnostics.filter(isStructural);
    const accepted = schemas[original.doc](document);
    assert.equal(accepted, faults.length === 0, `${file} at ${path.join("/")}: ${JSON.stringify(faults)}`);
    verdicts[Number(accepted)]++;
  }
  assert.ok(Math.min(...verdicts) > (soaking ? 400 : 10), `${verdicts}`);
});
