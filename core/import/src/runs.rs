//! Turning another workflow's run into a log. No approval and no proof comes along.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::actor::Stamp;
use planrail_base::config::Mode;
use planrail_base::diagnostic::Severity;
use planrail_base::encoding::decode_lossy;
use planrail_base::error::Result;
use planrail_base::ids::RunId;
use planrail_base::{json, paths, redact, text, time};
use planrail_engine::backlog::BacklogFile;
use planrail_engine::document::slug;
use planrail_engine::layers::LayerEvent;
use planrail_engine::proof::Certificate;
use planrail_engine::run::{
    self, Draft, Event, Facts, FixLoop, Gate, ImportEvent, NoteKind, Opening, Provenance, Resource, Review,
    ReviewFinding, ReviewTarget, ReviewVerdict, Run, RunStatus, Spent, Stage, StartRequest, Track,
};
use planrail_engine::shaping::{Lineage, Requirement, ShapingEvent};
use planrail_engine::sprints::{self, carry_on, stop};
use planrail_engine::workspace::Workspace;

use crate::imported::{Finder, FoundRun, Outcome};
use crate::{ImportedRun, ImportedSource};

/// In a run's folder: the source's own files, as they were.
const KEPT: &str = "imported";

pub(super) fn import_runs(workspace: &Workspace, found: &mut [(Finder, ImportedSource)], dry_run: bool) -> Result<()> {
    if found.iter().all(|(finder, _)| finder.runs.is_empty()) {
        return Ok(());
    }
    let pointer = if dry_run { None } else { Some(workspace.lock_pointer()?) };
    let mut runs: BTreeMap<RunId, Run> =
        workspace.run_ids()?.into_iter().filter_map(|id| Some((id.clone(), workspace.recorded_run(&id)?))).collect();
    let mut best = None;
    for (finder, report) in found.iter_mut() {
        let mut found = std::mem::take(&mut finder.runs);
        // A run that another builds on must be there first.
        let earlier: BTreeSet<String> = found.iter().filter_map(|run| run.continues.clone()).collect();
        found.sort_by_key(|run| (!earlier.contains(&run.origin), run.started.clone()));
        for found in found {
            let Some((run, is_new)) = finder.import_run(&found, &runs, report, dry_run)? else { continue };
            let stage = RunStatus { run: &run, facts: &Facts::last_known(&run) }.stage();
            if is_new && !run.is_over() {
                best = best.max(Some((
                    found.is_current,
                    stage != Stage::Exhausted,
                    run.proposed.is_some(),
                    run.id().to_owned(),
                )));
            }
            report.runs.push(ImportedRun { id: run.id().clone(), origin: found.origin, stage, is_new });
            runs.insert(run.id().clone(), run);
        }
    }
    let Some(pointer) = pointer else { return Ok(()) };
    if let Some((.., id)) =
        best.filter(|_| workspace.current().is_ok_and(|current| current.is_none_or(|it| !it.is_active())))
    {
        pointer.select(&id)?;
    }
    drop(pointer);
    let new = found.iter().flat_map(|(_, report)| &report.runs).filter(|run| run.is_new);
    for run in new.filter_map(|run| runs.get(&run.id)).filter(|run| !run.is_over()) {
        if let Some(link) = &run.sprint {
            sprints::edit_scope(workspace, Some(&link.scope), &mut |scope| {
                Ok(scope.sprint_mut(link.number)?.set_run(run.id()).map(|()| String::new())?)
            })?;
        }
    }
    Ok(())
}

