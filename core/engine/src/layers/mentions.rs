//! Finding the files, scripts and make targets that a sentence names, and asking the repository about them.

use planrail_base::error::Result;
use planrail_base::file_names::{has_known_extension, is_product_name};
use planrail_base::{json, paths, text};

use super::assimilation::ClaimStatus;
use super::sources::{self, Sources};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Mention {
    Path(String),
    /// A path that the plan says it will make.
    NewPath(String),
    Script(String),
    MakeTarget(String),
}

/// Code spans in `sentence` are between backticks.
pub(super) fn find(sentence: &str) -> Vec<Mention> {
    let mut mentions = Vec::new();
    let mut words: Vec<(&str, bool)> = Vec::new();
    for (place, part) in sentence.split('`').enumerate() {
        let is_code = place % 2 == 1;
        // After a `cd`, names are no longer relative to the root.
        if is_code && part.split_whitespace().any(|word| word == "cd") {
            continue;
        }
        if is_code {
            mentions.extend(part.split(['&', ';', '|']).flat_map(command));
        }
        words.extend(part.split_whitespace().map(|word| (word, is_code)));
    }
    for (place, &(word, is_code)) in words.iter().enumerate() {
        let Some(path) = as_path(word, is_code) else { continue };
        let near = |place: usize| words.get(place).map(|(word, _)| word.to_lowercase()).unwrap_or_default();
        let before = (place.saturating_sub(5)..place).rev().map(near);
        let mut clause =
            before.take_while(|word| !["in", "to", "into", "from", "and", "of", "for"].contains(&word.as_str()));
        let is_new = clause.any(|word| ["create", "add", "new", "write", "generate"].contains(&word.trim_matches(':')))
            || matches!(near(place + 1).as_str(), "(new)" | "(new" | "(create)");
        mentions.push(if is_new { Mention::NewPath(path) } else { Mention::Path(path) });
    }
    mentions
}

fn command(line: &str) -> Vec<Mention> {
    let words: Vec<&str> = line.split_whitespace().skip_while(|word| *word == "$" || word.contains('=')).collect();
    let is_name = |word: &&&str| word.chars().all(|c| c.is_alphanumeric() || "_-:./".contains(c));
    // An option may point at another package or makefile.
    let has_options = words.iter().take_while(|word| **word != "--").any(|word| word.starts_with('-'));
    match words.as_slice() {
        _ if has_options => Vec::new(),
        ["npm" | "pnpm" | "yarn" | "bun", "run" | "run-script", name, ..]
        | ["npm" | "pnpm" | "yarn", name @ "test", ..]
            if is_name(&name) && !name.contains('.') =>
        {
            vec![Mention::Script((*name).into())]
        }
        ["make", targets @ ..] => {
            let targets = targets.iter().filter(|word| !word.contains('=')).take_while(is_name);
            targets.map(|target| Mention::MakeTarget((*target).into())).collect()
        }
        _ => Vec::new(),
    }
}

/// `src/a.rs:12` and `src/a.rs:10-12` are line 12 of `src/a.rs`.
pub(super) fn split_line(cited: &str) -> (&str, Option<usize>) {
    let split = cited
        .split_once(':')
        .and_then(|(path, place)| Some((path, place.split(':').next()?.rsplit('-').next()?.trim().parse().ok()?)));
    split.map_or((cited, None), |(path, line)| (path, Some(line)))
}

/// Outside a code span, only a word with both a folder and a known extension is taken for a path.
fn as_path(word: &str, is_code: bool) -> Option<String> {
    let word = word.trim_start_matches(['(', '"', '\'']).trim_end_matches([')', '"', '\'', ',', '.', ';', ':']);
    let word = split_line(word).0.split("::").next()?;
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || "_-./*".contains(c)) && !word.starts_with(['-', '/']);
    let (has_folder, has_extension) = (word.contains('/'), has_known_extension(word));
    let is_path = if is_code { has_folder || has_extension } else { has_folder && has_extension };
    sources::inside(word).filter(|_| is_plain && is_path)
}

impl Mention {
    pub fn claim(&self) -> String {
        match self {
            Self::Path(path) => format!("`{path}` exists"),
            Self::NewPath(path) => format!("`{path}` is yet to be made"),
            Self::Script(name) => format!("package.json has the script `{name}`"),
            Self::MakeTarget(name) => format!("the makefile has the target `{name}`"),
        }
    }

