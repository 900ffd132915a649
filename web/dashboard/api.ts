// The registry's routes, and the shapes of what they give.

export type Status = "draft" | "refused" | "failed" | "gated" | "rejected" | "approved" | "live" | "retired" | "pulled";

export interface Item { id: string; kind: string; rev: number; name: string }
export interface Terms { rollout: number; platforms: string[]; app: number }
export interface Release extends Terms { channel: string; listed: boolean }

export interface Pack {
  hash: string;
  status: Status;
  bytes: number;
  uploader: string;
  uploaded: number;
  warnings: number;
  review: "" | "approved" | "rejected";
  reviewer: string;
  reviewed: number;
  note: string;
  pulledItself: boolean;
  hasPicture: boolean;
  items: Item[];
  releases: Release[];
}

export interface WholePack extends Pack {
  hasSheet: boolean;
  libraries: Pack[];
  dependants: Pack[];
  assets: { bytes: number }[];
  devices: { name: string; ok: boolean; actor: string; at: number }[];
  missingDevices: string[];
  job: { state: string; tries: number; problem: string } | null;
}

export interface Cascade { cascade: Pack[]; total: number }
export interface Channel { name: string; version: number; expires: number; formulas: boolean; packs: number }
export interface Token { name: string; creator: string; created: number; revoked: number }
export interface Caller { name: string; csrf: string }

export interface Deed {
  at: number;
  actor: string;
  action: string;
  subject: string;
  item: string;
  detail: Partial<Terms & { channel: string; note: string; on: boolean; to: number; cascade: number; device: string }>;
}

export interface Failure {
  channel: string;
  platform: string;
  subject: string;
  item: string;
  reason: string;
  count: number;
  today: number;
}

export const CHANNELS = ["internal", "test", "live"];
export const PLATFORMS = ["desktop", "mobile", "web", "console"];

export class Refusal extends Error {
  constructor(readonly code: string, message: string, readonly hint: string) {
    super(message);
  }
}

export const session = { name: "", csrf: "" };

async function ask<Answer>(path: string, request: RequestInit): Promise<Answer> {
  let response: Response;
  let answer: Answer & { error?: { code: string; message: string; hint: string } };
  try {
    response = await fetch(`/api/${path}`, request);
    answer = await response.json();
  } catch {
    throw new Refusal("unreachable", "the registry did not answer", "Reload to see how things stand.");
  }
  if (answer.error) {
    throw new Refusal(answer.error.code, answer.error.message, answer.error.hint);
  }
  return answer;
}

export function get<Answer>(path: string, query: Record<string, string> = {}): Promise<Answer> {
  const given = Object.entries(query).filter(([, value]) => value !== "");
  return ask(given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path, {});
}

export function send<Answer>(path: string, body: object = {}, method = "POST"): Promise<Answer> {
  const headers = { "Content-Type": "application/json", "X-Kiln-Csrf": session.csrf };
  return ask(path, { method, headers, body: JSON.stringify(body) });
}
