// Rules about the repository itself.
import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import test from "node:test";
import { filesUnder, read, sample, save, succeeds } from "./kiln.mjs";

// A layer includes only those before it.
const library = ["base", "document", "runtime", "kits", "batch", "audio", "room"];
const layers = ["kiln", ...library, "media", "render", "trust", "client", "net", "author", "import", "gate",
  "generate", "studio", "host", "relay", "registry"];
const standard = /^(assert|limits|math|stdarg|stdbool|stddef|stdint|stdio|stdlib|string)\.h$/;

// What is wrong with a file's including a header, if anything.
function fault(file, header, system) {
  const [root, folder] = file.split("/");
  const own = root === "include" ? "kiln" : folder;
  const target = header.split("/")[0];
  if (system) {
    const portable = root !== "src" || library.includes(own);
    return portable && !standard.test(header) ? "needs more than the C library" : null;
  }
  if (root === "games") {
    return target === "kiln" || target === own ? null : "goes past the public API";
  }
  const allowed = layers.slice(0, layers.indexOf(own) + 1);
  return allowed.includes(target) && !header.includes("..") ? null : "reaches up, or out of the layers";
}

test("the layering rule catches each kind of fault", () => {
  assert.ok(fault("src/runtime/a.c", "kits/kits.h"));
  assert.ok(fault("src/studio/a.c", "brawl/brawl.h"));
  assert.ok(fault("src/base/a.c", "base/../author/source.h"));
  assert.ok(fault("include/kiln/a.h", "base/text.h"));
  assert.ok(fault("games/brawl/core/a.c", "document/pack.h"));
  assert.ok(fault("src/kits/a.c", "jansson.h", true));
  assert.equal(fault("src/author/a.c", "document/pack.h"), null);
});

