// Runs cases through either entry of the package, and gives every step's answer.

export const camel = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

async function perform(planrail, host, step) {
  for (const [path, text] of Object.entries(step.put ?? {})) host.put(path, text);
  if (step.judge) return new planrail.Guard(step.guard, { host }).judge(step.judge);
  if (!step.call) return null;
  const workspace = planrail.Workspace.open({ host });
  const name = camel(step.call);
  if (name === "validate")
    return workspace.validate({ ...step.request, runner: (check) => step.checks[check.command] });
  return name in workspace ? workspace[name](step.request) : planrail[name](step.request, { host });
}

export async function runCases(planrail, cases) {
  const report = (error) => {
    if (error instanceof planrail.PlanrailError) return { error: error.toJSON() };
    throw error;
  };
  const answers = [];
  await planrail.load();
  for (const { files, steps } of cases) {
    const host = new planrail.MemoryHost(files);
    answers.push([]);
    for (const step of steps) answers.at(-1).push(await perform(planrail, host, step).catch(report));
  }
  return answers;
}
