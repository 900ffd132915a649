// The command table, as `kiln --help` and each command's own help show it to a user.
import { spawnSync } from "node:child_process";
import { program } from "../e2e/kiln.mjs";

const help = (...words) => spawnSync(program, [...words, "--help"], { encoding: "utf8" }).stdout;

// Each is {name, operands, options: [{name, value, required}]}, without the options that all have.
export function readTable() {
  const names = help().split("\n\n")[1].split("\n").map((line) => line.split("  ")[0]);
  return names.map((name) => {
    const text = help(...name.split(" "));
    const options = [...text.matchAll(/^ {2}(?:-\w, )?--([\w-]+) (\S*)(.*)/gm)]
      .map(([, option, value, rest]) => ({ name: option, value, required: rest.endsWith("Required.") }))
      .filter((option) => !["json", "text", "help"].includes(option.name));
    return { name, operands: text.slice(`kiln ${name} `.length, text.indexOf("[options]")).trim(), options };
  });
}
