// `kiln docs --search` finds things by what they are for.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { kiln, soaking, succeeds } from "../e2e/kiln.mjs";

const queries = JSON.parse(readFileSync("tests/studio/search-queries.json"));
const search = (words) => succeeds("docs", "--search", words);

// How many queries have a right answer first, and how many have one among the first three.
function measure(context, set) {
  const places = Object.entries(set).map(([words, answers]) => {
    const { hits } = search(words);
    const place = hits.findIndex(({ name }) => answers.includes(name));
    if (place !== 0) {
      context.diagnostic(`${words}: ${hits.map(({ name }) => name).join(" ")}`);
    }
    return place;
  });
  const within = (most) => places.filter((place) => place >= 0 && place < most).length;
  context.diagnostic(`of ${places.length}: ${within(1)} first, ${within(3)} in the first three`);
  return [within(1), within(3)];
}

// The floors leave room for a page that is added to answer a query better than its label does.
test("the queries that it was tuned on find their answers", (context) => {
  const tried = Object.entries(queries.tuned).slice(0, soaking ? undefined : 12);
  const [first, near] = measure(context, Object.fromEntries(tried));
  assert.ok(soaking ? first >= 47 && near >= 57 : first >= 9 && near >= 11);
});

test("so do some of those that it was not tuned on", (context) => {
  const [first, near] = measure(context, queries.unseen);
  assert.ok(first >= 21 && near >= 33);
});

test("the command of each kind of hit shows it", () => {
  const hits = ["pine tree", "saw", "vault in order", "puzzle template", "backyard", "units", "shotgun", "thunder"]
    .flatMap((words) => search(words).hits.slice(0, 2));
  assert.deepEqual([...new Set(hits.map(({ kind }) => kind))].sort(),
    ["block", "built-in", "manual", "recipe", "template"]);
  for (const { command } of hits) {
    succeeds(...command.split(" ").slice(1));
  }
});

test("the form of a word, its case and the quotes round a query do not matter", () => {
  const { hits } = search("moving platform");
  assert.deepEqual(search("Platforms that MOVE").hits[0], hits[0]);
  assert.deepEqual(succeeds("docs", "--search", "moving", "platform").hits, hits);
});

test("a misspelling is corrected, and says so", () => {
  const { hits, corrected } = search("trampolene");
  assert.deepEqual([hits[0].name, corrected], ["map.bumper", { trampolene: "trampoline" }]);
});

test("what Kiln does not have suggests a request", () => {
  const none = search("a unicorn");
  assert.deepEqual([none.hits, none.unknown], [[], ["unicorn"]]);
  assert.match(none.hint, /kiln request/);
  assert.match(search("unicorn that fires a laser").hint, /kiln request/);
  assert.equal(search("laser").hint, undefined);
  assert.deepEqual(search("動く床").unknown, ["動く床"]);
});

test("a query with no words, or with too many, is refused", () => {
  for (const words of ["", "how do I", "?!", "saw ".repeat(200)]) {
    assert.equal(kiln("docs", "--search", words).status, 3);
  }
  assert.equal(kiln("docs", "--search", "saw", "-o", "pages").status, 3);
  assert.equal(kiln("docs", "map.saw", "map.door").status, 3);
});

test("built-ins are listed by kind, and shown by name", () => {
  const { builtins } = succeeds("docs", "builtin:theme");
  assert.ok(builtins.some(({ name }) => name === "builtin:theme/dunes"));
  assert.equal(succeeds("docs", "builtin:weapon/sword").blocks[0].id, "sword");
  assert.match(kiln("docs", "builtin:rig/pyne").diagnostics[0].hint, /builtin:rig\/pine/);
});
