//! Edits gathered in memory, so that a dry run and a refusal touch nothing.

use std::collections::BTreeMap;

use planrail_agents::files::{Content, InstallError, Place, Reach, follow_links};
use planrail_base::error::Result;
use planrail_base::host::{FileKind, Host, optional};
use planrail_base::paths::HostPath;
use planrail_base::{json, paths, text};
use planrail_engine::workspace::{Workspace, local};
use serde_json::{Map, Value, json};

use crate::staging;
use crate::types::{InstallAction, InstallChange};

struct Edit {
    before: Option<String>,
    after: Option<String>,
}

pub(super) struct Changes<'a> {
    host: &'a dyn Host,
    root: HostPath,
    /// Folders above this one are never removed.
    base: HostPath,
    edits: BTreeMap<HostPath, Edit>,
    left_alone: Vec<InstallChange>,
    receipt_file: HostPath,
    /// What removing planrail's share would not bring back, such as an empty `hooks` object or an empty folder.
    receipt: Map<String, Value>,
    stored_receipt: Map<String, Value>,
}

impl<'a> Changes<'a> {
    pub fn new(workspace: &Workspace<'a>, place: &Place) -> Self {
        let receipt_file = match place.reach {
            Reach::User => place.movable("XDG_STATE_HOME", ".local/state").child("planrail/installed.json"),
            Reach::Shared | Reach::Local => local::path(workspace, "installed.json"),
        };
        let host = workspace.host;
        let receipt = match host.read_text(&receipt_file).ok().and_then(|text| json::parse(&text, "").ok()) {
            Some(Value::Object(receipt)) => receipt,
            _ => Map::new(),
        };
        let (root, base) = (workspace.root.clone(), place.base.clone());
        let stored_receipt = receipt.clone();
        Self { host, root, base, edits: BTreeMap::new(), left_alone: Vec::new(), receipt_file, receipt, stored_receipt }
    }

    pub fn shown(&self, path: &HostPath) -> String {
        paths::below(&self.root, path).unwrap_or(path).into()
    }

    pub fn text(&self, path: &HostPath) -> Result<Option<String>> {
        if let Some(edit) = self.edits.get(path) {
            return Ok(edit.after.clone());
        }
        let not_text = || InstallError::Unusable { path: self.shown(path), cause: "it is not UTF-8 text".into() };
        let decode = |bytes| String::from_utf8(bytes).ok().filter(|text| !text.contains('\0')).ok_or_else(not_text);
        Ok(self.host.read_optional_bytes(path)?.map(decode).transpose()?)
    }

    pub fn add(&mut self, path: &HostPath, content: &Content) -> Result<()> {
        let (before, name) = (self.text(path)?, self.shown(path));
        let after = content.added_to(before.as_deref(), &name)?;
        match &before {
            Some(before) if !content.is_in(before) => {
                let undone = content.removed_from(&after, &name)?;
                if undone.as_ref() != Some(before) {
                    self.receipt
                        .insert(path.to_string(), json!({ "undone": fingerprint(undone.as_deref()), "was": before }));
                }
            }
            Some(_) => {}
            None => self.note_empty_folder(path)?,
        }
        self.set(path, before, Some(after));
        Ok(())
    }

    pub fn remove(&mut self, path: &HostPath, content: &Content) -> Result<()> {
        let Some(before) = self.text(path)?.filter(|text| content.is_in(text)) else { return Ok(()) };
        let mut after = content.removed_from(&before, &self.shown(path))?;
        if let Some(noted) = self.receipt.shift_remove(path.as_str())
            && noted.get("undone").and_then(Value::as_str) == Some(&fingerprint(after.as_deref()))
        {
            after = noted.get("was").and_then(Value::as_str).map(Into::into).or(after);
        }
        self.set(path, Some(before), after);
        Ok(())
    }

    /// Writes a file that is the person's from then on, so `sync` never touches it.
    pub fn seed(&mut self, path: &HostPath, text: String) -> Result<()> {
        let before = self.text(path)?;
        self.receipt.insert(path.to_string(), json!({ "seeded": fingerprint(Some(&text)), "was": before }));
        self.set(path, before, Some(text));
        Ok(())
    }

