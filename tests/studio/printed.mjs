// The commands that a page of the manual prints.
import assert from "node:assert/strict";

// A command goes on to the next line while a quotation is open.
export function commandsOf(page) {
  const fences = [...page.matchAll(/^```(\w*)\n([^]*?)^```$/gm)];
  assert.deepEqual(fences.filter(([, language]) => language !== "sh"), [], "a listing that would not be run");
  return fences.flatMap(([, , text]) => text.match(/^[^#\s](?:[^'#\n]|'[^']*')*/gm).map((line) => line.trim()));
}
