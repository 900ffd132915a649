// A channel: what it offers, and how it came to.
import * as acts from "../acts";
import { CHANNELS, get, send, type Channel, type Deed, type Pack } from "../api";
import { box, make, span, type Child } from "../dom";
import { button, confirm } from "../feedback";
import { heading, packName, section, table, tabs } from "../parts";
import { actor, counted, deed, pill, sentence, terms, title, when } from "../words";

function reach(pack: Pack, channel: string): Child {
  const release = pack.releases.find((each) => each.channel === channel);
  const offered = release?.listed && pack.status !== "pulled";
  return release && box("reach", make("progress", { max: 100, value: offered ? release.rollout : 0 }),
    span("", offered ? terms(release) : pack.status === "pulled" ? "nobody" : "superseded"));
}

function widen(pack: Pack, channel: string): Child {
  const release = pack.releases.find((each) => each.channel === channel);
  return release?.listed && release.rollout < 100 && button("", "Offer to everyone", async () => {
    await send(`channels/${channel}/release`, { hash: pack.hash, rollout: 100 });
    return `${title(pack)} is offered to everyone in ${channel}.`;
  });
}

function packActions(pack: Pack, channel: string): Child {
  const isPulled = pack.status === "pulled";
  return box("actions", pack.pulledItself && acts.restore(pack), !isPulled && [widen(pack, channel), acts.pull(pack)]);
}

function formulas({ name, formulas: on }: Channel): Child {
  return button("", `Switch formulas ${on ? "off" : "on"}`, async () => {
    const body = make("p", {}, on
      ? `Every formula in ${name}'s content will give its fixed "else" value instead.`
      : `Formulas in ${name}'s content will be worked out again.`);
    return await confirm(`Switch formulas ${on ? "off" : "on"}?`, body, "Switch")
      && send(`channels/${name}/formulas`, { on: !on }).then(() => `Formulas are ${on ? "off" : "on"} in ${name}.`);
  });
}

function rollBack(channel: string, version: number): Child {
  return button("", "Roll back to here", async () => {
    const body = make("p", {}, `The releases and the formulas switch of version ${version} will be published again, `
      + "as a new version. Whatever has been pulled stays pulled.");
    return await confirm(`Roll ${channel} back?`, body, "Roll back", "danger solid")
      && send(`channels/${channel}/rollback`, { version })
        .then(() => `${sentence(channel)} is as it was at ${version}.`);
  });
}

export async function channelPage(name = "live"): Promise<Child> {
  const path = `channels/${encodeURIComponent(name)}`;
  const { channel } = await get<{ channel: Channel }>(path, { limit: "1" });
  let latest: number | undefined;
  const [packs, history] = await Promise.all([
    table<Pack>({ path, key: "packs", empty: "Nothing is released here." }, {
      "Pack": packName,
      "Status": (pack) => pill(pack.status),
      "Offered to": (pack) => reach(pack, name),
      "": (pack) => packActions(pack, name),
    }),
    table<Deed & { version: number }>({ path: `${path}/history`, key: "history", empty: "Nothing has changed yet." }, {
      "Version": ({ version }) => span("figure", `${version}`),
      "Change": deed,
      "By": (done) => actor(done.actor),
      "When": (done) => when(done.at),
      "": ({ version }) => box("actions",
        version === (latest ??= version) ? span("chip", "current") : rollBack(name, version)),
    }),
  ]);
  const about = [`Version ${channel.version} lists ${counted(channel.packs, "pack")}, with formulas `,
    channel.formulas ? "on" : span("chip wary", "off"), ". Unless renewed, it expires ", when(channel.expires), "."];
  return [
    heading(`${sentence(name)} channel`, about, formulas(channel)),
    tabs(CHANNELS.map((each) => [`channels/${each}`, sentence(each)]), `channels/${name}`),
    packs,
    section("History", history),
  ];
}
