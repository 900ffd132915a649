// `kiln translate` keeps a file for each language, and every command finds it, checks it and shows it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { at, block, kiln, map, read, run, save, scratch, succeeds } from "../e2e/kiln.mjs";
import { repository } from "./repository.mjs";

const sign = (id, text, y = 3) => block("text", id, { text, at: at(0, y) });
const left = block("text", "left", { text: "{} LEFT", number: "game.alive", at: at(0, 5) });
const yard = (...blocks) => ({ ...map(...blocks), name: "THE YARD" });
const usual = yard(sign("hello", "HELLO"), left);
const french = { "THE YARD": "LA COUR", HELLO: "BONJOUR", "{} LEFT": "PLUS QUE {}" };

const codes = ({ diagnostics }) => diagnostics.map(({ code }) => code);
const phrases = (file) => JSON.parse(read(file)).blocks[0].p.phrases;

// Does a translator's work, and so clears each "was".
function fill(file, texts) {
  const table = JSON.parse(read(file));
  table.blocks[0].p.phrases = phrases(file)
    .map(({ key, source, text }) => ({ key, source, text: texts[source] ?? text }));
  return save(file, table);
}

// A map in a folder of its own, and its translation.
let made = 0;
function translated(language = "fr", texts = french) {
  const folder = `cour ${++made} é`;
  const file = save(join(folder, "yard.json"), usual);
  kiln("translate", file, "--language", language);
  return [file, fill(join(folder, `yard.${language}.json`), texts), folder];
}

function picture(file, ...options) {
  const result = kiln("preview", file, "--at", "0.5s", "--bots", "0", "--size", "320x180", "-o", "out.png", ...options);
  return { codes: codes(result), pixels: read("out.png").toString("base64") };
}

test("a new table lists every text, and leaves the document alone", () => {
  const file = save("new/yard.json", usual);
  const before = read(file);
  const result = kiln("translate", file, "--language", "fr,pt-BR");
  assert.deepEqual(result.files, ["new/yard.fr.json", "new/yard.pt-BR.json"]);
  assert.deepEqual([result.status, codes(result)], [2, ["missing-string", "missing-string"]]);
  assert.deepEqual(phrases("new/yard.fr.json"), [
    { key: "name", source: "THE YARD", text: "" },
    { key: "hello/text", source: "HELLO", text: "" },
    { key: "left/text", source: "{} LEFT", text: "" },
  ]);
  assert.deepEqual(read(file), before);
});

test("a finished table passes, and is not written again", () => {
  const [file, table] = translated();
  const before = read(table);
  assert.deepEqual(succeeds("translate", file).tables,
    [{ document: "test.map", language: "fr", file: table, texts: 3, translated: 3 }]);
  assert.deepEqual(read(table), before);
  succeeds("lint", file);
  succeeds("lint", table);
});

test("an update keeps what is translated when a text moves, changes or goes", () => {
  const [file, table] = translated();
  save(file, { ...yard(sign("greeting", "HELLO"), sign("fresh", "RUN", 1)), name: "THE BACK YARD" });
  const before = read(table);
  assert.deepEqual(codes(kiln("translate", file, "--check")).sort(),
    ["missing-string", "stale-string", "stale-string", "unused-string"]);
  assert.deepEqual(read(table), before);

  assert.equal(kiln("translate", file).tables[0].translated, 1);
  assert.deepEqual(phrases(table), [
    { key: "name", source: "THE BACK YARD", was: "THE YARD", text: "LA COUR" },
    { key: "greeting/text", source: "HELLO", text: "BONJOUR" },
    { key: "fresh/text", source: "RUN", text: "" },
    { key: "left/text", source: "{} LEFT", text: "PLUS QUE {}" },
  ]);
  fill(table, { RUN: "COUREZ" });
  succeeds("translate", file, "--prune");
  assert.equal(phrases(table).length, 3);
});

test("a placeholder that is lost, added or altered is found at its line", () => {
  for (const text of ["PLUS QUE", "{} SUR {}", "PLUS QUE {n}"]) {
    const [file, table] = translated("fr", { ...french, "{} LEFT": text });
    const { diagnostics } = kiln("lint", file);
    assert.deepEqual(diagnostics.map(({ code, file, path }) => [code, file, path]),
      [["placeholder-mismatch", table, "/blocks/0/p/phrases/2/text"]]);
  }
});

test("the gate reports a translation's faults, from documents and from a pack", () => {
  const [file] = translated("fr", { ...french, HELLO: "", "{} LEFT": "PLUS QUE" });
  succeeds("pack", file, "-o", "faulty.sbp");
  for (const operand of [file, "faulty.sbp"]) {
    const result = kiln("gate", operand, "--fast", "--only", "words", "--no-cache");
    assert.deepEqual([result.status, codes(result)], [2, ["missing-string", "placeholder-mismatch"]]);
    assert.deepEqual(result.stages[0].findings.map(({ code }) => code), codes(result));
  }
});

