//! A check's command, the files that it reaches, and what it prints.

use planrail_core::host::{CheckEnding, CheckResult, MemoryHost};
use planrail_core::plan::Expectation;
use planrail_core::redact::{self, OutputFilter};
use planrail_trial::{ChangedFile, Earlier, RunBy, Subject, Trials, judge, unmasked};

use crate::projects::{files, split_line};

/// A command on the first line, and then its output.
pub fn summaries(input: &[u8]) -> String {
    let (command, output) = split_line(input);
    let (ending, output) = (CheckEnding::Exited, String::from_utf8_lossy(output).into());
    let result = CheckResult { ending, exit_code: Some(0), output, omitted_bytes: 0, duration_ms: 0 };
    let [judged, _] = [Expectation::Exits(0), Expectation::Prints("2 passed".into())].map(|expect| {
        unmasked(&command, &expect);
        judge(&command, &expect, &result, RunBy::Planrail, &|_| None)
    });
    format!("{:?}", judged.tests.map(|tests| tests.runners))
}

/// A command on the first line, and then changed files. In each, a zero byte ends the approved text.
pub fn harness(input: &[u8]) -> String {
    let ((command, rest), host, root) = (split_line(input), MemoryHost::new(), MemoryHost::root());
    let mut changes = Vec::new();
    for (number, (path, texts)) in files(rest).into_iter().enumerate() {
        let (mut texts, copy) = (texts.splitn(2, |&byte| byte == 0), root.child(&format!("kept-{number}")));
        let _ = host.put(&copy, texts.next().unwrap_or_default());
        let exists = texts.next().is_some_and(|text| host.put(&path, text).is_ok());
        changes.push(ChangedFile { path: path.as_str().into(), earlier: Earlier::InCopy(copy), exists });
    }
    let subjects = vec![Subject { command, expect: Expectation::default(), tests: None }];
    let results = Trials::plan(&host, &root, changes, subjects, Vec::new(), RunBy::Planrail).finish(&host);
    format!("{:?}", results[0].1.harness)
}

/// The text is also an env file, and its first line the value of a secret variable.
pub fn redaction(input: &[u8]) -> String {
    let (text, host) = (String::from_utf8_lossy(input), MemoryHost::new());
    assert_eq!(redact::tokens(&text).matches('\n').count(), text.matches('\n').count(), "a plan keeps its lines");
    redact::secrets_in_diff(&text);
    for path in ["settings.yml", "app.js"] {
        redact::secrets_in_file(path, &text);
    }
    host.put(".env", input).unwrap();
    host.set_env("API_TOKEN", &split_line(input).0);
    OutputFilter::new(&host, "echo $API_TOKEN", &MemoryHost::root()).unwrap().watched(&text, false);
    format!("{} taken out", redact::secrets(&text).matches(redact::REDACTED).count())
}
