// Reaches `kiln mcp` as an agent does, through the official client.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import assert from "node:assert/strict";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import { program, scratch } from "../e2e/kiln.mjs";

export const styles = { handshake: {}, stateless: { versionNegotiation: { mode: { pin: "2026-07-28" } } } };
export const env = { ...process.env, XDG_CACHE_HOME: join(scratch, "cache"), XDG_DATA_HOME: join(scratch, "data"),
  SDL_VIDEODRIVER: "offscreen", SDL_AUDIODRIVER: "dummy" };
export const servers = ["mcp", "serve", "call", "relay", "sync", "worker", "login", "logout", "audit", "registry",
  "registry account", "registry rotate", "registry backup", "registry restore", "packs approve", "packs reject",
  "packs pull", "packs restore", "tokens", "tokens new", "tokens revoke"];
export const codes = (result) => result.diagnostics.map(({ code }) => code);

// It is closed when the test ends, and a sanitizer's report then fails the test.
export async function connect(context, folder, style = styles.handshake, ...options) {
  const client = new Client({ name: "test", version: "1" }, style);
  const transport = new StdioClientTransport({ command: program, args: ["mcp", folder, ...options], cwd: scratch,
    env, stderr: "pipe" });
  let logged = "";
  transport.stderr.on("data", (text) => (logged += text));
  await client.connect(transport);
  context.after(async () => {
    await client.close();
    assert.doesNotMatch(logged, /Sanitizer|runtime error/);
  });

  // The structured result, with `isError` and the bytes of its `images`.
  async function call(name, given, options) {
    const { content, structuredContent, isError } =
      await client.callTool({ name, arguments: given }, { timeout: 600000, ...options });
    assert.deepEqual(JSON.parse(content[0].text), structuredContent);
    assert.ok(Buffer.byteLength(content[0].text) < 24000, `${name} gave ${content[0].text.length} bytes`);
    assert.equal(isError, !structuredContent.ok);
    const images = content.filter(({ type }) => type === "image").map(({ data }) => Buffer.from(data, "base64"));
    return { ...structuredContent, isError, images };
  }
  async function must(name, given, options) {
    const result = await call(name, given, options);
    assert.deepEqual(result.diagnostics?.filter(({ severity }) => severity === "error") ?? [], [], name);
    return result;
  }
  return { client, call, must, run: (command, given) => call("run", { command, arguments: given }) };
}

// The size and the RGB bytes of an opaque PNG file whose rows have no filter, or the Up filter.
export function decode(png) {
  assert.equal(png.toString("latin1", 0, 8), "\x89PNG\r\n\x1a\n");
  const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)];
  const data = [];
  for (let at = 8; at < png.length; at += 12 + png.readUInt32BE(at)) {
    if (png.toString("latin1", at + 4, at + 8) === "IDAT") {
      data.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
    }
  }
  const rows = inflateSync(Buffer.concat(data));
  const channels = png[25] === 6 ? 4 : 3;
  const stride = width * channels;
  assert.equal(rows.length, (stride + 1) * height);
  const pixels = Buffer.alloc(stride * height);
  for (let y = 0; y < height; y++) {
    const filter = rows[y * (stride + 1)];
    assert.ok(filter === 0 || filter === 2);
    for (let x = 0; x < stride; x++) {
      pixels[y * stride + x] = rows[y * (stride + 1) + 1 + x] + (filter && y > 0 ? pixels[(y - 1) * stride + x] : 0);
    }
  }
  return { width, height, channels, pixels };
}
