// Makes a run of Pi a dry run: no connection can be opened, and the first request to the provider
// is saved instead of sent. It is taken at fetch, where every extension has had its say. The
// headers hold the key, and are never read.
import { writeFileSync } from "node:fs";
import { Socket } from "node:net";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

export default function capture(pi: ExtensionAPI): void {
  const file = process.env.CLAWA_CAPTURE;
  if (!file) throw new Error("start this extension with `clawa preview --wire`");
  const seen = { body: "", model: {}, compacts: false, blocked: false };
  let requesting = false;

  const finish = (): never => {
    writeFileSync(file, JSON.stringify(seen), { mode: 0o600 });
    process.exit(0);
  };
  const refuse = (): never => {
    seen.blocked = true;
    throw new Error("a dry run has no network");
  };

  Socket.prototype.connect = refuse;

  pi.on("session_start", () => {
    globalThis.fetch = async (_url, init) => {
      if (!requesting) return refuse();
      if (typeof init?.body === "string") seen.body = init.body;
      return finish();
    };
  });

  // Otherwise the request for a summary is the one that would be captured.
  pi.on("session_before_compact", () => {
    seen.compacts = true;
    return { cancel: true };
  });

  pi.on("agent_start", (_event, { model }) => {
    seen.model = { provider: model?.provider, id: model?.id, api: model?.api };
  });

  pi.on("before_provider_request", (_event, ctx) => {
    requesting = !ctx.signal?.aborted;
  });

  // A reply, which can only be an error, means that the provider does not use fetch.
  pi.on("message_end", ({ message }) => {
    if (message.role === "assistant") finish();
  });
}
