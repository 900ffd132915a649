// The Caddy configuration that ships, before a real registry.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { request } from "node:https";
import { join, resolve } from "node:path";
import test from "node:test";
import { save, scratch } from "../e2e/kiln.mjs";
import { eventually, freePorts, start } from "./processes.mjs";
import { Site, pack, rig } from "./site.mjs";

test("players get files over TLS and nothing else, and people get a cookie that needs it", async () => {
  const site = await Site.open("caddy");
  const hat = await site.ship(pack(rig("hat")));
  const [content, admin, dead] = await freePorts(3);
  save("Caddyfile", `{\nadmin off\ndefault_bind 127.0.0.1\nskip_install_trust\nauto_https disable_redirects\n}
    import ${resolve("deploy/Caddyfile")}\n`);
  start(resolve("build/tools/caddy/usr/bin/caddy"), ["run", "--config", "Caddyfile"], {
    env: {
      HOME: scratch, KILN_CONTENT_HOST: `localhost:${content}`, KILN_ADMIN_HOST: `localhost:${admin}`,
      KILN_SERVERS: `127.0.0.1:${dead} ${new URL(site.url).host}`,
    },
  });
  const authority = join(scratch, ".local/share/caddy/pki/authorities/local/root.crt");
  await eventually(() => existsSync(authority));

  // Null until Caddy has its certificates.
  const ask = (port, path, body) => new Promise((done) => request({
    host: "127.0.0.1", servername: "localhost", port, path, ca: readFileSync(authority), method: body ? "POST" : "GET",
    headers: { "Host": `localhost:${port}`, "Content-Type": "application/json" },
  }, (response) => done(response)).on("error", () => done(null)).end(body));

  const file = await eventually(() => ask(content, `/p/${hat.hash}.sbp`));
  assert.deepEqual(Buffer.concat(await file.toArray()), hat.bytes);
  assert.equal(file.headers["cache-control"], "public, max-age=31536000, immutable");
  assert.match((await ask(content, "/lists/live.sbl")).headers["cache-control"], /max-age=30,/);
  for (const [port, path] of [[content, "/"], [content, "/api/me"], [content, "/metrics"], [admin, "/metrics"],
    [content, "/p/../api/me"], [content, `/p/${"0".repeat(64)}.sbp`]]) {
    const { statusCode, headers } = await ask(port, path);
    assert.deepEqual([statusCode, headers["cache-control"]?.includes("immutable") ?? false], [404, false], path);
  }
  const login = await ask(admin, "/api/login", JSON.stringify({ name: "admin", password: site.password }));
  assert.match(login.headers["set-cookie"][0], /; Secure$/);
});
