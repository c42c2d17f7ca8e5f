import { Workspace } from "planrail";

export const TRACK = { deliverable: "A greeting", done: "It says hello", wrong: "It is empty" };
export const planWith = (check) => `# Goal: Greet
## Non-goals
- \`vendor/\` stays as it is.
## Acceptance criteria
| id | criterion | check |
|----|-----------|-------|
| C1 | It greets | \`${check}\` |
## Plan
| step | change | files | serves | check |
|------|--------|-------|--------|-------|
| S1 | Write it | src/** | C1 | \`${check}\` |
`;

export function approved(options, check) {
  const workspace = Workspace.open(options);
  workspace.start({ request: "Greet", ...TRACK });
  workspace.plan({ text: planWith(check) });
  workspace.approve();
  return workspace;
}
