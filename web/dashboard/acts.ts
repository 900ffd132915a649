// What a person does to a pack.
import { PLATFORMS, get, send, type Cascade, type Pack, type Terms } from "./api";
import { box, labelled, make, type Child } from "./dom";
import { button, confirm, form } from "./feedback";
import { packList } from "./parts";
import { counted, terms, title } from "./words";

const STEPS = [1, 10, 50, 100];

export function approve(pack: Pack): Child {
  return button("primary", "Approve", async () => {
    await send(`packs/${pack.hash}/approve`);
    return `${title(pack)} is approved. It goes live when you release it.`;
  });
}

export function reject(pack: Pack): Child {
  return button("", pack.review === "approved" ? "Take back approval" : "Reject", async () => {
    const note = make("input", { maxLength: 500 });
    return await confirm(`Reject ${title(pack)}?`, labelled("What should its author change?", note), "Reject")
      && send(`packs/${pack.hash}/reject`, { note: note.value }).then(() => `${title(pack)} is rejected.`);
  });
}

export function restore(pack: Pack, text = "Restore"): Child {
  return button("", text, async () => {
    const { total } = await send<Cascade>(`packs/${pack.hash}/restore`);
    return `${title(pack)} is restored${total > 0 ? `, with ${counted(total, "other")}` : ""}.`;
  });
}

// It takes one click, unless other packs would go with it.
export function pull(pack: Pack): Child {
  return button("danger", "Pull", async () => {
    const { cascade, total } = await get<Cascade>(`packs/${pack.hash}/cascade`);
    const note = make("input", { maxLength: 500 });
    const body = [
      make("p", {}, `${counted(total, "pack")} cannot play without it, and will be pulled too. At their next `
        + "update, players fall back to an earlier revision where there is one."),
      packList(cascade),
      total > cascade.length && make("p", {}, `And ${total - cascade.length} more that are not approved.`),
      labelled("Why?", note),
    ];
    if (total > 0 && !await confirm(`Pull ${title(pack)}?`, body, `Pull all ${total + 1}`, "danger solid")) {
      return false;
    }
    await send(`packs/${pack.hash}/pull`, { note: note.value, confirm: cascade.map(({ hash }) => hash) });
    return [`${title(pack)} is pulled${total > 0 ? `, with ${counted(total, "other")}` : ""}.`, restore(pack, "Undo")];
  });
}

export function retire(pack: Pack, channel: string): Child {
  return button("", "Retire", async () => {
    const body = make("p", {}, `Players on ${channel} will lose this pack, owners too, unless another of its `
      + "revisions is released there. To stop offering it and let owners keep it, set its rollout to 0%.");
    return await confirm(`Retire ${title(pack)}?`, body, "Retire", "danger solid")
      && send(`channels/${channel}/retire`, { hash: pack.hash }).then(() => `${title(pack)} is off ${channel}.`);
  });
}

export function rollout(pack: Pack, channel: string): Child {
  const current = pack.releases.find((release) => release.channel === channel);
  const start: Terms = current ?? { rollout: channel === "live" ? 10 : 100, platforms: PLATFORMS, app: 0 };
  const share = make("input", { type: "number", min: "0", max: "100", step: "0.01", required: true });
  const app = make("input", { type: "number", min: "0", required: true, value: `${start.app}` });
  share.value = `${start.rollout}`;
  const boxes = PLATFORMS.map((value) =>
    make("input", { type: "checkbox", value, checked: start.platforms.includes(value) }));

  const release = async (): Promise<Child> => {
    const platforms = boxes.filter(({ checked }) => checked).map(({ value }) => value);
    const chosen = { rollout: share.valueAsNumber, platforms, app: app.valueAsNumber };
    const { outranked } = await send<{ outranked: { id: string; by: number }[] }>(
      `channels/${channel}/release`, { hash: pack.hash, ...chosen });
    return [
      `${title(pack)} is offered to ${terms(chosen)} in ${channel}.`,
      outranked.map(({ id, by }) => ` Players who can will get revision ${by} of ${id} instead.`),
    ].flat().join("");
  };
  const steps = STEPS.map((step) =>
    make("button", { type: "button", onclick: () => { share.value = `${step}`; } }, `${step}%`));
  return form("rollout", release,
    box("row", labelled("Players, %", share), box("steps", steps), labelled("Earliest app", app)),
    box("row", boxes.map((input) => make("label", { className: "check" }, input, input.value))),
    box("actions", make("button", { className: "primary" }, current ? "Change rollout" : `Release to ${channel}`),
      current && retire(pack, channel)));
}
