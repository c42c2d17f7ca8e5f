//! The guard on a host: its read-only view, and a guard that needs no run.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;

use planrail_base::config::GuardSettings;
use planrail_base::error::Result;
use planrail_base::host::{FileKind, Host, HostError, HostErrorKind, HostResult};
use planrail_base::paths::{self, HostPath};
use planrail_base::tool_call::ToolCall;
use serde_json::Value;

use crate::judge::{self, Judgement};
use crate::kkt::GuardrailsFile;
use crate::lint;
use crate::policy::{Policy, Situation};
use crate::verdict::Verdict;
use crate::view::{Entry, EntryKind, View};

/// What the guard may see of a host during one call. A path that cannot be read is one that it knows nothing about.
pub struct HostView<'h> {
    host: &'h dyn Host,
    /// Following a path looks at each folder on the way, and most paths of a call share theirs.
    entries: RefCell<BTreeMap<String, Option<Entry>>>,
    fault: OnceCell<HostError>,
}

impl<'h> HostView<'h> {
    pub fn new(host: &'h dyn Host) -> Self {
        Self { host, entries: RefCell::default(), fault: OnceCell::new() }
    }

    /// Fails if the host misbehaved, since an answer that rests on it cannot be trusted.
    pub fn finish(self) -> HostResult<()> {
        self.fault.into_inner().map_or(Ok(()), Err)
    }

    fn answer<T>(&self, result: HostResult<T>) -> Option<T> {
        if let Err(error @ HostError { kind: HostErrorKind::Misbehaved, .. }) = &result {
            self.fault.get_or_init(|| error.clone());
        }
        result.ok()
    }
}

fn entry_kind(kind: FileKind) -> EntryKind {
    match kind {
        FileKind::File => EntryKind::File,
        FileKind::Folder => EntryKind::Folder,
        FileKind::Link => EntryKind::Link,
        FileKind::Other => EntryKind::Other,
    }
}

impl View for HostView<'_> {
    fn entry(&self, path: &str) -> Option<Entry> {
        *self.entries.borrow_mut().entry(path.into()).or_insert_with(|| {
            let stat = self.answer(self.host.stat(&HostPath::new(path)))??;
            Some(Entry { kind: entry_kind(stat.kind), size: stat.size, mode: stat.mode, modified: stat.modified })
        })
    }

    fn list(&self, folder: &str) -> Option<Vec<(String, EntryKind)>> {
        let entries = self.answer(self.host.entries(&HostPath::new(folder)))?;
        Some(entries.into_iter().map(|entry| (entry.name, entry_kind(entry.kind))).collect())
    }

    fn read_link(&self, path: &str) -> Option<String> {
        self.answer(self.host.read_link(&HostPath::new(path)))
    }

    fn read(&self, path: &str, offset: u64, length: usize) -> Option<Vec<u8>> {
        self.answer(self.host.read(&HostPath::new(path), offset, length))
    }

    fn git(&self, folder: &str, arguments: &[&str]) -> Option<String> {
        // A query must not refresh the index, nor start a program that the repository's config names.
        let arguments = [&["--no-optional-locks", "-c", "core.fsmonitor=false"], arguments].concat();
        let output = self
            .answer(self.host.git(&HostPath::new(folder), &arguments, &[]))
            .filter(|output| output.exit_code == 0)?;
        Some(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    fn env(&self, name: &str) -> Option<String> {
        self.answer(self.host.env(name))?.filter(|value| !value.is_empty())
    }

    fn now(&self) -> Option<i64> {
        Some(self.answer(self.host.now())?.0.saturating_mul(1000))
    }
}

/// Judges a call against a policy, on a host.
pub fn judge_call(host: &dyn Host, policy: &Policy, call: &ToolCall) -> Result<Judgement> {
    let view = HostView::new(host);
    let judgement = judge::judge(call, policy, &view);
    view.finish()?;
    Ok(judgement)
}

/// Guardrails that are treated as approved. It keeps nothing between calls, so it always sees the files as they are.
#[derive(Debug, Clone)]
pub struct Guard {
    policy: Policy,
}

impl Guard {
    /// `guardrails` is kkt's file or planrail's flat form. `root` is the current folder, if left out.
    pub fn new(host: &dyn Host, guardrails: Value, root: Option<&str>) -> Result<Self> {
        Self::from_file(&GuardrailsFile::read(guardrails, "the guardrails")?, &host.absolute(root.unwrap_or("."))?)
    }

    /// A blocked pattern that could never match is refused.
    pub fn from_file(file: &GuardrailsFile, root: &HostPath) -> Result<Self> {
        lint::refuse_first(&file.guardrails.blocked_paths, paths::fault_of_block)?;
        let is_unbounded = file.needs_bounds && !file.guardrails.is_bounded();
        let situation = if is_unbounded { Situation::Unbounded } else { Situation::Approved };
        Ok(Self { policy: Policy { deepens_names: true, ..Policy::new(root, &file.guardrails, situation) } })
    }

    /// Teaches it the project's own commands, and which of them to ask about.
    pub fn with_settings(mut self, settings: &GuardSettings) -> Self {
        self.policy.apply(settings);
        self
    }

    pub fn policy(&self) -> &Policy {
        &self.policy
    }

    pub fn judge(&self, host: &dyn Host, call: &ToolCall) -> Result<Verdict> {
        Ok(judge_call(host, &self.policy, call)?.verdict)
    }
}
