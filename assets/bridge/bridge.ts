// clawa's bridge. It forwards Pi's hooks to one clawa process, as JSON lines, and applies the
// answers. Every decision is made there. clawa restores this file at each launch.
//
// Pi sends the request even when a hook throws, so each failure is caught here and remembered
// until the next turn, and the hooks that can stop a request do.
import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import type { BeforeAgentStartEventResult, ExtensionAPI, ExtensionContext, ToolDefinition } from "@earendil-works/pi-coding-agent";

interface Launch {
  command: [string, ...string[]];
  patience: number; // milliseconds that an answer may take
  farewell: string; // follows Pi's own advice on how to resume
}

interface Line {
  id?: number;
  result?: unknown;
  error?: string;
  notice?: string;
  level?: "info" | "warning";
  confirm?: { id: number; question: string; text: string };
}

interface Answers {
  start: {
    tools: Pick<ToolDefinition, "name" | "description" | "parameters">[];
    commands: { name: string; description: string }[];
  };
  turn: BeforeAgentStartEventResult & { options?: object; sections?: { name: string; text: string }[] };
  begin: { entries?: Record<string, unknown> };
  model: Answers["begin"];
  allow: { reason?: string; input?: object };
  tool: { text: string; failed: boolean; details: unknown };
  result: { text?: string; details?: object };
  command: { text: string; level: Line["level"]; session?: string };
  warm: { stop: boolean };
  request: unknown;
  summary: { stop: boolean };
}

// Child is one clawa process. Once it has failed, it stays failed.
class Child {
  failure: Error | undefined;
  private readonly process;
  private readonly closed: Promise<void>;
  private readonly waiting = new Map<number, (line: Line) => void>();
  private readonly patience: number;
  private lastID = 0;

  constructor({ command: [program, ...args], patience }: Launch, onLine: (line: Line) => void) {
    this.patience = patience;
    this.process = spawn(program, args);
    const { stdin, stdout, stderr } = this.process;
    let complaint = "";
    stderr.on("data", (data: Buffer) => (complaint ||= data.toString().trim().split("\n", 1).join("")));
    stdin.on("error", () => {}); // "close" follows, and says more
    this.process.on("error", (error) => this.fail(`it could not start (${error.message})`));
    this.closed = new Promise((resolve) => {
      this.process.on("close", (code, signal) => {
        this.fail(complaint.replace(/^clawa: /, "") || `its helper process ended (${signal ?? `exit ${code}`})`);
        resolve();
      });
    });
    createInterface({ input: stdout }).on("line", (text) => {
      try {
        const line = JSON.parse(text) as Line;
        (this.waiting.get(line.id ?? 0) ?? onLine)(line);
      } catch {
        this.fail("its helper process gave an unreadable answer");
      }
    });
    // An idle child must not keep Pi alive. While an answer is due, its timer does.
    for (const handle of [this.process, stdin, stdout, stderr]) (handle as Socket).unref();
  }

  // A slow hook may take any time, as long as the child still answers pings.
  ask(hook: string, data: object, slow = false, signal?: AbortSignal): Promise<unknown> {
    if (this.failure) return Promise.reject(this.failure);
    const id = ++this.lastID;
    const cancel = () => this.tell({ hook: "cancel", id });
    const timer = slow
      ? setInterval(() => void this.ask("ping", {}).catch(() => {}), this.patience / 4)
      : setTimeout(() => this.fail(`its helper process did not answer in ${this.patience / 1000} s`), this.patience);
    return new Promise((resolve, reject) => {
      this.waiting.set(id, (line) => {
        this.waiting.delete(id);
        clearTimeout(timer);
        signal?.removeEventListener("abort", cancel);
        if (line.error === undefined) resolve(line.result);
        else reject(new Error(line.error));
      });
      this.tell({ ...data, hook, id });
      signal?.addEventListener("abort", cancel);
    });
  }

  tell(message: object): void {
    this.process.stdin.write(`${JSON.stringify(message)}\n`);
  }

  // The child finishes its records by itself if it needs longer than this.
  async stop(): Promise<void> {
    this.process.stdin.end();
    let timer: NodeJS.Timeout | undefined;
    await Promise.race([this.closed, new Promise((resolve) => (timer = setTimeout(resolve, 2000)))]);
    clearTimeout(timer);
  }

