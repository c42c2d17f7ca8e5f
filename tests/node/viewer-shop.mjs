// A change to a small shop, in several files, taken to its last gate.

import { scratchRepository } from "./support.mjs";
import { planrail, propose, writeAll } from "./viewer-support.mjs";

export const PASSWORD = "hunter2-Zq81xk-0042";

const PLAN = `# Goal: Round totals to the cent
## Non-goals
- \`migrations/\` stays as it is.
## Acceptance criteria
| id | criterion | check |
|----|-----------|-------|
| C1 | A total is rounded to the nearest cent | \`sh tests/total.sh\` |
| C2 | The receipt shows the rounded total | \`sh tests/receipt.sh\` |
## Plan
| step | change | files | serves | check |
|------|--------|-------|--------|-------|
| S1 | Round in one place | src/total.sh, src/round.sh, tests/total.sh | C1 | \`sh tests/total.sh\` |
| S2 | Remove the old receipt | src/receipt/**, package.json | C2 | \`sh tests/receipt.sh\` |
`;
const totalTest = (cents) => `. src/total.sh
seq 1 5000
[ "$(total 1000 1996)" = ${cents} ] || { echo "expected ${cents}, got $(total 1000 1996)"; exit 1; }
`;
const TOTAL = `# Prices are in tenths of a cent.
total() {
  sum=0
  for price in "$@"; do
    sum=$((sum + price))
  done
  echo $((sum / 10))
}
`;

export function shopAtLastGate() {
  const root = scratchRepository({
    "package.json": '{\n  "name": "shop"\n}\n',
    "src/total.sh": TOTAL,
    "src/receipt/old.sh": "echo 'Total: about 3'\n",
    "tests/total.sh": totalTest(299),
    "tests/receipt.sh": "sh src/receipt/print.sh | grep 'Total: 300'\n",
  });
  propose(root, "Round totals to the cent", PLAN);
  planrail(root, ["approve"]);
  writeAll(root, { "tests/total.sh": totalTest(300) });
  planrail(root, ["validate", "--run", "--step", "S1"], "", 1);
  writeAll(root, {
    "src/total.sh": `. src/round.sh\n${TOTAL.replace("echo $((sum / 10))", 'round "$sum"')}`,
    "src/round.sh": "# Halves go up.\nround() {\n  echo $((($1 + 5) / 10))\n}\n",
    "src/receipt/old.sh": null,
    "src/receipt/print.sh": '. src/total.sh\necho "Total: $(total 1000 1996)" # <b>cents</b>\n',
    "src/receipt/logo.png": Buffer.from([0x89, 0x50, 0, 1]),
    "src/receipt/rates.csv": Array.from({ length: 9000 }, (_, row) => `rate,${row}\n`).join(""),
    "src/receipt/mail.yml": `host: mail\npassword: ${PASSWORD}\n`,
    "package-lock.json": "{}\n",
    "NOTES.txt": "Rounding is half up.\n",
  });
  planrail(root, ["accept", "NOTES.txt"]);
  planrail(root, ["validate", "--run"]);
  return root;
}
