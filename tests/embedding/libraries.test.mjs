// What is installed: its symbols, its headers, its packages, and the examples that need only libkiln and the client.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import test from "node:test";
import { start } from "../delivery/processes.mjs";
import { Origin } from "../delivery/origin.mjs";
import { pack } from "../delivery/site.mjs";
import { at, block, filesUnder, map, read, save, scratch, succeeds } from "../e2e/kiln.mjs";
import { build, buildExample, copyExample, flags, has, install, prefix, sanitized, tool } from "./installed.mjs";

install();
const lib = join(prefix, "lib");
const headers = readdirSync(join(prefix, "include/kiln"));

// Those that start with two underscores are the sanitizers'.
function symbols(file) {
  const table = file.endsWith(".so") ? ["--dynamic"] : [];
  const listed = tool("nm", ["--extern-only", "--defined-only", "--format=just-symbols", ...table, join(lib, file)]);
  return [...new Set(listed.split("\n").filter((name) => name && !name.startsWith("__")))];
}

test("every library, static or shared, defines only names that start with kiln_", () => {
  const files = readdirSync(lib).filter((file) => /\.(a|so)$/.test(file));
  const endings = ["-client.a", "-client.so", "-curl.a", "-curl.so", "-enet.a", "-enet.so", "-studio.a", ".a", ".so"];
  assert.deepEqual(files, endings.map((ending) => `libkiln${ending}`));
  assert.deepEqual(files.flatMap(symbols).filter((name) => !name.startsWith("kiln_")), []);
});

