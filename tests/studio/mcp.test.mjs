// What an agent can do through `kiln mcp`, with the official client.
import Ajv from "ajv/dist/2020.js";
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { at, block, map, read, save, scratch, succeeds } from "../e2e/kiln.mjs";
import { codes, connect, decode, servers, styles } from "./agent.mjs";
import { readTable } from "./table.mjs";

save("shared/kiln.json", { repository: 1 });
save("shared/packs/core/pack.json", { pack: 1 });
const yard = save("shared/packs/core/yard.json", map()).slice("shared/".length);
const small = { operands: [yard], size: "160x90" };

for (const [name, style] of Object.entries(styles)) {
  test(`${name}: from an empty folder to a map that passes the gate`, async (context) => {
    mkdirSync(join(scratch, name));
    const { client, call, must, run } = await connect(context, name, style);
    assert.equal(client.getServerVersion().name, "kiln");
    assert.match(client.getInstructions(), /no content repository/);
    const early = await call("new", { operands: ["map", "core.map.yard"], pack: "core" });
    assert.deepEqual(codes(early), ["no-repository"]);
    const advised = JSON.parse(early.diagnostics[0].hint.match(/\{.*\}/)[0]);
    assert.equal((await must("run", advised)).images.length, 0);
    assert.match((await must("docs", { operands: ["playbook/map"] })).text, /Read the brief/);
    await must("show", { operands: ["brief.json"] });
    assert.equal((await must("show", { operands: ["AGENTS.md"] })).text, read(`${name}/content/AGENTS.md`).toString());

    const operands = (await must("new", { operands: ["map", "core.map.yard"], pack: "core" })).files;
    assert.ok(existsSync(join(scratch, name, "content", operands[0])));
    assert.ok(JSON.stringify(await must("list", {})).includes(operands[0]));
    const view = { operands, size: "320x180", bots: 0, cam: "fit" };
    const before = decode((await must("preview", view)).images[0]);

    const { hash } = await must("show", { operands });
    const ledge = block("map.solid", "perch", { at: at(0, 1.2), size: ["2m", "30"] });
    const slip = await call("edit", { operands, base: hash, patch: [{ op: "add", path: "/blocks/-", value: ledge }] });
    assert.deepEqual([slip.isError, slip.saved], [true, true]);
    assert.match((await call("validate", { operands })).diagnostics[0].path, /\/p\/size\/1$/);
    await must("edit", { operands, patch: [{ op: "replace", path: "/blocks/perch/p/size/1", value: "30cm" }] });
    await must("validate", { operands });

    const after = decode((await must("preview", view)).images[0]);
    assert.deepEqual([after.width, after.height], [320, 180]);
    const changed = after.pixels.filter((byte, i) => byte !== before.pixels[i]).length / after.pixels.length;
    assert.ok(changed > 0 && changed < 0.05, `the ledge changed ${changed} of the picture`);

    const played = await must("play", { operands, bots: 2, rounds: 2 });
    assert.equal(played.hash,
      succeeds("play", join(name, "content", operands[0]), "--bots", "2", "--rounds", "2").hash);
    const reports = [];
    const gated = await must("gate", { operands, fast: true }, { onprogress: (report) => reports.push(report) });
    assert.ok(gated.stages.length > 5 && gated.stages.every(({ ok }) => ok));
    assert.ok(reports.every(({ progress }, i) => i === 0 || progress > reports[i - 1].progress));
    assert.ok(reports.some(({ total }) => total === 100));
    assert.equal((await run("explain", { operands })).isError, false);
  });
}

test("the tools are few and small, and reach every command with every option", async (context) => {
  const { client, must } = await connect(context, "shared/packs/core", styles.handshake, "--allow-decisions");
  const listed = await client.listTools();
  assert.ok(listed.tools.length <= 12 && Buffer.byteLength(JSON.stringify(listed)) < 12000);
  assert.doesNotMatch(JSON.stringify(listed), /"(default|minimum)":/);
  assert.doesNotMatch(client.getInstructions(), /no content repository/);
  for (const { inputSchema, annotations } of listed.tools) {
    new Ajv().compile(inputSchema);
    assert.equal(typeof annotations.readOnlyHint, "boolean");
  }
  assert.deepEqual(listed.tools.find(({ name }) => name === "play").inputSchema.properties.pace.enum,
    ["normal", "calm", "chaos"]);

  const { commands } = await must("help", {});
  const table = readTable().filter(({ name }) => !servers.includes(name));
  assert.deepEqual(commands.map(({ name }) => name), table.map(({ name }) => name));
  for (const { name, options } of table) {
    const { properties } = (await must("help", { command: name })).arguments;
    assert.deepEqual(Object.keys(properties).filter((key) => key !== "operands"), options.map((option) => option.name));
  }
});

