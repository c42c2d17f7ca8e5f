//! The files that a plan names, and what they come to in a repository.

use planrail_base::host::MemoryHost;
use planrail_plan::Plan;
use planrail_verify::{LoadOptions, load_plan};

const PROJECT: &str = "package.json README.md src/cart.ts src/tax.ts src/legacy/old.ts src/ui/CartView.tsx \
    src/pages/[id]/page.tsx api/package.json api/shop/orders/order_store.py api/shop/util.py tools/util.py \
    migrations/001.sql build/cart.ts";

fn load(path: &str, documents: &[(&str, &str)]) -> Plan {
    let files = PROJECT.split(' ').map(|path| (path, "")).chain([(".gitignore", "build/\n")]);
    let files =
        files.chain(documents.iter().copied()).map(|(path, text)| (format!("/project/{path}"), text.to_owned()));
    let host = MemoryHost::with_files(files).unwrap();
    load_plan(&host, &MemoryHost::root(), &MemoryHost::root().child(path), &LoadOptions::default()).unwrap().plan
}

fn plan(text: &str) -> Plan {
    load("plan.md", &[("plan.md", text)])
}

/// Each case is the end of a plan, and its scope.
fn assert_scopes(opening: &str, cases: &[(&str, &str)]) {
    let scope = |text| plan(&format!("{opening}{text}\n")).scope.join(" ");
    let wrong: Vec<_> =
        cases.iter().map(|(text, due)| (text, due, scope(text))).filter(|(_, due, got)| got != *due).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

const IN_A_TASK: &str = "# Totals\n\n## Tasks\n\n- [ ] ";
const AFTER_A_TASK: &str = "# Totals\n\n## Tasks\n\n- [ ] Round the total\n\n";

#[test]
fn a_sentence_gives_the_files_that_it_writes() {
    assert_scopes(
        IN_A_TASK,
        &[
            ("Create it in `src/a.ts` and register it in `src/cart.ts`", "src/a.ts src/cart.ts"),
            ("Round in [the cart](src/cart.ts#L4), as in `src/tax.ts`", "src/cart.ts"),
            ("Update **src/cart.ts** (see `src/tax.ts` and `src/legacy/old.ts`)", "src/cart.ts"),
            ("Move `round` from `src/tax.ts` to `src/cart.ts`", "src/cart.ts src/tax.ts"),
            ("Import `round` from `src/tax.ts` in `src/cart.ts`", "src/cart.ts"),
            ("Edit `src/cart.ts`. Do not change `src/tax.ts`", "src/cart.ts"),
            ("Read `src/tax.ts` and then update `src/cart.ts`", "src/cart.ts"),
            ("Commit: `git add src/cart.ts package.json && git commit`", "package.json src/cart.ts"),
            ("Add the decimal dependency, and round in `src/cart.ts`", "package.json src/cart.ts"),
            ("T004 Install Decimal, and round in `src/cart.ts`", "package.json src/cart.ts"),
            ("Add the decimal dependency", ""),
            ("Put the key in `.env`", ""),
            (
                "Put the key in `src/.env.local` and its name in `src/.env.local.example`",
                "src/.env.local src/.env.local.example",
            ),
        ],
    );
}

#[test]
fn files_are_read_from_any_section_that_lists_them() {
    assert_scopes(
        AFTER_A_TASK,
        &[
            ("## Files to Modify\n- `src/cart.ts` - rounding\n- `src/tax.ts` (no changes)", "src/cart.ts"),
            ("## Notes\n| File | Change |\n|---|---|\n| `src/cart.ts` | Rounding |", "src/cart.ts"),
            ("### `src/cart.ts`\nIt rounds.", "src/cart.ts"),
            ("## Design\n`src/tax.ts` is slow. `src/cart.ts` gains a cache.", "src/cart.ts"),
            ("## Layout\n```\nsrc/\n├── cart.ts\n└── ui/\n    └── Sum.tsx\n```", "src/cart.ts src/ui/Sum.tsx"),
            ("## Layout\n```\nsrc/\n├── cart.ts\n└── sum.ts  # NEW\n```", "src/sum.ts"),
            ("**Files:**\n- `src/cart.ts`\n\n**Reference:**\n- `src/tax.ts`", "src/cart.ts"),
            ("## Modules\n- `src/cart.ts`: the total\n- `src/tax.ts` is slow", "src/cart.ts"),
            ("## 方案\n合计的舍入放在 `src/cart.ts`", "src/cart.ts"),
            ("## Design\nThe total lives in `[total](src/cart.ts)`, as in [tax](src/tax.ts)", "src/cart.ts"),
            ("## Design\nUpdate `**src/cart.ts**`", "src/cart.ts"),
            ("## Design\nThe rules are in [the readme](README.md)", ""),
            ("## 背景\n税率在 `src/tax.ts`", ""),
            ("## Reference Files\n- `src/tax.ts`", ""),
            ("## Context and Orientation\nWe added `src/tax.ts` last year.", ""),
            ("## Out of scope\n### Files\n- Update `src/tax.ts` later", ""),
        ],
    );
    assert_eq!(plan("---\nfiles:\n  - src/cart.ts\nsee: [src/tax.ts]\n---\n- [ ] Round\n").scope, ["src/cart.ts"]);
}

#[test]
fn the_design_beside_a_plan_names_files_too() {
    let documents = [
        (".kiro/specs/sum/tasks.md", "- [ ] 1. Round the total\n"),
        (".kiro/specs/sum/requirements.md", "# Requirements\n"),
        (".kiro/specs/sum/design.md", "# Design\n\n## Modified files\n\n- `cart.ts`\n"),
    ];
    let plan = load(".kiro/specs/sum", &documents);
    assert_eq!((plan.files, plan.scope), (vec!["cart.ts".to_owned()], vec!["src/cart.ts".to_owned()]));
}

#[test]
fn short_names_are_found_in_the_repository() {
    assert_scopes(
        IN_A_TASK,
        &[
            ("Update `cart.ts`", "src/cart.ts"),
            ("Update `api/.../order_store.py`", "api/shop/orders/order_store.py"),
            ("Update `orders/order_store.py::save`", "api/shop/orders/order_store.py"),
            ("Update `/Users/me/code/shop/src/cart.ts:12`", "src/cart.ts"),
            ("Update `/etc/nginx/nginx.conf` and `../other/src/cart.ts`", ""),
            ("Update `[id]/page.tsx`", "src/pages/[id]/page.tsx"),
            ("Update `util.py` and `api/shop/new.py`", "api/shop/new.py api/shop/util.py"),
            ("Update `package.json` and `api/shop/util.py`", "api/package.json api/shop/util.py package.json"),
            ("Update `OrderStore.save()` and CartView", "api/shop/orders/order_store.py src/ui/CartView.tsx"),
            ("Update `shop.util`", "api/shop/util.py"),
            ("Update the `cart` and the `tax`", ""),
            ("Create `sum.ts`, then create `SumView`", "**/SumView.* **/sum.ts"),
            ("Create `orders/refund.py`", "api/shop/orders/refund.py orders/refund.py"),
            ("Create `migrations/<timestamp>_sum.sql`", "migrations/*_sum.sql"),
        ],
    );
}

#[test]
fn a_vague_word_never_opens_the_tree() {
    assert_scopes(
        IN_A_TASK,
        &[
            ("Rename it in `src/`", ""),
            ("Rename it in `src/**/*.ts`, `src/.../`, `**` and `*.ts`", ""),
            ("Commit with `git add .` or `git add src/`", ""),
            ("Add a script in `migrations/`", "migrations/*"),
            ("Create `src/refunds/`", "src/refunds/"),
            ("Create `api/refunds`, and tidy `src/legacy`", "api/refunds src/legacy/*"),
            ("Rename it\n  - Files: `src/**`", "src/**"),
        ],
    );
}

#[test]
fn a_record_of_progress_leaves_the_plan_as_it_was() {
    let before = "# Totals\n\n## Tasks\n\n- [ ] Round in `src/cart.ts`\n";
    for record in [
        "  - Done: also updated `src/tax.ts`",
        "## Dev Agent Record\n### File List\n- `src/tax.ts` (modified)",
        "## Decision Log\n- Update `src/tax.ts` too",
        "## Surprises & Discoveries\n- Had to change `src/tax.ts`",
        "## Implementation Notes\n**Files changed:**\n- `src/tax.ts`",
        "## Final Summary\n```\ngit add src/tax.ts\n```",
    ] {
        assert_eq!(plan(&format!("{before}{record}\n")), plan(before), "{record}");
    }
}

#[test]
fn an_exact_plan_has_no_scope_but_its_steps() {
    let json = r#"{"steps": [{"title": "Update src/tax.ts", "files": ["cart.ts"]}]}"#;
    let plan = load("plan.json", &[("plan.json", json)]);
    assert_eq!((plan.files, plan.scope), (vec![], vec![]));
}
