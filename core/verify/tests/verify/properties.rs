use fastrand::Rng;
use planrail_base::diagnostic::{RuleCode, render_text};
use planrail_base::host::MemoryHost;
use planrail_base::ids::StepId;
use planrail_base::json;
use planrail_base::paths::HostPath;
use planrail_plan::{Plan, Step, verify_plan};
use planrail_verify::{LoadOptions, LoadedPlan, VerifyRequest, load_plan, load_plan_text, verify};

/// How a format writes criterion `n` and a step that serves some.
struct Format {
    /// The file for the criteria, then the one for the steps.
    files: [&'static str; 2],
    headers: [&'static str; 2],
    id: fn(usize) -> String,
    criterion: fn(usize) -> String,
    step: fn(usize, &str) -> String,
}

const FORMATS: [Format; 4] = [
    Format {
        files: ["goal.md", "goal.md"],
        headers: [
            "# Goal: x\n## Acceptance criteria\n| id | criterion | check |\n|--|--|--|\n",
            "## Plan\n| step | change | files | serves | check |\n|--|--|--|--|--|\n",
        ],
        id: |n| format!("C{n}"),
        criterion: |n| format!("| C{n} | It holds | `make` |\n"),
        step: |n, ids| format!("| [ ] S{n} | Do it | src/{n}/** | {ids} | `make` |\n"),
    },
    Format {
        files: ["requirements.md", "tasks.md"],
        headers: ["### Requirement 3\n#### Acceptance Criteria\n", "# Tasks\n"],
        id: |n| format!("3.{n}"),
        criterion: |n| format!("{n}. It holds\n"),
        step: |n, ids| format!("- [ ] 3.{n} Do it\n  - _Requirements: {ids}_\n"),
    },
    Format {
        files: ["spec.md", "tasks.md"],
        headers: ["# Spec\n", "## Phase 1\n"],
        id: |n| format!("US{n}"),
        criterion: |n| format!("### User Story {n} - It holds (Priority: P1)\n"),
        step: |n, ids| format!("- [ ] T{n:03} [P] [{ids}] Do it in src/{n}.js (depends on T001)\n"),
    },
    Format {
        files: ["plan.md", "plan.md"],
        headers: ["## Requirements\n", "## Work\n"],
        id: |n| format!("R{n}"),
        criterion: |n| format!("- R{n}. It holds\n"),
        step: |n, ids| {
            format!("### [ ] Task {n}: Do it\n**Requirements:** {ids}\n**Files:**\n- Create: `src/{n}.js`\n")
        },
    },
];

impl Format {
    fn write(&self, criteria: usize, steps: &[Vec<usize>]) -> Vec<(&'static str, String)> {
        let ids = |serves: &[usize]| serves.iter().map(|n| (self.id)(*n)).collect::<Vec<_>>().join(", ");
        let criteria = self.headers[0].to_owned() + &(1..=criteria).map(self.criterion).collect::<String>();
        let steps = steps.iter().zip(1..).map(|(serves, n)| (self.step)(n, &ids(serves)));
        let steps = self.headers[1].to_owned() + &steps.collect::<String>();
        match self.files {
            [one, other] if one == other => vec![(one, criteria + &steps)],
            [one, other] => vec![(one, criteria), (other, steps)],
        }
    }
}

fn load(files: Vec<(&str, String)>) -> LoadedPlan {
    let path = format!("/project/{}", files[0].0);
    load_plan(
        &MemoryHost::with_files(files).unwrap(),
        &MemoryHost::root(),
        &HostPath::new(path),
        &LoadOptions::default(),
    )
    .unwrap()
}

fn uncovered(loaded: &LoadedPlan) -> Vec<String> {
    let findings = loaded.report.findings.iter().filter(|finding| finding.code == RuleCode::UncoveredCriterion);
    findings.map(|finding| finding.subject.clone()).collect()
}

#[test]
fn removing_the_only_step_that_serves_a_criterion_is_always_found() {
    let mut rng = Rng::with_seed(5);
    for format in FORMATS.iter().cycle().take(200) {
        let criteria = rng.usize(2..14);
        let mut steps: Vec<Vec<usize>> = (0..rng.usize(2..8)).map(|_| vec![rng.usize(1..=criteria)]).collect();
        for criterion in 1..=criteria {
            let step = rng.usize(..steps.len());
            steps[step].push(criterion);
        }
        assert_eq!(uncovered(&load(format.write(criteria, &steps))), [""; 0]);
        steps.remove(rng.usize(..steps.len()));
        let orphans: Vec<String> = (1..=criteria).filter(|n| !steps.concat().contains(n)).map(format.id).collect();
        assert_eq!(uncovered(&load(format.write(criteria, &steps))), orphans, "{:?}", format.write(criteria, &steps));
    }
}

#[test]
fn a_tick_changes_nothing_but_done() {
    for format in &FORMATS {
        let files = format.write(2, &[vec![1], vec![2]]);
        let ticked = load(files.iter().map(|(name, text)| (*name, text.replace("[ ]", "[x]"))).collect()).plan;
        let mut expected = load(files).plan;
        assert_eq!(expected.steps.iter().filter(|step| !step.done).count(), 2);
        expected.steps.iter_mut().for_each(|step| step.done = true);
        assert_eq!(json::encode(&ticked), json::encode(&expected));
    }
}

#[test]
fn recording_a_verdict_leaves_the_plan_as_it_was() {
    let files = FORMATS[0].write(3, &[vec![1], vec![2, 9]]);
    let host = MemoryHost::with_files(files.clone()).unwrap();
    for _ in 0..2 {
        assert!(verify(&host, VerifyRequest { write: true, ..VerifyRequest::default() }).unwrap().written.is_some());
    }
    let after = load_plan(&host, &MemoryHost::root(), &MemoryHost::root(), &LoadOptions::default()).unwrap();
    assert_eq!((after.plan, after.budget.unwrap().iterations_used), (load(files).plan, 2));
}

#[test]
fn a_plan_is_itself_as_json() {
    let plan = load(FORMATS[0].write(2, &[vec![1], vec![2]])).plan;
    let reread = load_plan_text("plan.json", &json::pretty(&plan), &LoadOptions::default()).unwrap().plan;
    assert_eq!(Plan { format: plan.format, ..reread }, plan);
}

#[test]
fn a_cycle_is_reported_exactly_when_the_steps_cannot_be_put_in_order() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..400 {
        let count = rng.usize(1..9);
        let mut step = |n: usize| {
            let after =
                (0..count).filter(|_| rng.usize(..2 * count) == 0).map(|other| other.to_string().into()).collect();
            let parent = Some(rng.usize(..3 * count)).filter(|parent| *parent < n).map(|parent| parent.to_string());
            Step {
                id: n.to_string().into(),
                after,
                parent: parent.map(StepId::from),
                optional: rng.usize(..4) == 0,
                ..Step::default()
            }
        };
        let plan = Plan { steps: (0..count).map(&mut step).collect(), ..Plan::default() };
        let mut finished: Vec<&StepId> = Vec::new();
        for step in plan.steps.iter().cycle().take(count * count) {
            let parts = plan.steps.iter().filter(|part| !part.optional && part.parent.as_ref() == Some(&step.id));
            let mut awaited = step.after.iter().chain(parts.map(|part| &part.id));
            if !finished.contains(&&step.id) && awaited.all(|id| finished.contains(&id)) {
                finished.push(&step.id);
            }
        }
        let has_cycle = verify_plan(&plan, &[]).iter().any(|finding| finding.code == RuleCode::DependencyCycle);
        assert_eq!(has_cycle, finished.len() < count, "{plan:?}");
    }
}

#[test]
fn a_mangled_plan_gives_findings_that_point_into_it() {
    let scraps =
        ["`", "```\n", "|", "\n", "<!--", "-->", "[", "(", "é", "字", "\t", "**", "---\n", "{a,", "1-", ":", "\r", "#"];
    let mut rng = Rng::with_seed(7);
    for format in FORMATS.iter().cycle().take(1200) {
        let mut files = format.write(3, &[vec![1, 7], vec![2]]);
        for (_, text) in &mut files {
            for _ in 0..rng.usize(..12) {
                let (at, _) = text.char_indices().nth(rng.usize(..text.chars().count())).unwrap();
                text.insert_str(at, rng.choice(scraps).unwrap());
            }
        }
        let findings = load(files.clone()).report.findings;
        assert_eq!(render_text(&findings).matches("= help: ").count(), findings.len());
        for finding in findings {
            let width = finding.source_line.as_ref().unwrap().chars().count() as u32;
            assert!((1..=width + 1).contains(&finding.location.column), "{finding:?} in {files:?}");
        }
    }
}
