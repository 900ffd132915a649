// The commands that a page of the manual prints.
import assert from "node:assert/strict";
import { soaking } from "../e2e/kiln.mjs";

// As it is printed in a soak, and otherwise with few rounds and the fast gate.
export const shortened = (command) => soaking ? command
  : command.replace(/--rounds \d+/, "--rounds 2").replace(/^kiln gate (?!.*--fast)/, "$&--fast ");

export const depth = soaking ? "full" : "fast";

// A command goes on to the next line while a quotation is open.
export function commandsOf(page) {
  const fences = [...page.matchAll(/^```(\w*)\n([^]*?)^```$/gm)];
  assert.deepEqual(fences.filter(([, language]) => language !== "sh"), [], "a listing that would not be run");
  return fences.flatMap(([, , text]) => text.match(/^[^#\s](?:[^'#\n]|'[^']*')*/gm).map((line) => line.trim()));
}