test("bad arguments are results that say what to do", async (context) => {
  const { client, call } = await connect(context, "shared");
  for (const [tool, given, said] of [
    ["play", { operands: [yard], round_count: 3 }, /no option/],
    ["play", { operands: [yard], pace: "chaotic" }, /chaos/],
    ["play", { operands: [yard], bots: {} }, /text or a number/],
    ["validate", undefined, /needs/],
    ["preview", { ...small, output: "packs/core/art.png" }, /call run/],
    ["gate", { operands: [yard], output: yard }, /call run/],
    ["new", { operands: ["map", "a.b"], output: yard, force: true }, /call run/],
    ["run", { command: "lnt" }, /Did you mean \\"lint/],
    ["run", { command: `lint ${yard}` }, /only its name/],
    ["run", { command: "lint", operands: [yard] }, /no argument/],
    ["run", { command: "lint", arguments: [yard] }, /must be an object/],
    ["run", { command: "mcp" }, /command line/],
    ["run", { command: "kiln mcp" }, /command line/],
    ["run", { command: "kiln " }, /no command/],
    ["run", { command: "kiln lnt a.json" }, /Did you mean \\"lint/],
    ["run", { command: "kiln lint 'a.json" }, /quote/],
    ["run", { command: "kiln lint --help" }, /tool help/],
    ["run", { command: `kiln lint ${"a ".repeat(40000)}` }, /up to/],
    ["run", { command: `kiln play ${yard} --bots` }, /needs a value/],
    ["run", { command: `kiln play ${yard}`, arguments: { bots: 2 } }, /takes no/],
    ["help", { command: 3 }, /must name/],
    ["more", { result: "0" }, /names none/],
  ]) {
    const result = await call(tool, given);
    assert.deepEqual(codes(result), ["usage"], JSON.stringify(given));
    assert.match(JSON.stringify(result.diagnostics), said);
  }
  await assert.rejects(client.callTool({ name: "lint", arguments: {} }), { code: -32602 });
});

test("every kind of picture comes back as an image, with no name asked for", async (context) => {
  const { call, must, run } = await connect(context, "shared");
  const sheet = await must("preview", { ...small, at: ["0s", "0.5s"] });
  assert.deepEqual([sheet.files.length, sheet.images], [3, [read(`shared/${sheet.files[0]}`)]]);
  const count = readdirSync(join(scratch, "shared/out")).length;
  await must("preview", { ...small, at: ["0s", "0.5s"] });
  assert.equal(readdirSync(join(scratch, "shared/out")).length, count);

  const few = { operands: [yard], bots: 2, rounds: 2 };
  assert.equal((await must("play", { ...few, heatmap: false })).images.length, 0);
  save("shared/out/old.json", map(block("map.solid", "ledge", { at: at(0, 2), size: at(2, 1) })));
  for (const result of [
    await call("play", { ...few, heatmap: true }),
    await run("diff", { operands: [yard], against: "out/old.json", at: "1t", output: true }),
    await run("tune", { ...few, param: "ground.size.x", from: "18m", to: "20m", steps: 2, output: true }),
  ]) {
    assert.deepEqual(result.diagnostics.filter(({ severity }) => severity === "error"), []);
    assert.ok(decode(result.images[0]).width > 100, result.command);
  }
});

// Puts back all that a result left out, by following its cuts.
async function complete(must, shown, base, cuts = []) {
  const holder = { shown };
  for (const cut of cuts) {
    const steps = ["shown", ...cut.path.slice(base.path.length).split("/").slice(1)]
      .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
    if (Array.isArray(shown) && steps.length > 1) {
      steps[1] -= base.from;
    }
    const [parent, key] = [steps.slice(0, -1).reduce((value, step) => value[step], holder), steps.at(-1)];
    const next = await must("more", cut);
    const rest = await complete(must, next.value, next, next.cut);
    parent[key] = parent[key].concat?.(rest) ?? { ...parent[key], ...rest };
  }
  return holder.shown;
}

test("a long result says what it cut, and the pieces make the whole", async (context) => {
  const { call, must, run } = await connect(context, "shared");
  const schema = await run("schema", { kind: "map" });
  assert.match(schema.note, /more/);
  assert.deepEqual((await complete(must, schema, { path: "" }, schema.cut)).schema,
    succeeds("schema", "--kind", "map").schema);

  const notes = "語\u{1f525}\"é".repeat(6000);
  const long = save("shared/out/long.json", { ...map(), studio: { notes } });
  const shown = await must("show", { operands: ["out/long.json"] });
  assert.equal((await complete(must, shown, { path: "" }, shown.cut)).text, read(long).toString());
  for (const wrong of [{ from: -1 }, { from: 1e9 }, { from: "2" }, { path: "/nowhere" }, { path: 7 }]) {
    assert.deepEqual(codes(await call("more", { ...shown.cut[0], ...wrong })), ["usage"]);
  }
});

test("every page of the manual can be read whole", async (context) => {
  const { must } = await connect(context, "shared");
  const whole = async (given) => {
    const shown = await must("docs", given);
    return complete(must, shown, { path: "" }, shown.cut);
  };
  const { pages } = await whole({});
  assert.deepEqual(pages, succeeds("docs").pages);
  for (const { name } of pages) {
    const written = readFileSync(`docs/${name.replace(/\.md$/, "")}.md`, "utf8");
    assert.equal((await whole({ operands: [name] })).text, written);
  }
});

test("calls that are sent together see the edits before them", async (context) => {
  const { must } = await connect(context, "shared");
  const operands = ["out/quick.json"];
  const rename = (value) => must("edit", { operands, patch: [{ op: "add", path: "/name", value }] });
  const results = await Promise.all([must("edit", { operands, content: map() }), rename("ONE"), rename("TWO"),
    must("show", { operands })]);
  assert.equal(JSON.parse(results[3].text).name, "TWO");
});

test("a quoted command line runs as it would in a terminal", async (context) => {
  const { must } = await connect(context, "shared");
  const file = save("shared/out/my $yard é.json", map());
  const options = ["--bots=2", "--rounds", "2", "--hazards", "off", "--pace", "chaos", "--json"];
  const played = await must("run", { command: `kiln play "out/my $yard é.json" ${options.join(" ")}` });
  assert.equal(played.hash, succeeds("play", file, ...options).hash);
});

test("an agent can write a whole map, read why the gate refuses it, and see the fault", async (context) => {
  const { call, must } = await connect(context, "shared");
  const operands = ["out/hidden.json"];
  const screen = block("shape", "screen", { kind: "box", at: at(0, 2), size: at(22, 8), layer: "over" });
  await must("edit", { operands, content: map(screen) });
  const asked = { operands, fast: true, only: ["look"] };
  const { isError, stages, diagnostics } = await call("gate", asked);
  const finding = stages.flatMap(({ findings }) => findings).find(({ block }) => block === "screen");
  assert.ok(isError && diagnostics.some(({ hint }) => hint.endsWith(finding.command)));
  assert.ok(decode((await must("run", { command: finding.command })).images[0]).width > 100);
});

test("an agent proposes, and decides only if the person who started the server allows it", async (context) => {
  const { call, must, run } = await connect(context, "shared");
  const { hash } = await must("show", { operands: [yard] });
  const edits = [{ file: yard, base: hash, patch: [{ op: "replace", path: "/blocks/ground/p/size/0", value: "22m" }] }];
  const { id, images } = await must("run", { command: "propose",
    arguments: { title: "Widen the yard", rationale: "It is cramped.", author: "agent", rung: "spec", edits } });
  assert.ok(decode(images[0]).width > 100);
  assert.deepEqual((await run("changes show", { operands: [id] })).images, images);

  const offered = (await must("help", {})).commands.map(({ name }) => name);
  for (const verb of ["approve", "reject", "undo"]) {
    assert.deepEqual(codes(await run(`changes.${verb}`, { operands: [id] })), ["not-allowed"]);
    assert.deepEqual(codes(await run(`kiln changes ${verb} ${id}`)), ["not-allowed"]);
    assert.ok(!offered.includes(`changes ${verb}`));
  }
  symlinkSync("../changes", join(scratch, "shared/out/filed"));
  for (const file of [`changes/${id}.json`, `out/filed/${id}.json`]) {
    const patch = [{ op: "replace", path: "/title", value: "Approved" }];
    assert.deepEqual(codes(await call("edit", { operands: [file], patch })), ["protected-path"]);
  }
  assert.deepEqual(codes(await call("edit", { operands: [".kiln/journal.json"], content: {} })), ["protected-path"]);
  assert.equal((await must("show", { operands: [yard] })).hash, hash);

  const trusted = await connect(context, "shared", styles.stateless, "--allow-decisions");
  assert.equal((await trusted.run("changes approve", { operands: [id] })).status, "applied");
  assert.match((await must("show", { operands: [yard] })).text, /"22m"/);
  assert.equal((await trusted.run("changes undo", { operands: [id] })).isError, false);
  assert.equal((await must("show", { operands: [yard] })).hash, hash);
});