impl Finder<'_> {
    /// The run, and whether it is new. None for one that is left behind.
    fn import_run(
        &mut self,
        found: &FoundRun,
        runs: &BTreeMap<RunId, Run>,
        report: &mut ImportedSource,
        dry_run: bool,
    ) -> Result<Option<(Run, bool)>> {
        let workspace = self.workspace;
        let files = found.files.iter().map(|file| Ok((file, workspace.host.read_bytes(&workspace.path(file))?)));
        let files: Vec<_> = files
            .collect::<Vec<Result<_>>>()
            .into_iter()
            .filter_map(|file| self.attempt(&found.origin, file))
            .collect();
        let from_origin = |origin: &str| {
            runs.values()
                .filter(|run| run.imported.as_ref().is_some_and(|from| from.origin == origin))
                .collect::<Vec<_>>()
        };
        let from = Provenance {
            origin: found.origin.clone(),
            started: found.started.clone(),
            digest: text::sha256(files.iter().map(|(_, bytes)| text::sha256(bytes)).collect::<String>()),
        };
        let continues = found.continues.as_deref().and_then(|origin| Some(from_origin(origin).last()?.id().to_owned()));
        let same = from_origin(&found.origin)
            .into_iter()
            .find_map(|run| Some((run, run.imported.as_ref().filter(|it| it.started == from.started)?)));
        if let Some((run, earlier)) = same {
            self.unmapped.retain(|item| paths::below(&found.origin, &item.place).is_none());
            if earlier.digest != from.digest {
                self.unmapped(
                    &found.origin,
                    format!("this has changed since it became run {}, which stays as it is", run.id()),
                    "",
                );
            }
            return Ok(Some((run.clone(), false)));
        }
        let drafted = self.draft(found, from, dry_run);
        let Some(Some((mut opening, mut events))) = self.attempt(&found.origin, drafted) else { return Ok(None) };
        events.extend(
            continues.map(|id| ShapingEvent::Descended(Lineage { continues: Some(id), ..Lineage::default() }).into()),
        );
        let wanted = opening.id.clone();
        for number in 2.. {
            if !runs.contains_key(&opening.id) && workspace.load(&opening.id).is_ok_and(|stored| stored.is_none()) {
                break;
            }
            opening.id = format!("{wanted}-{number}").into();
        }
        report.decisions += found.decisions.len();
        let backlog = found.backlog.clone().map(BacklogFile::read);
        if let Some(backlog) = &backlog {
            report.backlog += backlog.entries.len();
            self.report_problems(&backlog.document, &backlog.problems);
        }
        let stamp = Stamp { number: 0, time: workspace.host.now()?.rfc3339(), actor: workspace.actor.clone() };
        let mut run = Run::open(opening.clone(), &stamp);
        events.iter().for_each(|event| run.apply(event, &stamp));
        let ending = self.ending(found, &run);
        ending.iter().for_each(|event| run.apply(event, &stamp));
        if dry_run {
            return Ok(Some((run, true)));
        }
        // The log comes last: until it is there, the next import starts this run over.
        let folder = workspace.run_folder(run.id());
        for (file, bytes) in files {
            let inside =
                paths::below(&found.origin, file).filter(|inside| !inside.is_empty()).unwrap_or(paths::file_name(file));
            let kept = redact::secrets(&decode_lossy(&bytes));
            workspace.host.replace_file(&folder.child(KEPT).child(inside), kept.as_bytes())?;
        }
        if let Some(mut backlog) = backlog {
            // The other workflows do not count an abandoned run's items.
            if run.is_abandoned() {
                backlog.reject_as_abandoned(|_| true)?;
            }
            let kept = redact::secrets(&backlog.document.text());
            workspace.host.replace_file(&folder.child(&workspace.config()?.backlog.file), kept.as_bytes())?;
        }
        Ok(Some((run::create_run(workspace, opening, events.into_iter().chain(ending).collect())?, true)))
    }

    /// Everything up to the run's ending. None for a sprint that planrail has already worked on.
    fn draft(&mut self, found: &FoundRun, from: Provenance, dry_run: bool) -> Result<Option<(Opening, Vec<Event>)>> {
        let workspace = self.workspace;
        let (mut opening, mut events) = match &found.sprint {
            Some((name, number)) => {
                let is_here = !dry_run || sprints::scope_names(workspace)?.contains(name);
                let theirs = paths::ancestors(&found.origin).nth(2).unwrap_or_default();
                let scope = if is_here {
                    sprints::scope_named(workspace, name)?
                } else {
                    sprints::read_scope(workspace, &theirs.into())?
                };
                let Some(sprint) = scope.sprint(*number).filter(|sprint| sprint.run().is_none()) else {
                    return Ok(None);
                };
                sprints::draft_sprint_run(workspace, &scope, sprint)?
            }
            None => self.draft_plain_run(found)?,
        };
        let date = found.started.get(..10).filter(|date| time::is_date(date));
        opening.id = format!(
            "{}-{}",
            date.map_or_else(|| workspace.host.now().map(|now| now.date()), |date| Ok(date.into()))?,
            slug(&found.name)
        )
        .into();
        if !found.findings.is_empty() {
            let findings = found.findings.iter().zip(1..).map(|(finding, number)| ReviewFinding {
                number: Some(number),
                problem: redact::secrets(&finding.problem),
                ..finding.clone()
            });
            let is_due = found.findings.iter().any(|finding| finding.severity >= opening.settings.fix_severity);
            let verdict = if is_due { ReviewVerdict::ChangesRequired } else { ReviewVerdict::ApprovedWithNotes };
            let reviewer = Some(json::wire_name(&self.workflow));
            events.push(Event::Reviewed(Review {
                verdict,
                findings: findings.collect(),
                summary: None,
                reviewer,
                reviewer_is_claimed: false,
                self_review: false,
                tree: None,
            }));
            events.extend(
                (is_due && opening.mode != Mode::ReviewOnly).then_some(Event::FixLoopMoved { to: FixLoop::Fixing }),
            );
        }
        let (requirements, decisions): (Vec<_>, Vec<_>) = found.decisions.iter().partition(|it| it.is_requirement);
        events.extend(requirements.into_iter().map(|it| {
            let [question, decision, quote] = [&it.question, &it.choice, &it.reason].map(|text| redact::secrets(text));
            Event::from(ShapingEvent::Decided(Requirement { question, decision, quote }))
        }));
        let decisions =
            decisions.into_iter().map(|it| format!("decision: {}: {} {}", it.question, it.choice, it.reason));
        let notes = found.history.iter().cloned().chain(decisions);
        events.extend(notes.map(|note| Event::Noted { kind: NoteKind::Note, text: redact::secrets(note.trim_end()) }));
        let spent = Spent { fix_rounds: found.spent.fix_rounds.min(opening.limits.fix_rounds), ..found.spent };
        events.push(ImportEvent::Imported { from, spent, suggestions: found.suggestions.clone() }.into());
        Ok(Some((opening, events)))
    }

    fn draft_plain_run(&mut self, found: &FoundRun) -> Result<(Opening, Vec<Event>)> {
        let request = Some(&found.request).filter(|request| !request.trim().is_empty()).unwrap_or(&found.name).clone();
        let mode = found.mode.filter(|mode| *mode != Mode::Auto).unwrap_or(Mode::Approve);
        let start = StartRequest { request, tier: found.tier, mode: Some(Mode::Approve), ..StartRequest::default() };
        let mut opening = Opening { mode, ..run::draft_run(self.workspace, &start)?.opening };
        opening.target = (mode == Mode::ReviewOnly).then(|| ReviewTarget::Diff("HEAD".into()));
        opening.settings.plan_gate = true;
        opening.limits.iterations =
            found.iteration_limit.or(opening.limits.iterations).map(|limit| limit.max(found.spent.iterations));
        opening.limits.tokens = found.token_limit.or(opening.limits.tokens);
        if found.mode == Some(Mode::Auto) && found.outcome == Outcome::InFlight {
            self.unmapped(
                &found.origin,
                "this run was in auto mode, and now stops at its gates, since it needs a fresh approval",
                "",
            );
        }
        let track = complete_track(found, &opening.request);
        let mut events = vec![Event::TrackRecorded(track.clone())];
        events.extend(found.layers.iter().map(|layer| LayerEvent::LayerRecorded(layer.clone()).into()));
        events.extend(found.open_shape.clone().map(|shape| ShapingEvent::Shaped(Box::new(shape)).into()));
        let mut draft = Draft { plan: found.plan.clone().unwrap_or_default().without_secrets()?, ..Draft::default() };
        draft.additions.guardrails = found.guardrails.clone().without_secrets()?;
        let mut errors = found.errors.clone();
        let findings = planrail_plan::verify_plan(&draft.plan, &found.guardrails.blocked_paths).into_iter();
        errors.extend(
            findings.filter(|it| it.severity == Severity::Error && found.errors.is_empty()).map(|it| it.message),
        );
        if found.plan.is_some() && (errors.is_empty() || found.outcome == Outcome::Done) {
            events.extend(carry_on(track, draft, &found.marks, &opening.settings));
        } else if found.plan.is_some() {
            self.unmapped(
                &found.origin,
                "this plan is unsound, so the run waits for one; mend it, and run `planrail plan FILE`",
                errors.join("; "),
            );
        }
        let stopped = events.iter().filter(|event| matches!(event, Event::Stopped(_))).count();
        let stops = found.stops.iter().filter(|_| found.outcome == Outcome::InFlight);
        events.extend(stops.zip(stopped + 1..).map(|(reason, number)| stop(number, redact::secrets(reason), None)));
        Ok((opening, events))
    }

    fn ending(&self, found: &FoundRun, run: &Run) -> Vec<Event> {
        let workflow = json::wire_name(&self.workflow);
        match found.outcome {
            Outcome::InFlight => Vec::new(),
            Outcome::Abandoned => vec![Event::Abandoned { reason: format!("it was abandoned in {workflow}") }],
            Outcome::Exhausted => {
                let is_tokens = run.opening.limits.is_spent(Resource::Tokens, &run.spent);
                vec![Event::Exhausted { resource: if is_tokens { Resource::Tokens } else { Resource::Iterations } }]
            }
            Outcome::Done => {
                let contract = run.proposed.as_ref().map(|contract| contract.hash.clone());
                let note = Some(format!("it was approved in {workflow}"));
                let approval = contract.clone().map(|_| Event::Approved {
                    gate: Gate::Plan,
                    automatic: true,
                    contract: contract.clone(),
                    tree: None,
                    note,
                });
                let certificate = Certificate {
                    work: None,
                    near_changes: Vec::new(),
                    waived: Vec::new(),
                    run: run.id().clone(),
                    contract,
                    tree: None,
                    objective: format!("recorded as done by {workflow}"),
                    hard_constraints: Vec::new(),
                    binding_constraints: Vec::new(),
                    validation_evidence: Vec::new(),
                    residual_risk: vec![format!("imported from {}: planrail ran none of its checks", found.origin)],
                };
                approval.into_iter().chain([Event::Finished(Box::new(certificate))]).collect()
            }
        }
    }
}

/// Only kaizen records a track. Elsewhere it is drawn from the run's own words, and the person sees it at approval.
fn complete_track(found: &FoundRun, request: &str) -> Track {
    let plan = found.plan.clone().unwrap_or_default();
    let first = |texts: [String; 3]| {
        let text = texts.into_iter().find(|text| !text.trim().is_empty()).unwrap_or_default();
        redact::secrets(text::clip(&text, 400).trim_end_matches('?'))
    };
    let criteria = plan.criteria.iter().map(|criterion| criterion.text.as_str()).collect::<Vec<_>>().join("; ");
    let bounds: Vec<&str> =
        plan.non_goals.iter().map(|it| &it.text).chain(&found.guardrails.constraints).map(String::as_str).collect();
    let broken = if bounds.is_empty() { String::new() } else { format!("Breaking this: {}", bounds.join(" ")) };
    let Track { deliverable, done, wrong, labels, .. } = found.track.clone();
    Track {
        deliverable: first([deliverable, plan.title.clone(), request.into()]),
        done: first([done, criteria, format!("The request is met: {request}")]),
        wrong: first([wrong, broken, "Work that the request did not ask for".into()]),
        labels,
        ..Track::default()
    }
}
