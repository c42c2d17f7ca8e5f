use std::collections::BTreeSet;

use planrail_base::diagnostic::{RuleCode, Severity};
use planrail_base::file_names::is_one_file;
use planrail_base::paths;

use super::absent::{Absent, absent_files};
use super::engine::{Basis, Context, Findings, Grade, Rule};
use crate::reading::{FileAction, ParsedPlan};
use crate::repository::Repository;

pub(super) const RULE: Rule = Rule {
    code: RuleCode::NoSuchFile,
    grade: Grade::Always(Severity::Warning),
    basis: Basis::Text,
    summary: "A step changes a file that does not exist.",
    why: "The plan may have been written from memory. Checked only with `--repo`. A file that an earlier step writes is left alone,
and so is work that is already done, since files move afterwards.
Where a step does not say whether the file is new, it is reported only if its name looks like a slip for one beside it.",
    fix: "correct the path, or say that the step creates the file",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    let Some(repository) = context.repository else { return };
    if was_carried_out(context.reading, repository) {
        return;
    }
    let absent = absent_files(context.reading, repository).into_iter();
    let absent = absent.filter(|absent| !absent.is_written_earlier && !absent.step.done);
    for (position, Absent { step, file, .. }) in absent.enumerate() {
        let near = (position < MAX_LOOKUPS).then(|| repository.nearest(&file.path)).flatten();
        let may_be_slip = file.action == FileAction::Write;
        if file.action != FileAction::Change
            && !(may_be_slip && near.as_ref().is_some_and(|near| is_slip(&file.path, near)))
        {
            continue;
        }
        let mut finding = findings.add(
            file.span,
            &file.path,
            format!("step {} changes `{}`, which does not exist", step.id, file.path),
        );
        if let Some(near) = near {
            finding.help(format!("the nearest name is `{near}`; {}", RULE.fix));
        }
    }
}

/// Boxes are often left unticked. A plan is in the past if most of the files that it creates are there.
fn was_carried_out(reading: &ParsedPlan, repository: &Repository) -> bool {
    let files = reading.steps.iter().flat_map(|read| &read.files);
    let created = files.filter(|file| file.action == FileAction::Create && is_one_file(&file.path));
    let created: BTreeSet<&str> = created.map(|file| file.path.as_str()).collect();
    let present = created.iter().filter(|path| repository.has(path)).count();
    let is_all_ticked = reading.steps.iter().all(|read| read.step.done || read.step.optional);
    !reading.is_own_format() && (is_all_ticked || present * 2 > created.len())
}

/// Each look-up reads a whole folder's names.
const MAX_LOOKUPS: usize = 200;

/// `002.sql` beside `001.sql`, or `b.ts` beside `a.ts`, is a new file and not a slip.
fn is_slip(path: &str, near: &str) -> bool {
    let letters = |path: &str| path.replace(|c: char| c.is_ascii_digit(), "");
    let stem = paths::file_name(path).split('.').next().unwrap_or_default();
    stem.len() >= 3 && path.len() <= 256 && strsim::osa_distance(path, near) == 1 && letters(path) != letters(near)
}
