export default function planrail(pi) {
  let hook;
  const send = (name, event, ctx) => {
    hook ??= connect("pi", ctx.cwd);
    const answer = hook(name, { ...event, cwd: ctx.cwd, can_ask: ctx.hasUI });
    if (answer.notice && ctx.hasUI) ctx.ui.notify(answer.notice, "info");
    return answer;
  };
  const message = (content) => ({ customType: "planrail", content, display: false });

  let waiting = [];
  const keep = ({ context }) => void (context && waiting.push(context));
  pi.on("session_start", (event, ctx) => keep(send("session-start", event, ctx)));
  pi.on("input", (event, ctx) => keep(send("prompt", event, ctx)));
  pi.on("before_agent_start", () => {
    const content = waiting.join("\n\n");
    waiting = [];
    return content ? { message: message(content) } : undefined;
  });

  pi.on("tool_call", async (event, ctx) => {
    const { block, ask, reason } = send("pre-tool", event, ctx);
    if (!block || (ask && (await ctx.ui.confirm("planrail", reason)))) return undefined;
    return { block, reason: ask ? `The person said no to this. ${reason}` : reason };
  });
  pi.on("tool_result", ({ toolName, toolCallId, input, content }, ctx) => {
    const { context } = send("post-tool", { toolName, toolCallId, input }, ctx);
    return context ? { content: [...content, { type: "text", text: context }] } : undefined;
  });

  pi.on("session_before_compact", (_event, ctx) => void send("pre-compact", {}, ctx));
  pi.on("session_compact", (_event, ctx) => {
    const { context } = send("post-compact", {}, ctx);
    if (context) pi.sendMessage(message(context));
  });

  pi.on("agent_end", ({ messages }, ctx) => {
    // A run with no interface exits as soon as the turn ends, and an interrupted turn was meant to end.
    if (!ctx.hasUI || messages.at(-1)?.stopReason !== "stop") return;
    const { keep_going } = send("stop", {}, ctx);
    if (keep_going) setTimeout(() => pi.sendMessage(message(keep_going), { triggerTurn: true, deliverAs: "followUp" }));
  });
}
