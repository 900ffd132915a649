// kiln serve: what it makes of saves, and what it tells subscribers.
import assert from "node:assert/strict";
import { cpSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import test from "node:test";
import { at, block, read } from "../e2e/kiln.mjs";
import { arena, lamp, repository, rig, town } from "./repository.mjs";
import { launch, request, serve } from "./serving.mjs";

const FIELD = "packs/town/field.json";
const YARD = "packs/town/yard.json";
const field = (...blocks) => arena("my.map.field", ...blocks);
const wall = (id, x = 0) => block("map.solid", id, { at: at(x, 2), size: at(1, 1) });
const typo = (id) => block("map.solid", id, { at: at(0, 2), size: at(1, 1), [`${id}ness`]: 1 });
const files = (problems) => [...new Set(problems.map(({ file }) => file))].sort();
const NO_NEWS = { added: [], cleared: [], checked: [] };

// Saves by renaming, so that however slow the machine is, the server never sees half a file.
function replace(place, name, content) {
  place.put(".unfinished", content);
  renameSync(place.path("packs/.unfinished"), place.path("packs", name));
}

async function watch(context, place, params, ...words) {
  const server = await serve(context, place, ...words);
  await server.client.call("serve.subscribe", params);
  await server.client.news();
  return server;
}

// Waits, without asking the server anything, for it to say that a file has been checked.
async function noticed(client, file, action) {
  const before = client.pushed("checked").length;
  action();
  await client.until(() => client.pushed("checked").slice(before).some((news) =>
    news.files.some((item) => item.file === file)));
}

test("an error is pushed once, however it moves, and once more when it clears", async (context) => {
  const place = town();
  const server = await watch(context, place);
  const { client } = server;
  replace(place, "town/field.json", field(typo("red")));
  const { added: [error], errors } = await client.nth("problems", 0);
  const { key, ...diagnostic } = error;
  assert.deepEqual([[diagnostic], errors], [place.kiln("validate", FIELD).diagnostics, 1]);
  await client.news();

  replace(place, "town/field.json", field(wall("first"), typo("red")));
  assert.deepEqual(await client.news(), { ...NO_NEWS, checked: [FIELD] });
  replace(place, "town/field.json", field(typo("blue"), typo("red")));
  assert.deepEqual((await client.news()).added.map(({ path }) => path), ["/blocks/3/p/blueness"]);

  const late = await server.join();
  await late.call("serve.subscribe");
  assert.equal((await late.news()).added.length, 2);
  await late.call("serve.unsubscribe");

  replace(place, "town/field.json", field(typo("blue")));
  assert.deepEqual((await client.news()).cleared.map((problem) => problem.key), [key]);
  assert.deepEqual(await late.news(), NO_NEWS);
  assert.deepEqual(await client.news(), NO_NEWS);
});

test("dependants are checked again, across packs, and nothing else is", async (context) => {
  const place = town();
  const { client } = await watch(context, place);
  replace(place, "base/sign.json", rig("my.rig.sign", "0.7m"));
  assert.deepEqual(await client.news(),
    { ...NO_NEWS, checked: ["packs/base/sign.json", "packs/core/stalls.json", YARD] });

  replace(place, "town/post.json", rig("my.rig.pillar"));
  assert.deepEqual(files((await client.news()).added), [YARD]);
  replace(place, "town/other.json", rig("my.rig.post"));
  assert.deepEqual(files((await client.news()).cleared), [YARD]);

  // A fault in a library is told once, and not for each document that it breaks.
  replace(place, "base/sign.json", rig("my.rig.sign", "wide"));
  const added = (await client.news()).added.map((problem) => ({ ...problem, key: 0 }));
  assert.deepEqual(added, place.kiln("validate", ".").diagnostics.map((problem) => ({ ...problem, key: 0 })));
  const status = await client.call("serve.status");
  assert.deepEqual(files(status.files.filter(({ ok }) => !ok)),
    ["packs/base/sign.json", "packs/core/stalls.json", YARD]);
});

for (const words of [[], ["--poll"]]) {
  test(`saves by renaming, and folders that come, move and go, are noticed ${words}`, async (context) => {
    const place = town();
    const { client } = await watch(context, place, undefined, ...words);
    for (const x of [1, 2]) {
      await noticed(client, FIELD, () => replace(place, "town/field.json", field(wall("wall", x))));
    }
    await noticed(client, FIELD, () => {
      const text = `\ufeff${JSON.stringify(field(), null, 2).replaceAll("\n", "\r\n")}`;
      renameSync(place.path(FIELD), place.path(`${FIELD}~`));
      writeFileSync(place.path(FIELD), text);
    });
    assert.equal((await client.call("serve.status")).errors, 0);

    const [made, moved] = ["packs/town/n\u00e9w one/deep/a.json", "packs/town/moved/deep/a.json"];
    await noticed(client, made, () => place.put(`../${made}`, arena("my.map.a")));
    await noticed(client, moved, () =>
      renameSync(place.path("packs/town/n\u00e9w one"), place.path("packs/town/moved")));
    await noticed(client, moved, () => place.put(`../${moved}`, arena("my.map.a", lamp("my.rig.none"))));
    await client.until(() => client.pushed("problems").at(-1)?.added[0]?.file === moved);
    rmSync(place.path("packs/town/moved"), { recursive: true });
    await client.until(() => client.pushed("problems").at(-1).errors === 0);

    // A whole pack goes, as on a change of branch, and comes back.
    cpSync(place.path("packs/core"), place.path("out/core"), { recursive: true });
    await noticed(client, YARD, () => rmSync(place.path("packs/core"), { recursive: true }));
    assert.ok((await client.call("serve.status")).errors > 0);
    await noticed(client, YARD, () => renameSync(place.path("out/core"), place.path("packs/core")));
    const status = await client.call("serve.status");
    assert.deepEqual([status.errors, status.polling], [0, words.length > 0]);
    assert.ok(!status.files.some(({ file }) => file.endsWith("/a.json")));
  });
}

test("the last good version stands in for a broken one, with the libraries that it had", async (context) => {
  const place = town();
  const { client } = await watch(context, place);
  const picture = async (name, lastGood) => {
    const output = `out/${name}.png`;
    const result = await client.call("preview", { operands: YARD, size: "160x90", output, lastGood });
    return { ...result, bytes: result.ok && read(place.path(output)) };
  };
  const sound = await picture("sound", true);
  assert.deepEqual(sound.diagnostics, []);

  replace(place, "town/yard.json", "{");
  await client.news();
  replace(place, "core/art/lights.json", rig("my.rig.lights", "3m"));
  await client.news();
  assert.equal((await picture("broken", false)).ok, false);
  const kept = await picture("kept", true);
  assert.deepEqual([kept.diagnostics.map(({ code }) => code), kept.bytes], [["last-good"], sound.bytes]);

  // Old versions do not pile up.
  const count = () => readdirSync(place.path(".kiln/good")).length;
  const before = count();
  for (const x of [1, 2, 3]) {
    replace(place, "town/field.json", field(wall("wall", x)));
    await client.news();
  }
  assert.equal(count(), before);
});

test("each good save gives the still that preview would, and a bad one leaves it", async (context) => {
  const place = town();
  const { client } = await watch(context, place, { still: { size: "160x90", at: "1s", output: "out/mine" } });
  const expected = (file) => {
    place.kiln("preview", file, "--size", "160x90", "--at", "1s", "-o", "out/expected.png");
    return read(place.path("out/expected.png"));
  };
  replace(place, "town/field.json", field(wall("wall")));
  const first = await client.nth("still", 0);
  assert.deepEqual([first.file, first.files], [FIELD, ["out/mine/my.map.field.png"]]);
  const good = expected(FIELD);
  assert.deepEqual(read(place.path(first.files[0])), good);

  replace(place, "town/field.json", field(typo("red")));
  await client.news();
  replace(place, "core/art/lights.json", rig("my.rig.lights", "2m"));
  const second = await client.nth("still", 1);
  assert.equal(second.file, YARD);
  assert.deepEqual(read(place.path(second.files[0])), expected(YARD));
  assert.deepEqual(read(place.path(first.files[0])), good);
});

test("a subscriber that stops reading holds up no other, and catches up with what is so", async (context) => {
  const place = town();
  const server = await watch(context, place);
  const slow = await server.join();
  await slow.call("serve.subscribe");
  await slow.news();
  slow.socket.pause();
  slow.send(Array.from({ length: 100 }, (_, id) => request(id, "serve.describe")));
  for (const id of ["red", "green", "blue"]) {
    replace(place, "town/field.json", field(typo(id)));
    assert.equal((await server.client.news()).added.length, 1);
  }
  slow.socket.resume();
  assert.deepEqual((await slow.news()).added.map(({ path }) => path), ["/blocks/3/p/blueness"]);
});

test("a person sees the same at the server's terminal, and a script through `kiln call`", async (context) => {
  const place = town();
  const server = await serve(context, place, "--text", "--stills");
  const follower = launch(place.path(), "call", "serve.subscribe");
  const prints = ({ output }, pattern) => output.until((lines) => pattern.test(lines.join("\n")));
  await prints(follower, /"checked"/);
  replace(place, "town/field.json", field(typo("red")));
  await prints(server, /field\.json:\d+:\d+: error: .*redness[^]*"redness": 1[^]*1 error, 0 warnings/);
  await prints(follower, /"problems".*redness/);
  replace(place, "town/field.json", field());
  await prints(server, /cleared: .*redness/);
  await prints(server, /Wrote out\/live\/my\.map\.field\.png/);
  server.child.kill("SIGINT");
  assert.deepEqual([await server.ended, await follower.ended], [0, 0]);
});

test("a pinned pack and its libraries are watched, wherever in the repository they lie", async (context) => {
  const maker = town();
  maker.kiln("pack", "packs/core", "-o", "out/props.sbp");
  const [library] = readdirSync(maker.path("out/libraries"));
  for (const folder of ["vendor/deep", "packs/other/built"]) {
    const place = repository({
      "a/pack.json": { pack: 1, pins: { props: `../../${folder}/props.sbp` } },
      "a/yard.json": arena("my.map.yard", lamp("props:my.rig.lights")), "other/post.json": rig("my.rig.post"),
    });
    const { client } = await watch(context, place);
    const restore = () => cpSync(maker.path("out"), place.path(folder), { recursive: true });
    for (const [sound, action] of [
      [true, restore], [false, () => writeFileSync(place.path(folder, "props.sbp"), "spoilt")],
      [true, restore], [false, () => rmSync(place.path(folder, "libraries", library))],
      [true, restore], [false, () => rmSync(place.path(folder), { recursive: true })],
    ]) {
      const before = client.pushed("problems").length;
      action();
      assert.equal((await client.call("serve.status")).errors === 0, sound, `${folder}: ${action}`);
      await client.nth("problems", before);
    }
  }
});