test("the shared libraries export what the headers declare, and nothing else", () => {
  const text = headers.filter((name) => name !== "studio.h")
    .map((name) => readFileSync(join(prefix, "include/kiln", name), "utf8").replace(/\/\/.*/g, "")).join("");
  const inline = [...text.matchAll(/static inline [^(]*\b(kiln_\w+)\(/g)].map(([, name]) => name);
  const declared = [...new Set(text.match(/\bkiln_\w+/g))].filter((name) => !inline.includes(name));
  const exported = readdirSync(lib).filter((file) => file.endsWith(".so")).flatMap(symbols);
  assert.deepEqual(exported.sort(), declared.sort());

  const needed = tool("readelf", ["--dynamic", join(lib, "libkiln.so")]).match(/(?<=Shared library: \[lib)[a-z]+/g);
  assert.deepEqual(needed.filter((name) => !/san$/.test(name)).sort(), ["c", "m"]);
});

test("each header compiles alone, as strict C and as strict C++", () => {
  const sources = headers.map((name) => save(`headers/${name}.in`, `#include <kiln/${name}>\n`));
  const dialects = [["gcc", "-xc", "-std=c17"], ["g++", "-xc++", "-std=c++11"], ["clang++", "-xc++", "-std=c++20"]];
  for (const [compiler, ...language] of dialects) {
    tool(compiler, [...language, "-fsyntax-only", "-Wall", "-Wpedantic", "-Werror", `-I${prefix}/include`, ...sources]);
  }
});

test("a C++ program links by pkg-config, to the shared libraries and to the static ones", () => {
  const source = save("program.cpp", `#include <kiln/client.h>
    #include <kiln/kiln.h>
    #include <cstdio>
    int main() {
        KilnEngineDesc desc = {};
        KilnEnetDesc nowhere = {};
        KilnEngine *engine = nullptr;
        KilnNetwork network;
        KilnTransport transport;
        kiln_engine_create(&desc, &engine, nullptr);
        std::printf("%d %d %d %d", kiln_engine_find(engine, "kiln.theme.meadow") != nullptr, KILN_USUAL_VARIANT.tier,
                    kiln_enet_open(&nowhere, &network, nullptr) == KILN_MISUSE,
                    kiln_curl_open("nonsense", &transport, nullptr) == KILN_MISUSE && kiln_system_clock().now);
        kiln_engine_destroy(engine);
    }`);
  const env = { ...process.env, PKG_CONFIG_PATH: join(lib, "pkgconfig") };
  const given = tool("pkg-config", ["--cflags", "--libs", "kiln-curl", "kiln-enet"], { env }).trim().split(/\s+/);
  const archives = given.map((word) => word.replace(/^-l(kiln.*)/, "-l:lib$1.a"));
  for (const linking of [[...given, `-Wl,-rpath,${lib}`], archives]) {
    tool("g++", [...flags, source, ...linking, "-o", "program"]);
    assert.equal(tool(join(scratch, "program"), []), "1 2 1 1");
  }
});

const door = block("map.door", "door", { at: at(4, 0), size: at(1, 2), slide: at(0, 2), open: true });

test("the minimal example is under 150 lines, and syncs, loads and draws a pack", async () => {
  const program = buildExample("minimal");
  assert.ok(read("minimal/main.c").toString().split("\n").length < 150);
  const origin = await Origin.start();
  const item = pack(map(door));
  origin.publish([{ ...item, id: "test.map", rev: 1, kind: "map" }]);
  const value = (option) => origin.options()[origin.options().indexOf(option) + 1];
  const env = { ...process.env, ASAN_OPTIONS: "detect_leaks=0" }; // SDL keeps some memory to the end.
  const child = start(program, [value("--registry"), value("--root-key"), "test.map", "drawn.bmp"], { env });
  assert.deepEqual([await child.ended, child.log], [[0, null], ""]);

  // SDL's own triangles have whole pixels for corners, and no smoothing.
  succeeds("preview", item.file, "--at", "2s", "--bots", "0", "-o", "reference.png");
  const comparing = ["-lavfi", "psnr=stats_file=-", "-f", "null", "-"];
  const report = tool("ffmpeg", ["-i", "drawn.bmp", "-i", "reference.png", ...comparing]);
  assert.ok(Number(report.match(/psnr_avg:(\S+)/)[1]) > 25, report);
});

test("the C# sample steps a map under Mono, and gets its colliders and a mesh", (context) => {
  if (!has(context, "mono")) {
    return;
  }
  const folder = copyExample("unity");
  const { samples } = JSON.parse(read("unity/package.json"));
  tool("mcs", ["-warnaserror", "-out:sample.exe", ...filesUnder(join(folder, "Runtime"), /\.cs$/),
    join(folder, samples[0].path, "Program.cs")]);
  succeeds("pack", save("door.json", map(door)), "-o", "door.sbp");
  succeeds("pack", ...filesUnder(join(prefix, "share/kiln/brawl"), /\.json$/), "-o", "profile.sbp");

  const preload = sanitized ? tool("gcc", ["-print-file-name=libasan.so"]).trim() : "";
  const env = { ...process.env, LD_LIBRARY_PATH: lib, LD_PRELOAD: preload,
    ASAN_OPTIONS: "detect_leaks=0:handle_segv=0" };
  const lines = tool("mono", ["sample.exe", "door.sbp", "test.map", "profile.sbp"], { env }).trim().split("\n");

  // It falls 25 cm a tick from the origin, and the kill line is at -7 m.
  const { solids } = succeeds("export", "geometry", "door.json", "--at", "2s");
  assert.deepEqual(lines.slice(0, -1), ["body 7 is out at tick 30",
    ...solids.map(({ points }) => `solid ${points.join(" ")}`)]);
  assert.match(lines.at(-1), /^mesh of \d{4,} triangles, from 0,0 to 1280,720$/);
  assert.throws(() => tool("mono", ["sample.exe", "door.json", "test.map", "profile.sbp"], { env }),
    /not a (Kiln )?pack/);
});

test("libkiln builds for Windows, and a program links to it either way", (context) => {
  const compiler = "x86_64-w64-mingw32-gcc";
  if (!has(context, compiler)) {
    return;
  }
  const windows = join(scratch, "windows");
  tool("cmake", ["-S", resolve("."), "-B", windows, "-G", "Ninja", "--toolchain", resolve("cmake/Windows.cmake"),
    `-DKILN_BAKE=${build}/apps/kiln-bake`, "-DCMAKE_BUILD_TYPE=None"]);
  tool("cmake", ["--build", windows]);
  tool("cmake", ["--install", windows, "--prefix", join(windows, "kiln")]);

  save("user/main.c", "#include <kiln/kiln.h>\nint main(void) { KilnEngine *engine; " +
    "return kiln_engine_create(&(KilnEngineDesc){0}, &engine, NULL); }\n");
  save("user/CMakeLists.txt", `cmake_minimum_required(VERSION 3.22)
    project(User C)
    find_package(Kiln 0.1 REQUIRED)
    foreach(library kiln kiln_shared)
      add_executable(\${library} main.c)
      target_link_libraries(\${library} Kiln::\${library})
    endforeach()`);
  tool("cmake", ["-S", "user", "-B", "user/build", "-G", "Ninja", "--toolchain", resolve("cmake/Windows.cmake"),
    `-DKiln_DIR=${windows}/kiln/lib/cmake/Kiln`]);
  tool("cmake", ["--build", "user/build"]);
  const imports = (name) =>
    tool("x86_64-w64-mingw32-objdump", ["-p", `user/build/${name}.exe`]).includes("libkiln.dll");
  assert.deepEqual([imports("kiln"), imports("kiln_shared")], [false, true]);
});
