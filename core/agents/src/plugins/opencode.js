/** What both versions share. Text for the model waits here until its session's next request. */
function open(directory, sessionOf) {
  const hook = connect("opencode", directory);
  const send = (name, payload) => hook(name, { ...payload, directory });
  const told = new Map();
  return {
    send,
    async prompt(sessionID, payload) {
      const session = await sessionOf(sessionID).catch(() => undefined);
      const answers = [told.has(sessionID) ? {} : send("session-start", {})];
      answers.push(send("prompt", { ...payload, has_parent: !session || Boolean(session.parentID) }));
      told.set(
        sessionID,
        answers.flatMap(({ context }) => context ?? []),
      );
    },
    told: (sessionID) => told.get(sessionID) ?? [],
  };
}

async function server({ directory, client }) {
  const { send, prompt, told } = open(directory, async (id) => (await client.session.get({ path: { id } })).data);
  return {
    "chat.message": (input, output) => prompt(input.sessionID, { input, output }),
    "experimental.chat.system.transform": async ({ sessionID }, { system }) => void system.push(...told(sessionID)),
    "experimental.session.compacting": async (_input, output) => {
      const { context } = send("pre-compact", {});
      if (context) output.context.push(context);
    },
    "tool.execute.before": async (input, output) => {
      const { block, reason } = send("pre-tool", { input, output });
      if (block) throw new Error(reason);
    },
    "tool.execute.after": async (input, output) => {
      const { context } = send("post-tool", { input });
      if (!context) return;
      if (output.content) output.content.push({ type: "text", text: context });
      else output.output += `\n\n${context}`;
    },
  };
}

/** The tools that consult OpenCode 2's permissions, where an ask can be raised. */
const ASKING_TOOLS = ["write", "edit", "patch", "shell"];

async function setup(ctx) {
  // Version 1 calls this too, with none of these hooks.
  if (!ctx.tool) return;
  const { send, prompt, told } = open(ctx.location.directory, async (sessionID) => ctx.session.get({ sessionID }));
  const asks = new Map();
  await ctx.session.hook("prompt", (event) => prompt(event.sessionID, event));
  await ctx.session.hook("context", ({ sessionID, system }) => {
    system.push(...told(sessionID).map((text) => ({ type: "text", text })));
  });
  await ctx.session.hook("compaction", () => void send("pre-compact", {}));
  await ctx.tool.hook("execute.before", (event) => {
    const { block, ask, reason } = send("pre-tool", { ...event, can_ask: ASKING_TOOLS.includes(event.tool) });
    if (ask) asks.set(event.id, reason);
    else if (block) throw new Error(reason);
  });
  await ctx.permission.hook("evaluate", (event) => {
    const reason = asks.get(event.source?.id);
    if (reason && event.effect !== "deny") Object.assign(event, { effect: "ask", message: reason });
  });
  await ctx.tool.hook("execute.after", (event) => {
    const { tool, id, input, status, result } = event;
    asks.delete(id);
    if (status !== "completed") return;
    const { context } = send("post-tool", { tool, id, input });
    if (!context) return;
    const content = typeof result.content === "string" ? [{ type: "text", text: result.content }] : result.content;
    event.result = { ...result, content: [...(content ?? []), { type: "text", text: context }] };
  });
}

export default { id: "planrail", server, setup };