    /// Undoes `seed`, unless the file has changed since.
    pub fn unseed(&mut self, path: &HostPath) {
        let (Some(noted), Ok(now)) = (self.receipt.shift_remove(path.as_str()), self.text(path)) else { return };
        if noted.get("seeded").and_then(Value::as_str) == Some(&fingerprint(now.as_deref())) {
            self.set(path, now, noted.get("was").and_then(Value::as_str).map(Into::into));
        }
    }

    pub fn leave_alone(&mut self, path: &HostPath, reason: String) {
        let change = InstallChange { path: self.shown(path), action: InstallAction::LeftAlone, reason: Some(reason) };
        if !self.left_alone.contains(&change) {
            self.left_alone.push(change);
        }
    }

    pub fn alters(&self, path: &HostPath) -> bool {
        self.edits.get(path).is_some_and(|edit| edit.before != edit.after)
    }

    pub fn report(&self) -> Vec<InstallChange> {
        let changes = self.edits.iter().map(|(path, Edit { before, after })| {
            let action = match (before, after) {
                _ if before == after => InstallAction::Unchanged,
                (None, _) => InstallAction::Created,
                (_, None) => InstallAction::Removed,
                _ => InstallAction::Updated,
            };
            InstallChange { path: self.shown(path), action, reason: None }
        });
        changes.chain(self.left_alone.iter().cloned()).collect()
    }

    pub fn write(mut self) -> Result<()> {
        let own_folder = self.receipt_file.folder();
        staging::clear_drafts(self.host, &own_folder, self.edits.keys().chain([&self.receipt_file]));
        // The way back is recorded first, in case the process is killed among the edits.
        let mut old_and_new = self.stored_receipt.clone();
        old_and_new.extend(self.receipt.clone());
        if old_and_new != self.stored_receipt {
            self.write_receipt(&old_and_new)?;
        }
        let mut removed = Vec::new();
        for (path, edit) in self.edits.iter().filter(|(_, edit)| edit.before != edit.after) {
            match &edit.after {
                Some(text) => staging::replace(self.host, &own_folder, &follow_links(self.host, path), text)?,
                None => removed.extend(optional(self.host.remove(path))?.map(|()| path.clone())),
            }
        }
        let kept: Vec<_> = removed.iter().filter_map(|path| self.prune_above(path)).collect();
        self.receipt.retain(|path, _| !kept.contains(path));
        if !self.receipt.is_empty() {
            return self.write_receipt(&self.receipt);
        }
        optional(self.host.remove(&self.receipt_file))?;
        if self.host.exists(&own_folder)? {
            self.prune_above(&self.receipt_file);
        }
        Ok(())
    }

    fn write_receipt(&self, receipt: &Map<String, Value>) -> Result<()> {
        self.host.replace_file(&self.receipt_file, json::pretty(receipt).as_bytes())?;
        // It may hold a copy of private settings.
        Ok(self.host.set_mode(&self.receipt_file, 0o600)?)
    }

    fn set(&mut self, path: &HostPath, before: Option<String>, after: Option<String>) {
        self.edits.entry(path.clone()).or_insert(Edit { before, after: None }).after = after;
    }

    fn note_empty_folder(&mut self, path: &HostPath) -> Result<()> {
        let nearest = self.folders_above(path).find(|folder| self.host.exists(folder).unwrap_or(false));
        if let Some(folder) = nearest
            && !folder.file_name().starts_with("planrail")
            && self.host.entries(&folder)?.is_empty()
        {
            self.receipt.insert(folder.into(), Value::Null);
        }
        Ok(())
    }

    /// Removes the folders that are now empty, and returns the one that was spared for having been empty before.
    fn prune_above(&self, path: &HostPath) -> Option<String> {
        for folder in self.folders_above(path) {
            let is_folder = self.host.stat(&folder).ok()?.is_none_or(|stat| stat.kind == FileKind::Folder);
            if !is_folder || !self.host.entries(&folder).ok()?.is_empty() {
                break;
            }
            if self.receipt.contains_key(folder.as_str()) {
                return Some(folder.into());
            }
            optional(self.host.remove(&folder)).ok()?;
        }
        None
    }

    fn folders_above<'p>(&self, path: &'p HostPath) -> impl Iterator<Item = HostPath> + use<'p> {
        let base = self.base.clone();
        let is_inside = move |folder: &HostPath| folder.relative_to(&base).is_some_and(|rest| !rest.is_empty());
        path.ancestors().skip(1).take_while(is_inside)
    }
}

fn fingerprint(text: Option<&str>) -> String {
    text.map(text::sha256).unwrap_or_default()
}
