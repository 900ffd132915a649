// How values are shown.
import { PLATFORMS, type Deed, type Pack, type Status, type Terms } from "./api";
import { link, make, span, type Child } from "./dom";

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
}

export function size(bytes: number): string {
  const kilobytes = bytes / 1024;
  return kilobytes < 1024 ? `${kilobytes.toFixed(1)} kB` : `${(kilobytes / 1024).toFixed(1)} MB`;
}

const SPANS: [Intl.RelativeTimeFormatUnit, number][] = [["day", 86400], ["hour", 3600], ["minute", 60]];

export function when(seconds: number): HTMLTimeElement {
  const date = new Date(seconds * 1000);
  const ahead = seconds - Date.now() / 1000;
  const [unit, length] = SPANS.find(([, each]) => Math.abs(ahead) >= each) ?? [];
  const text = unit && length ? new Intl.RelativeTimeFormat("en").format(Math.round(ahead / length), unit) : "just now";
  return make("time", { dateTime: date.toISOString(), title: date.toLocaleString() }, text);
}

// Such as "agent:nightly". A worker's name is only its machine and process.
export function actor(text: string): Child {
  const [role = "", ...name] = text.split(":");
  return make("span", { className: "actor", title: text }, span(`role ${role}`, role),
    role !== "worker" && make("bdi", {}, name.join(":")));
}

export function pill(status: Status): Child {
  const names: Partial<Record<Status, string>> = { draft: "at the gate", gated: "needs approval" };
  return span(`pill ${status}`, names[status] ?? status);
}

// Its main item is the first that can be played, if there is one.
export function mainItem(pack: Pack): Pack["items"][number] | undefined {
  return pack.items.find(({ kind }) => kind === "map") ?? pack.items[0];
}

export function title(pack: Pack): string {
  const item = mainItem(pack);
  return item ? item.name || item.id : `Pack ${pack.hash.slice(0, 12)}`;
}

export function contents(pack: Pack): string {
  const item = mainItem(pack);
  const others = pack.items.length - 1;
  return item ? `${item.kind} ${item.id}, revision ${item.rev}${others > 0 ? `, and ${others} more` : ""}` : "";
}

export function terms({ rollout, platforms, app }: Terms): string {
  const where = platforms.length < PLATFORMS.length ? ` on ${platforms.join(", ")}` : "";
  return `${rollout}%${where}${app > 0 ? `, from app ${app}` : ""}`;
}

export function subject({ subject: hash, item }: Pick<Deed, "subject" | "item">): Child {
  const isPack = /^[0-9a-f]{64}$/.test(hash);
  return isPack ? link(`packs/${hash}`, item && `${item} `, make("code", {}, hash.slice(0, 8))) : make("bdi", {}, hash);
}

const DEEDS: Record<string, string> = {
  "upload": "uploaded", "pass": "passed", "refuse": "refused", "give-up": "gave up on", "approve": "approved",
  "reject": "rejected", "pull": "pulled", "restore": "restored", "release": "released", "retire": "retired",
  "device-run": "attached a device run to", "new-token": "made the token", "revoke-token": "revoked the token",
  "set-password": "set the password of", "disable-account": "disabled the account", "login": "signed in as",
  "policy": "set the policy", "root": "took up a root document", "restore-backup": "restored a backup",
};

export function deed(done: Deed): Child {
  const { rollout, platforms = PLATFORMS, app = 0, channel, note, on, to, cascade, device } = done.detail;
  const verb = done.action === "formulas" ? `switched formulas ${on ? "on" : "off"}`
    : done.action === "rollback" ? `rolled back to version ${to}`
      : DEEDS[done.action] ?? done.action;
  return [
    `${sentence(verb)} `,
    subject(done),
    rollout !== undefined && ` to ${terms({ rollout, platforms, app })}`,
    channel && ` in ${channel}`,
    device && ` from ${device}`,
    cascade ? `, with ${counted(cascade, "other")}` : null,
    note && make("q", {}, note),
  ];
}