    /// Whether the repository bears the claim out, with any detail. None if the sentence makes no claim about the
    /// repository.
    pub fn check(&self, sources: &dyn Sources) -> Result<Option<(ClaimStatus, String)>> {
        Ok(Some(match self {
            Self::Path(path) if sources::has(sources, path)? => (ClaimStatus::Verified, String::new()),
            Self::Path(path) => match sources.find(&format!("**/{path}"))? {
                Some(found) => (ClaimStatus::Verified, format!("as {found}")),
                None if may_be_something_else(path, sources)? => return Ok(None),
                None => {
                    let namesake = sources.find(&format!("**/{}", paths::file_name(path)))?;
                    (
                        ClaimStatus::Refuted,
                        namesake.map_or("nothing is there".into(), |found| format!("there is {found}")),
                    )
                }
            },
            Self::NewPath(path) if sources::has(sources, path)? => (ClaimStatus::Refuted, "it exists already".into()),
            Self::NewPath(path) if !has_known_extension(path) => return Ok(None),
            Self::NewPath(_) => (ClaimStatus::Verified, String::new()),
            Self::Script(name) => script(name, sources)?,
            Self::MakeTarget(name) => make_target(name, sources)?,
        }))
    }
}

/// A branch, a media type, a framework such as `Next.js` or a call such as `res.json`.
fn may_be_something_else(path: &str, sources: &dyn Sources) -> Result<bool> {
    Ok(match path.split_once('/') {
        Some((top, _)) => !has_known_extension(path) && !sources.exists(top)?,
        None => is_product_name(path) || ["res.json", "req.json", "response.json", "request.json"].contains(&path),
    })
}

fn among(name: &str, known: &[&str]) -> (ClaimStatus, String) {
    match text::nearest(name, known.iter().copied()) {
        _ if known.contains(&name) => (ClaimStatus::Verified, String::new()),
        Some(near) => (ClaimStatus::Refuted, format!("it has `{near}`")),
        None if known.is_empty() => (ClaimStatus::Refuted, "it has none".into()),
        None => (ClaimStatus::Refuted, format!("it has {}", planrail_decision::quoted(known))),
    }
}

fn script(name: &str, sources: &dyn Sources) -> Result<(ClaimStatus, String)> {
    let Some(manifest) = sources.text("package.json")? else { return absent("package.json", sources) };
    let Ok(manifest) = json::parse(&manifest, "package.json") else {
        return Ok((ClaimStatus::Unchecked, "package.json is not valid JSON".into()));
    };
    let scripts = manifest.get("scripts").and_then(|scripts| scripts.as_object()).into_iter().flatten();
    Ok(among(name, &scripts.map(|(name, _)| name.as_str()).collect::<Vec<_>>()))
}

fn make_target(name: &str, sources: &dyn Sources) -> Result<(ClaimStatus, String)> {
    for file in ["GNUmakefile", "makefile", "Makefile"] {
        let Some(makefile) = sources.text(file)? else { continue };
        let rules =
            makefile.lines().filter(|line| !line.starts_with(['\t', '#'])).filter_map(|line| line.split_once(':'));
        let heads = rules.filter(|(head, rest)| !head.contains('=') && !rest.trim_start_matches(':').starts_with('='));
        let targets: Vec<&str> =
            heads.flat_map(|(head, _)| head.split_whitespace()).filter(|target| !target.starts_with('.')).collect();
        let may_have_more =
            targets.iter().any(|target| target.contains('$') || target.contains('%') && !target.contains('.'))
                || makefile.lines().any(|line| line.trim_start_matches(['-', 's']).starts_with("include "));
        return Ok(match among(name, &targets) {
            (ClaimStatus::Refuted, _) if may_have_more => {
                (ClaimStatus::Unchecked, "the makefile includes or computes other targets".into())
            }
            settled => settled,
        });
    }
    absent("Makefile", sources)
}

fn absent(file: &str, sources: &dyn Sources) -> Result<(ClaimStatus, String)> {
    Ok(match sources.find(&format!("**/{file}"))? {
        Some(found) => (ClaimStatus::Unchecked, format!("the root has no {file}, but there is {found}")),
        None => (ClaimStatus::Refuted, format!("there is no {file}")),
    })
}