  private fail(reason: string): void {
    this.failure ??= new Error(reason);
    this.process.kill("SIGKILL");
    for (const settle of this.waiting.values()) settle({ error: this.failure.message });
  }
}

// What the child needs to know about the conversation, with every hook.
function situation(ctx: ExtensionContext): object {
  const session = ctx.sessionManager;
  const { provider, id, api, input, baseUrl, contextWindow: window } = ctx.model ?? {};
  const saved = session.buildContextEntries().flatMap((entry) => {
    const item = entry.type === "message" ? entry.message : entry;
    const { clawa, clawaFiles } = ("details" in item ? (item.details ?? {}) : {}) as Record<string, unknown>;
    return clawa || clawaFiles ? [{ clawa, clawaFiles }] : [];
  });
  return {
    session: { id: session.getSessionId(), file: session.getSessionFile(), leaf: session.getLeafId(), saved },
    model: { provider, id, api, input, baseUrl, window },
    thinking: ctx.thinkingLevel,
    cwd: ctx.cwd,
  };
}

export default function bridge(pi: ExtensionAPI): void {
  const launch = JSON.parse(process.env.CLAWA_LAUNCH ?? "null") as Launch | null;
  if (!launch) throw new Error("start this extension with `clawa chat`");

  let ui: ExtensionContext["ui"] | undefined;
  let failure: string | undefined;
  let registered = false;
  let child = new Child(launch, onLine); // now, so that it starts while Pi does

  async function attach(ctx: ExtensionContext): Promise<void> {
    ui = ctx.hasUI ? ctx.ui : undefined;
  }

  function notify(text: string, level: Line["level"] | "error", from = "clawa: "): void {
    if (ui) ui.notify(from + text, level);
    else process.stderr.write(`${from}${text}\n`);
  }

  function onLine({ notice, level, confirm }: Line): void {
    if (notice) notify(notice, level);
    if (!confirm) return;
    const asker = child;
    const reply = Promise.resolve(ui?.confirm(confirm.question, confirm.text)).catch(() => false);
    void reply.then((yes) => asker.tell({ hook: "confirmed", id: confirm.id, yes: yes === true }));
  }

  function fail(error: unknown): undefined {
    if (failure === undefined) {
      failure = error instanceof Error ? error.message : String(error);
      notify(`nothing is sent: ${failure}. Your next message tries again.`, "error");
    }
  }

  // ask gives undefined, and never throws, when this turn has failed.
  async function ask<H extends keyof Answers>(hook: H, ctx: ExtensionContext, data: object = {}, signal?: AbortSignal) {
    if (failure !== undefined) return undefined;
    try {
      const slow = hook === "allow" || hook === "tool" || hook === "command";
      return (await child.ask(hook, { ...situation(ctx), ...data }, slow, signal)) as Answers[H];
    } catch (error) {
      return fail(error);
    }
  }

  async function revive(ctx: ExtensionContext): Promise<void> {
    failure = undefined;
    if (child.failure && launch) child = new Child(launch, onLine);
    if (!registered) await register(ctx);
  }

  async function register(ctx: ExtensionContext): Promise<void> {
    const offer = await ask("start", ctx);
    registered = offer !== undefined;
    for (const spec of offer?.tools ?? []) {
      pi.registerTool({
        ...spec,
        label: spec.name,
        async execute(_id, input, signal, _update, ctx) {
          const answer = await ask("tool", ctx, { name: spec.name, input }, signal);
          if (!answer || answer.failed) throw new Error(answer?.text ?? failure);
          return { content: [{ type: "text", text: answer.text }], details: answer.details };
        },
      });
    }
    for (const { name, description } of offer?.commands ?? []) {
      pi.registerCommand(name, {
        description,
        async handler(text, ctx) {
          await ctx.waitForIdle();
          await revive(ctx);
          const answer = await ask("command", ctx, { name, text, argv: process.argv });
          // The answer comes after the switch, or Pi's own "Resumed session" would replace it.
          if (answer?.session) await ctx.switchSession(answer.session, { withSession: attach });
          if (answer) notify(answer.text, answer.level, "");
        },
      });
    }
  }

  pi.on("session_start", async (_event, ctx) => {
    await attach(ctx);
    await register(ctx);
  });

  pi.on("session_shutdown", ({ reason }, { mode }) => {
    if (reason === "quit" && mode === "tui") process.once("exit", () => console.log(launch.farewell));
    return child.stop();
  });

  // Pi may compact before the turn starts, and that needs the child too.
  pi.on("input", async (_event, ctx) => {
    if (ctx.isIdle()) await revive(ctx);
  });

  pi.on("before_agent_start", async ({ systemPromptOptions: options }, ctx) => {
    try {
      await revive(ctx);
      const answer = await ask("turn", ctx, { commands: pi.getCommands().map(({ name }) => name), argv: process.argv, options });
      Object.assign(options, answer?.options);
      for (const { name, text } of answer?.sections ?? []) options.sections[name] = text;
      return { message: answer?.message, systemPrompt: answer?.systemPrompt };
    } catch (error) {
      return fail(error);
    }
  });

  // The entries tell a preview what only a running Pi knows.
  async function note(hook: "begin" | "model", ctx: ExtensionContext): Promise<void> {
    const answer = await ask(hook, ctx, { text: ctx.getSystemPrompt() });
    const branch = ctx.sessionManager.getBranch();
    for (const [type, data] of Object.entries(answer?.entries ?? {})) {
      const last = branch.findLast((entry) => entry.type === "custom" && entry.customType === type);
      if (last?.type !== "custom" || JSON.stringify(last.data) !== JSON.stringify(data)) pi.appendEntry(type, data);
    }
  }
  pi.on("agent_start", (_event, ctx) => note("begin", ctx));
  pi.on("model_select", (_event, ctx) => note("model", ctx));

  // Copies count as a change, which makes Pi send only the current prompt and not every old one.
  pi.on("context", async ({ messages }, ctx) => {
    const text = JSON.stringify(messages, (key, value) => (key === "data" || key === "details" ? undefined : value));
    if (await ask("request", ctx, { text })) return { messages: messages.map((message) => ({ ...message })) };
    ctx.abort();
    return { messages: [] };
  });

  pi.on("before_provider_request", (_event, ctx) => {
    if (child.failure) fail(child.failure);
    if (failure === undefined) return undefined;
    ctx.abort();
    return {};
  });

  // Summaries and cache refreshes are requests too, but cannot be stopped above.
  const summarise = async (ctx: ExtensionContext) => ((await ask("summary", ctx))?.stop === false ? undefined : { cancel: true });
  pi.on("session_before_compact", (_event, ctx) => summarise(ctx));
  pi.on("session_before_tree", ({ preparation }, ctx) => (preparation.userWantsSummary ? summarise(ctx) : undefined));
  pi.on("cache_warming_decision", async ({ action }, ctx) =>
    action !== "stop" && (await ask("warm", ctx))?.stop === false ? undefined : { action: "stop" },
  );

  pi.on("tool_call", async ({ toolName: name, input }, ctx) => {
    const answer = await ask("allow", ctx, { name, input }, ctx.signal);
    Object.assign(input, answer?.input);
    return answer && !answer.reason ? undefined : { block: true, reason: answer?.reason ?? failure };
  });

  pi.on("tool_result", async (event, ctx) => {
    if (event.parentToolCallId) return undefined; // a script's calls do not reach the model
    const text = event.content.map((part) => (part.type === "text" ? part.text : "")).join("\n");
    const answer = await ask("result", ctx, { name: event.toolName, input: event.input, text, failed: event.isError });
    if (!answer?.details) return undefined;
    return {
      content: answer.text ? [...event.content, { type: "text" as const, text: answer.text }] : event.content,
      details: { ...(event.details as object), ...answer.details },
      structuredContent: event.structuredContent,
    };
  });

  // /tree moves only in memory, and previews and the next chat go by the file's last line.
  pi.on("session_tree", () => pi.appendEntry("clawa-leaf"));

  pi.on("agent_settled", () => child.tell({ hook: "end" }));
}