test("every include keeps to the layers", () => {
  const faults = ["include", "src", "games"].flatMap((root) => filesUnder(root, /\.[ch]$/)).flatMap((file) =>
    [...readFileSync(file, "utf8").matchAll(/^\s*#\s*include\s*(["<])([^">]+)/gm)]
      .map(([, quote, header]) => [file, header, fault(file, header, quote === "<")]).filter(([, , why]) => why));
  assert.deepEqual(faults, []);
});

test("no code outside a kit names one of its blocks, and what is simulated has no floats", () => {
  const code = (file) => readFileSync(file, "utf8").replace(/\/\/.*/g, "");
  const outside = ["base", "document", "runtime", "author", "gate", "studio"]
    .flatMap((layer) => filesUnder(`src/${layer}`, /\.c$/));
  assert.deepEqual(outside.filter((file) => /"map\.\w+"|kiln_map_/.test(code(file))), []);

  const simulated = [...filesUnder("src/document", /\.[ch]$/),
    ...filesUnder("games/brawl/core", /^(?!.*(draw|sound|films\/|cosmetics\/|finale\/show)).*\.[ch]$/)];
  assert.deepEqual(simulated.filter((file) => /\b(float|double)\b/.test(code(file))), []);
});

// Calls that take a path, in the C library and in the others that the tools link.
const takesPath = new RegExp(`(?<![\\w.>])(${[
  "f?open|freopen|openat2?|opendir|creat|scandir|n?ftw|glob|l?stat|fstatat|statx|f?access(at)?|realpath|readlink(at)?",
  "mkdir(at)?|mkdtemp|mko?stemps?|mkfifo|rename(at2?)?|unlink(at)?|remove|rmdir|(sym)?link(at)?|chdir|chmod|truncate",
  "utimes?|utimensat|inotify_add_watch|dlopen|popen|system|exec[lv]p?e?|posix_spawnp?|bind|connect",
  "json_(load|dump)_file|sf_open|gzopen|FT_New_Face|hb_blob_create_from_file\\w*|ov_fopen|png_image_\\w+_file",
  "SDL_(RWFromFile|GetPrefPath|LoadBMP|SaveBMP|LoadWAV|LoadFile)|g_(file|dir|mkdir|spawn|mapped_file)_\\w+",
  "aiImportFile|aiExportScene",
].join("|")})\\s*\\(`, "g");
const rawCalls = (code) =>
  [...new Set([...code.replace(/"(\\.|[^"\\\n])*"|\/\/.*/g, "").matchAll(takesPath)].map(([, name]) => name))].sort();

// Each of these uses a path of Kiln's own, or one that author/disk.h has already passed.
const ownPaths = {
  "apps/bake.c": "fopen remove", // The build's.
  "src/client/posix.c": "mkdir open openat opendir renameat unlinkat", // A store, which its app has passed.
  "src/gate/frame/cache.c": "fopen fstatat mkdir mkstemp opendir rename stat unlink unlinkat", // The gate's cache.
  "src/host/crash.c": "openat unlinkat", // Within that store.
  "src/host/host.c": "SDL_GetPrefPath", // Only when not confined.
  "src/media/fonts.c": "access",
  "src/media/face.c": "hb_blob_create_from_file",
  // No server runs the registry's commands.
  "src/registry/jobs/bench.c": "fopen g_dir_make_tmp g_spawn_async_with_fds nftw remove",
  "src/registry/site.c": "g_mkdir_with_parents",
  "src/studio/cli.c": "execv realpath", // Kiln's other programs.
  "src/studio/git.c": "posix_spawnp",
  "src/studio/manual/stemmer.c": "dlopen", // The build names the library.
  "src/studio/output.c": "unlink", // The unfinished file, in a signal's handler.
  "src/studio/preview/soundtrack.c": "fopen", // An output that has been begun, or a nameless file.
  "src/studio/preview/video.c": "posix_spawnp", // Likewise.
  "src/studio/remote/files.c": "g_file_get_contents g_file_set_contents_full g_mkdir_with_parents", // Likewise.
  "src/studio/remote/subscription.c": "g_mkdir_with_parents", // It asks first.
  "src/studio/rpc/local.c": "bind connect", // It asks first.
  "src/studio/serve/watcher.c": "inotify_add_watch", // What has just been found through it.
};

test("files are reached only through author/disk.h, which confines them", () => {
  assert.deepEqual(rawCalls('if (!fopen(name, "r")) stat (name); disk_open(a); x->open(b); f("link(c)");'),
    ["fopen", "stat"]);
  const faults = ["src", "apps"].flatMap((root) => filesUnder(root, /\.[ch]$/))
    .filter((file) => file !== "src/author/disk.c")
    .flatMap((file) => rawCalls(readFileSync(file, "utf8"))
      .filter((name) => !ownPaths[file]?.split(" ").includes(name)).map((name) => `${file}: ${name}`));
  assert.deepEqual(faults, []);
});

test("the block pages are current: run `make docs`", () => {
  const pages = succeeds("docs", "-o", "pages", "--no-pictures").files.map((file) => file.slice("pages/".length));
  const pictures = pages.flatMap((page) =>
    [...read(join("pages", page)).toString().matchAll(/!\[\]\((.+)\)/g)].map(([, name]) => name));
  assert.deepEqual(readdirSync("docs/blocks").sort(), [...pages, ...pictures].sort());
  for (const page of pages) {
    assert.equal(readFileSync(join("docs/blocks", page), "utf8"), read(join("pages", page)).toString());
  }
});

test("every block has two examples that use it and that work", () => {
  const all = succeeds("docs").blocks.flatMap(({ id }) => {
    const { examples } = succeeds("docs", id);
    const uses = ({ blocks, timeline }) => blocks.some(({ b }) => b === id) || (id.endsWith(".rule") && timeline);
    assert.ok(examples.length >= 2 && examples.every(uses), id);
    return examples;
  });
  for (const example of sample(all, 7)) {
    const shown = ["map", "film"].includes(example.doc);
    const words = shown ? ["preview", "--at", "1s", "--size", "320x180", "-o", "example.png"] : ["validate"];
    succeeds(...words, save("example.json", example));
  }
});

test("content is formatted: run `make format`", () => {
  succeeds("fmt", "--check", ...["content", "games"].flatMap((root) => filesUnder(resolve(root), /\.json$/)));
});

test("the manual's links lead somewhere, and its whole documents are valid", () => {
  for (const page of ["README.md", ...filesUnder("docs", /\.md$/)]) {
    const text = readFileSync(page, "utf8");
    for (const [, target] of text.matchAll(/\]\((?!https:)([^)#]+)/g)) {
      assert.ok(existsSync(join(dirname(page), target)), `${page}: ${target}`);
    }
    const listings = page.startsWith("docs/blocks") ? "" : text; // Those are the examples.
    for (const [, json] of listings.matchAll(/```json\n(\{\n {2}"doc"[^`]*)```/g)) {
      succeeds("validate", save("manual.json", json));
    }
  }
});
