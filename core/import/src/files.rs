//! Bringing over what belongs to the project and not to a run: settings, rules, lessons, orphans and scopes.

use std::collections::BTreeMap;

use planrail_base::config::{CONFIG_FILE, Config, yaml};
use planrail_base::error::Result;
use planrail_base::{json, paths};
use planrail_engine::backlog::{self, BacklogFile};
use planrail_engine::document::Document;
use planrail_engine::lessons::{self, LearnedRule, MAX_ACTIVE_RULES, RuleBook, memory, rule_id};
use planrail_engine::sprints;
use planrail_engine::workspace::in_state;

use crate::ImportedSource;
use crate::imported::{Fields, Finder, FoundSetting};

impl Finder<'_> {
    pub(super) fn import_files(&mut self, report: &mut ImportedSource, dry_run: bool) -> Result<()> {
        let workspace = self.workspace;
        let _lock = if dry_run { None } else { Some(workspace.lock_project()?) };
        let save = |document: &Document| if dry_run { Ok(()) } else { workspace.save(document) };
        if !self.settings.is_empty() {
            let mut config = workspace.document_or(in_state(CONFIG_FILE), "")?;
            for setting in std::mem::take(&mut self.settings) {
                report.settings += usize::from(self.merge_setting(&mut config, &setting)?);
            }
            save(&config)?;
        }
        if let Some(theirs) = self.rules.take() {
            let name = theirs.name.clone();
            if let Some(theirs) = self.attempt(&name, RuleBook::read(theirs)) {
                let (rules, added) = self.merge_rules(theirs)?;
                report.rules = added;
                save(&rules)?;
            }
        }
        if !self.lessons.is_empty() {
            let mut file = lessons::memory_file(workspace)?;
            report.lessons = memory::add_lessons(&mut file, &self.lessons);
            save(&file)?;
        }
        if let Some(theirs) = self.orphans.take().map(BacklogFile::read) {
            let mut ours = backlog::backlog_file(workspace, &workspace.config()?.backlog, None)?;
            report.backlog += ours.take_over(json::wire_name(&self.workflow).as_str(), &theirs.entries);
            self.report_problems(&theirs.document, &theirs.problems);
            save(&ours.document)?;
        }
        for folder in std::mem::take(&mut self.scopes) {
            self.copy_scope(&folder, report, dry_run)?;
        }
        Ok(())
    }

    /// Each problem starts with its place, whose line is quoted.
    pub(super) fn report_problems(&mut self, document: &Document, problems: &[String]) {
        for (place, problem) in problems.iter().filter_map(|problem| problem.split_once(": ")) {
            let line = place.rsplit(':').next().and_then(|line| line.parse::<usize>().ok()).unwrap_or(0);
            self.unmapped(place, problem, document.visible(line.saturating_sub(1)));
        }
    }

    /// A key that the project already sets stays as it is. Says whether the setting was added.
    fn merge_setting(
        &mut self,
        config: &mut Document,
        FoundSetting { origin, key, value }: &FoundSetting,
    ) -> Result<bool> {
        let (line, before) = (format!("{key}: {value}"), config.text());
        let ours = Config::parse(&before, &config.name)?;
        let Ok(theirs) = Config::parse(&line, origin) else {
            self.unmapped(origin, "planrail has no such setting, or cannot use this value", line);
            return Ok(false);
        };
        let written = yaml::parse(&before, &config.name)?;
        if written.get(key).is_some() || !written.field(key).is_null() {
            if json::encode(&ours).field(key) != json::encode(&theirs).field(key) {
                self.unmapped(origin, format!("{} already sets `{key}` otherwise, and that stays", config.name), line);
            }
            return Ok(false);
        }
        if Config::parse(&format!("{before}\n{line}"), &config.name).is_err() {
            self.unmapped(
                origin,
                format!("{} is laid out so that a line cannot be added; set this by hand", config.name),
                line,
            );
            return Ok(false);
        }
        config.insert(config.all().end, &line);
        Ok(true)
    }

    /// Into a project with no rules, the file comes over byte for byte. Otherwise a rule whose id is taken gets a new one.
    fn merge_rules(&mut self, theirs: RuleBook) -> Result<(Document, usize)> {
        let mut ours = lessons::rule_book(self.workspace)?;
        let origin = &theirs.document.name;
        self.report_problems(&theirs.document, &theirs.problems);
        if !self.workspace.host.exists(&self.workspace.locate(&ours.document.name))? {
            return Ok((theirs.document.copy_as(&ours.document.name), theirs.rules().count()));
        }
        let used = lessons::last_rule_number(self.workspace, &ours)?;
        let mut last = used.max(lessons::highest_rule_mentioned(&theirs.document.text()));
        let mut ids = BTreeMap::new();
        let mut new = Vec::new();
        for rule in theirs.rules() {
            let id = match ours.rules().find(|own| own.text == rule.text) {
                Some(same) => same.id.clone(),
                None => {
                    let is_taken = lessons::highest_rule_mentioned(&rule.id) <= used;
                    last = last.saturating_add(u32::from(is_taken));
                    new.push(rule);
                    if is_taken { rule_id(last) } else { rule.id.clone() }
                }
            };
            ids.insert(rule.id.as_str(), id);
        }
        let renumbered = |text: &str| -> String {
            let words = text.split_inclusive([' ', ',']).map(|word| {
                let id = word.trim_end_matches([' ', ',']);
                ids.get(id).map_or(word.into(), |new| word.replacen(id, new, 1))
            });
            words.collect()
        };
        let mut added = 0;
        for rule in new {
            let (id, source, retired) =
                (renumbered(&rule.id), renumbered(&rule.source), rule.retired.as_deref().map(renumbered));
            if rule.is_active() && ours.active().count() >= MAX_ACTIVE_RULES {
                self.unmapped(
                    origin,
                    format!("there are already {MAX_ACTIVE_RULES} active rules; make room, and import again"),
                    rule.headline(),
                );
                continue;
            }
            if id != rule.id {
                self.unmapped(origin, format!("the id {} was taken, so this rule is now {id}", rule.id), &rule.text);
            }
            ours.append(&LearnedRule { id, source, retired, ..rule.clone() })?;
            added += 1;
        }
        Ok((ours.document, added))
    }

    /// The folder appears in one step, so that a crash leaves no half of a scope.
    fn copy_scope(&mut self, folder: &str, report: &mut ImportedSource, dry_run: bool) -> Result<()> {
        let (workspace, name) = (self.workspace, paths::file_name(folder));
        let (host, theirs) = (workspace.host, sprints::read_scope(workspace, &folder.into())?);
        if sprints::scope_names(workspace)?.iter().any(|known| known == name) {
            let files = |scope: &sprints::Scope| -> Vec<String> {
                let sprints = scope.sprints.iter().map(|sprint| sprint.document.name.file_name().into());
                sprints.chain(scope.findings.iter().map(|finding| finding.file.clone())).collect()
            };
            let ours = files(&sprints::scope_named(workspace, name)?);
            if !files(&theirs).iter().all(|file| ours.contains(file)) {
                self.unmapped(folder, format!("the project already has a scope `{name}` with other files; rename one of the two, and import again"), "");
                self.runs.retain(|run| run.sprint.as_ref().is_none_or(|(scope, _)| scope != name));
            }
            return Ok(());
        }
        report.scopes += 1;
        report.debt += theirs.debt().len();
        if dry_run {
            return Ok(());
        }
        let draft = workspace.state_path("local/imported-scope");
        host.remove_tree(&draft)?;
        host.make_folder(&draft)?;
        for file in self.files_below(folder)? {
            let inside = paths::below(folder, &file).unwrap_or_default();
            host.replace_file(&draft.child(inside), &host.read_bytes(&workspace.path(&file))?)?;
        }
        host.make_folder(&workspace.state_path("scopes"))?;
        Ok(host.rename(&draft, &workspace.state_path(&format!("scopes/{name}")))?)
    }
}
