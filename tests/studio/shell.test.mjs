// Completion in the real shells, and the manual page as roff sets it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { dirname } from "node:path";
import test from "node:test";
import { kiln, program, read, save, scratch, succeeds } from "../e2e/kiln.mjs";
import { readTable } from "./table.mjs";

const table = readTable();
save("work/yard.json", "{}");
save("work/maps/pit.json", "{}");

function output(command, words, input) {
  const env = { ...process.env, HOME: scratch, TERM: "dumb", PATH: `${dirname(program)}:${process.env.PATH}` };
  const ran = spawnSync(command, words, { cwd: `${scratch}/work`, encoding: "utf8", env, input, timeout: 120000 });
  assert.deepEqual([ran.status, ran.stderr], [0, ""], ran.stdout);
  return ran.stdout;
}

const needs = (...tools) =>
  ({ skip: !process.env.CI && tools.some((tool) => spawnSync("which", [tool]).status !== 0) && `needs ${tools}` });

// What is typed before Tab, and what the line then is.
const cases = [
  ["kiln vali", "kiln validate"],
  ["kiln imp", "kiln import"],
  ["kiln import ld", "kiln import ldtk"],
  ["kiln import tiled --so", "kiln import tiled --solid"],
  ["kiln validate ya", "kiln validate yard.json"],
  ["kiln preview yard.json --pace ch", "kiln preview yard.json --pace chaos"],
  ["kiln preview --pace=ca", "kiln preview --pace=calm"],
  ["kiln preview --cam f", "kiln preview --cam fit"],
  ["kiln preview --overlay grid,co", "kiln preview --overlay grid,colliders"],
  ["kiln preview --seed ya", "kiln preview --seed ya"],
  ["kiln preview --seed 3 --mirror -o maps/p", "kiln preview --seed 3 --mirror -o maps/pit.json"],
  ["kiln play --mode te", "kiln play --mode teams"],
  ["kiln new ma", "kiln new map"],
  ["kiln new map my.id --template haz", "kiln new map my.id --template hazard"],
  ["kiln schema ya", "kiln schema ya"],
  ["kiln completion z", "kiln completion zsh"],
  ["kiln --vers", "kiln --version"],
];

// Types each line and a Tab into an interactive shell on a terminal, then has it print the line instead of running it.
function typeInto(shell, setup) {
  save("driver.zsh", `
    zmodload zsh/zpty
    zpty shell ${shell}
    zpty -w shell "$1; echo RE''ADY"
    zpty -r shell seen '*READY*'
    for line in $@[2,-1]; do
      zpty -w shell "$line"$'\\t\\C-a'"printf '<%s>' "$'\\C-e'"; echo DO''NE"
      zpty -r shell seen '*DONE*'
      print -r -- \${(j: :)\${(s:><:)\${\${seen##*<kiln>}%>*}#<}}
    done
    zpty -d shell`);
  const lines = output("zsh", ["-f", "../driver.zsh", setup, ...cases.map(([typed]) => typed)]).trim().split("\n");
  assert.deepEqual(lines.map((line) => `kiln ${line}`.replace(/[=,]$/, "")), cases.map(([, line]) => line));
}

test("bash completes commands, options, choices and files", needs("zsh"), () => {
  typeInto("bash --norc -i", "set -o emacs; source <(kiln completion bash)");
});

test("zsh does too, from its function path and when the script is sourced", needs("zsh"), () => {
  succeeds("completion", "zsh", "-o", "functions/_kiln", "--json");
  typeInto("zsh -f -i", "bindkey -e; fpath=(../functions $fpath); autoload compinit; compinit -u -D");
  typeInto("zsh -f -i", "bindkey -e; autoload compinit; compinit -u -D; source <(kiln completion zsh)");
});

test("fish does too", needs("fish"), () => {
  const script = "kiln completion fish | source; for line in $argv; echo (complete -C $line | cut -f1); end";
  const offers = output("fish", ["--no-config", "-c", script, ...cases.map(([typed]) => typed)]).split("\n");
  cases.forEach(([typed, line], i) => {
    assert.equal(offers[i].split(" ")[0], typed === line ? "" : line.split(" ").at(-1), typed);
  });
});

test("every command and option is offered", () => {
  const script = table.map(({ name }) =>
    `COMP_WORDS=(kiln ${name} --); COMP_CWORD=${name.split(" ").length + 1}; _kiln kiln --; echo "\${COMPREPLY[*]}"`);
  const offered = output("bash", ["-s"], `source <(kiln completion bash)\n${script.join("\n")}`).trim().split("\n");
  assert.deepEqual(offered, table.map(({ options }) =>
    [...options.map(({ name }) => `--${name}`), "--json", "--text", "--help"].join(" ")));
});

test("a mistaken shell gets a hint on standard error, and nothing that a shell would run", () => {
  const ran = spawnSync(program, ["completion", "bsh"], { encoding: "utf8" });
  assert.deepEqual([ran.status, ran.stdout], [3, ""]);
  assert.match(ran.stderr, /Did you mean "bash"/);
  assert.match(kiln("completion", "fish", "--json").text, /^# Completes kiln in fish/);
});

test("the manual page passes lint, and has every command and option", needs("mandoc"), () => {
  succeeds("man", "-o", "kiln.1", "--json");
  assert.equal(output("kiln", ["man"]), read("kiln.1").toString());
  const remarks = spawnSync("mandoc", ["-Tlint", "-Wwarning", `${scratch}/kiln.1`], { encoding: "utf8" }).stdout;
  assert.deepEqual(remarks.split("\n").filter((line) => line && !line.includes("missing date")), []);

  // eslint-disable-next-line no-control-regex
  const page = output("mandoc", ["-Tascii", "-Owidth=400", "../kiln.1"]).replace(/.\x08/g, "");
  const sections = page.split(/^ {3}kiln /m).slice(1);
  assert.equal(sections.length, table.length);
  table.forEach(({ name, operands, options }, i) => {
    assert.equal(sections[i].split("\n")[0], `${name} ${operands}`.trim());
    options.forEach((option) =>
      assert.ok(sections[i].includes(`--${option.name} ${option.value}`.trim()), option.name));
  });
  assert.match(page, /--pace PACE\s+How soon events come\. +One of: normal, calm, chaos\. +Default: normal\./);
});

test("installing puts the manual page and each completion where it is looked for", () => {
  output("cmake", ["--install", process.env.KILN_BUILD, "--prefix", `${scratch}/prefix`]);
  for (const [path, ...words] of [
    ["man/man1/kiln.1", "man"],
    ["bash-completion/completions/kiln", "completion", "bash"],
    ["zsh/site-functions/_kiln", "completion", "zsh"],
    ["fish/vendor_completions.d/kiln.fish", "completion", "fish"],
  ]) {
    assert.equal(read(`prefix/share/${path}`).toString(), output(`${scratch}/prefix/bin/kiln`, words));
  }
});
