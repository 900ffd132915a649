// The dashboard, in a real browser. With KILN_SCREENSHOTS set to a folder, each page is left there.
import assert from "node:assert/strict";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { soaking } from "../e2e/kiln.mjs";
import { Site, catalogue, fine, pack, rig, rigOn } from "./site.mjs";

const site = await Site.open("dashboard");
const SLY = '<img src=x onerror="alert(1)"><script>alert(2)</script>';
const bulbs = await site.ship(pack(rig("lib.bulb", 1, { name: "Bulbs" })));
const lamp = pack(rigOn(bulbs.hash, "lib.bulb", "shop.lamp"), bulbs);
const sly = pack(rig("shop.sly", 1, { name: SLY }));
fine(await site.agent("publish", ...lamp.files, "--channel", "test"));
fine(await site.agent("publish", sly.file));
await site.must("nobody", "POST", "/failures",
  { channel: "live", platform: "mobile", failures: [{ reason: "crash", pack: bulbs.hash }, { reason: "disk" }] });

const browser = await chromium.launch({ executablePath: "/usr/bin/chromium",
  args: ["--disable-background-networking"] });
after(() => browser.close());
const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
page.setDefaultTimeout(120_000);
const faults = [];
page.on("dialog", (dialog) => faults.push(dialog.message()));
page.on("pageerror", (error) => faults.push(error.message));
page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));

const press = (name, within = page) => within.getByRole("button", { name, exact: true }).click();
const follow = (name) => page.getByRole("link", { name }).first().click();
const shows = (text, within = page) => within.getByText(text).first().waitFor();
const dialog = page.getByRole("dialog");
const players = async () => catalogue(fine(await site.sync("player")));

async function photograph(name) {
  if (process.env.KILN_SCREENSHOTS) {
    await page.waitForTimeout(400);
    await page.screenshot({ path: join(process.env.KILN_SCREENSHOTS, `${name}.png`) });
  }
}

test("a person signs in", async () => {
  await page.goto(site.url);
  await page.getByLabel("Name").fill("admin");
  await page.getByLabel("Password").fill("not the password");
  await press("Sign in");
  await shows("The name or the password is wrong.");
  await photograph("sign-in");
  await page.getByLabel("Password").fill(site.password);
  await press("Sign in");
  await shows("These have passed the gate.");
  await shows(SLY);
  await photograph("queue");
});

test("they read a check sheet, approve, and roll out to a tenth and then to everyone", async () => {
  await follow("shop.lamp");
  await shows(lamp.hash);
  await shows("shop.lamp", page.frameLocator("iframe"));
  await shows("Your approval");
  await press("Approve");
  await press("Release to live");
  await shows("shop.lamp is offered to 10% in live.");
  await photograph("pack");
  const { status, reviewer, releases } = await site.describe(lamp.hash);
  assert.deepEqual([status, reviewer, releases[0].rollout], ["live", "person:admin", 10]);

  await follow("Channels");
  await press("Offer to everyone");
  await shows("is offered to everyone");
  assert.deepEqual(await players(), ["lib.bulb 1", "shop.lamp 1"]);
  await photograph("channel");
});

const row = (text) => page.getByRole("row").filter({ hasText: text }).first();

test("a pull takes one click, and can be undone", async () => {
  await press("Pull", row("shop.lamp"));
  await shows("shop.lamp is pulled.");
  assert.deepEqual(await players(), ["lib.bulb 1"]);
  await press("Undo");
  await shows("shop.lamp is restored.");
});

test("pulling a library shows its cascade first", async () => {
  await press("Pull", row("Bulbs"));
  await shows("shop.lamp", dialog);
  await photograph("cascade");
  await press("Cancel", dialog);
  assert.equal((await players()).length, 2);

  await press("Pull", row("Bulbs"));
  await dialog.getByLabel("Why?").fill(SLY);
  await press("Pull all 2", dialog);
  await shows("Bulbs is pulled, with 1 other.");
  assert.deepEqual(await players(), []);
  await press("Restore", row("Bulbs"));
  await shows("Bulbs is restored, with 1 other.");
});

test("they switch formulas off, and roll the channel back", async () => {
  await press("Switch formulas off");
  await press("Switch", dialog);
  await shows("Switched formulas off");
  await press("Roll back to here", row("Released lib.bulb"));
  await press("Roll back", dialog);
  await shows("Rolled back to version");
  const synced = fine(await site.sync("player"));
  assert.deepEqual([catalogue(synced), synced.formulas], [["lib.bulb 1"], true]);
});

test("they make and revoke a token, and set the policy", async () => {
  await follow("Tokens");
  await page.getByLabel("Agent's name").fill("nightly");
  await press("Make a token");
  const token = { Authorization: `Bearer ${await dialog.locator("code").textContent()}` };
  await press("Done", dialog);
  assert.equal((await site.must(token, "GET", "/api/me")).name, "nightly");
  await press("Revoke", row("nightly"));
  await press("Revoke", dialog);
  await shows("revoked", row("nightly"));
  assert.equal((await site.ask(token, "GET", "/api/me")).status, 401);

  await page.getByLabel("Devices").fill("phone, tablet");
  await press("Save");
  await shows("The policy is saved.");
  assert.deepEqual(fine(await site.agent("policy")).devices, ["phone", "tablet"]);
  await photograph("tokens");
});

test("every other page shows its records, and a pack's text is only ever text", async () => {
  for (const [link, text] of [["Failures", "The game crashed"], ["Audit trail", SLY], ["Packs", SLY]]) {
    await follow(link);
    await page.getByRole("heading", { name: link }).waitFor();
    await shows(text);
    await photograph(link.split(" ")[0].toLowerCase());
  }
  await follow("shop.sly");
  await shows(SLY, page.frameLocator("iframe"));
  await press("Reject");
  await dialog.getByRole("textbox").fill("No markup, please");
  await press("Reject", dialog);
  await shows("It was rejected: No markup, please");
  await follow("shop.sly");
  await shows("Every pack that holds this item");
  assert.deepEqual(faults, []);
});

test("a cosmetic is shown by its icon, and its sheet has its advantage", { skip: !soaking }, async () => {
  fine(await site.agent("publish", resolve("content/templates/cosmetic/hat.json")));
  await follow("Packs");
  await page.locator("img.picture, .picture img").first().waitFor();
  await photograph("cosmetic-review");
  await follow("STARGAZER");
  await shows("Area added", page.frameLocator("iframe"));
  await photograph("cosmetic");
});

test("signing out ends the session", async () => {
  await press("Sign out");
  await shows("Sign in to the registry");
  await page.reload();
  await shows("Sign in to the registry");
});