test("a repository's languages are asked for by lint and the gate, and started by translate", () => {
  const town = repository({ "town/yard.json": usual });
  const env = { ...process.env, XDG_CACHE_HOME: join(scratch, "cache") };
  const gate = () => run(["gate", "packs/town", "--fast", "--only", "words"], { cwd: town.path(), env });
  assert.deepEqual(codes(gate()), []);

  save(join(town.root, "kiln.json"), { repository: 1, languages: ["en", "en-GB", "fr"] });
  assert.deepEqual(codes(town.kiln("lint", ".")), ["missing-language"]);
  assert.deepEqual(codes(gate()), ["missing-language"]);
  assert.match(gate().diagnostics[0].message, /into fr$/);

  assert.deepEqual(town.kiln("translate", ".").tables.map(({ language }) => language), ["fr"]);
  fill(join(town.root, "packs/town/yard.fr.json"), french);
  assert.deepEqual([codes(town.kiln("lint", ".")), codes(gate())], [[], []]);
  assert.ok(codes(town.kiln("translate", ".", "--language", "de")).includes("unlisted-language"));
});

test("a preview in a language is that of a map written in it", () => {
  const hebrew = { "THE YARD": "החצר", HELLO: "שלום Kiln!", "{} LEFT": "נשארו {}" };
  const [file] = translated("he", hebrew);
  const written = yard(sign("hello", hebrew.HELLO), { ...left, p: { ...left.p, text: hebrew["{} LEFT"] } });
  const expected = picture(save("written.json", written));
  assert.deepEqual(picture(file, "--language", "he-IL"), expected);
  assert.notEqual(picture(file).pixels, expected.pixels);
});

test("a preview in a language that the map lacks says so", () => {
  const [file] = translated();
  const source = picture(file, "--language", "en-GB");
  assert.deepEqual(source.codes, []);
  assert.deepEqual(picture(file, "--language", "de"), { codes: ["missing-language"], pixels: source.pixels });
});

test("a character that no font has is named by lint and by a preview", () => {
  const [file] = translated("fr", { ...french, HELLO: "SALUT \u{1f9a9}" });
  assert.match(kiln("lint", file).diagnostics[0].message, /U\+1F9A9/);
  assert.deepEqual(picture(file, "--language", "fr").codes, ["missing-glyph"]);
  assert.deepEqual(picture(file).codes, []);
});

test("Japanese is drawn, and without its font the warning names a package", () => {
  const [file] = translated("ja", { "THE YARD": "中庭", HELLO: "こんにちは", "{} LEFT": "残り{}人" });
  assert.deepEqual(picture(file, "--language", "ja").codes, []);

  const fonts = join(scratch, "fonts");
  for (const folder of ["opentype/inter", "opentype/comic-neue", "truetype/noto"]) {
    mkdirSync(join(fonts, folder, ".."), { recursive: true });
    symlinkSync(join(process.env.KILN_FONTS ?? "/usr/share/fonts", folder), join(fonts, folder));
  }
  const result = run(["lint", file], { env: { ...process.env, KILN_FONTS: fonts } });
  assert.deepEqual(codes(result), ["missing-glyph"]);
  assert.match(result.diagnostics[0].hint, /fonts-noto-cjk/);
});

test("a translated map is compared with its old self, and with another map", () => {
  const [file, table, folder] = translated();
  const git = (...words) =>
    execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...words], {
      cwd: join(scratch, folder), stdio: "ignore",
    });
  git("init");
  git("add", ".");
  git("commit", "-m", "Start");
  assert.equal(succeeds("diff", file, "--against", "HEAD").identical, true);
  fill(table, { HELLO: "SALUT" });
  assert.equal(succeeds("diff", table, "--against", "HEAD").identical, false);

  const other = save("other.json", { ...yard(left), id: "test.other" });
  assert.deepEqual(succeeds("diff", file, "--against", other).added.map(({ id }) => id), ["hello"]);
});

test("a table as Windows saves it gives the same pack", () => {
  const [file, table] = translated();
  const { hash } = succeeds("compile", file);
  save(table, `\ufeff${read(table).toString().replaceAll("\n", "\r\n")}`);
  assert.equal(succeeds("compile", file).hash, hash);
});

test("a damaged table, or another file in a table's place, is reported and never replaced", () => {
  const [file, table, folder] = translated();
  const other = save(join(folder, "yard.de.json"), { ...usual, id: "test.other" });
  const before = read(other);
  assert.deepEqual(codes(kiln("translate", file, "--language", "es,de")), ["exists"]);
  assert.deepEqual(read(other), before);
  assert.ok(!existsSync(join(scratch, folder, "yard.es.json")));

  const cut = read(table).subarray(0, -20);
  save(table, cut);
  for (const command of ["translate", "compile"]) {
    const { status, diagnostics } = kiln(command, file);
    assert.deepEqual([status, diagnostics[0].file], [1, table]);
  }
  assert.deepEqual(read(table), cut);
});

test("a wrong request is refused", () => {
  const file = save("wrong/yard.json", usual);
  for (const options of [["--language", "French"], ["--language", "../fr"], ["--language", "fr,FR"],
    ["--check", "--prune"]]) {
    assert.equal(kiln("translate", file, ...options).status, 3);
  }
  assert.deepEqual(codes(kiln("translate", file)), ["no-translation"]);
});

test("a table that a change of id leaves behind is warned of", () => {
  const [file, table, folder] = translated();
  save(join(folder, "yard.de.json"), { ...usual, id: "test.unrelated" });
  save(file, { ...usual, id: "test.renamed" });
  for (const words of [["validate", file], ["pack", file, "-o", "stray.sbp"]]) {
    assert.deepEqual(kiln(...words).diagnostics.map(({ code, file }) => [code, file]), [["stray-translation", table]]);
  }
  save(table, read(table).toString().replace('"test.map"', '"test.renamed"'));
  succeeds("validate", file);
});
