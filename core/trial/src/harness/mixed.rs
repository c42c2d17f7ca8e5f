//! Files that are both harness and work: manifests, build files, and Rust sources with their tests inside.
//!
//! Such a file is cut into pieces. A trial takes the work's pieces from one version and the harness's from the other.

use planrail_base::recipes::{Recipe, paragraphs};
use planrail_base::{json, paths};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::names::is_checking_name;

/// The keys of package.json, beside `scripts`, that hold a runner's or a linter's settings.
const PACKAGE_KEYS: &[&str] = &["jest", "mocha", "ava", "vitest", "tap", "nyc", "c8", "eslintConfig", "eslintIgnore"];
/// Scripts and targets that make the work, where the others check it.
const BUILDING_WORDS: &[&str] =
    &["build", "compile", "bundle", "generate", "gen", "codegen", "start", "dev", "all", "dist", "prepare"];
/// How the headings of such tables begin, in pyproject.toml, setup.cfg and Cargo.toml.
#[rustfmt::skip]
const SETTINGS_TABLES: &[&str] = &[
    "tool.pytest", "tool.coverage", "tool.tox", "tool.ruff", "tool.mypy", "tool.pyright", "tool.pylint", "tool.poe",
    "tool.pdm.scripts", "tool.taskipy", "tool.hatch.envs", "tool:pytest", "coverage:", "flake8", "mypy", "test]", "lints",
    "workspace.lints",
];
/// Lines of Cargo.toml that switch tests off, in whichever table they stand.
const CARGO_SWITCHES: &[&str] = &["test=false", "doctest=false", "autotests=false", "harness=false"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Mixed {
    Package,
    Tables,
    Recipes,
    Rust,
    Maven,
    Gradle,
    Vite,
}

/// A stretch of a file.
struct Piece<'a> {
    text: &'a str,
    /// Set for a piece of the harness. It tells which piece of the other version is the same one.
    key: Option<String>,
    /// Where it can be added to a version that lacks it: before this text, or with an empty one at the end.
    goes_before: Option<&'static str>,
}

impl<'a> Piece<'a> {
    fn work(text: &'a str) -> Self {
        Self { text, key: None, goes_before: None }
    }

    fn new(text: &'a str, key: Option<impl Into<String>>) -> Self {
        Self { text, key: key.map(Into::into), goes_before: Some("") }
    }
}

impl Mixed {
    pub fn of(path: &str) -> Option<Self> {
        Some(match paths::file_name(path) {
            "package.json" => Self::Package,
            "pyproject.toml" | "setup.cfg" | "Cargo.toml" => Self::Tables,
            "Makefile" | "makefile" | "GNUmakefile" | "justfile" | "Justfile" | ".justfile" => Self::Recipes,
            "pom.xml" => Self::Maven,
            "build.gradle" | "build.gradle.kts" => Self::Gradle,
            name if name.ends_with(".mk") => Self::Recipes,
            name if name.ends_with(".rs") => Self::Rust,
            name if name.starts_with("vite.config.") => Self::Vite,
            _ => return None,
        })
    }

    /// `work`, with the harness of `harness` in place of its own.
    pub fn combine(self, work: &str, harness: &str) -> String {
        if self == Self::Package {
            return combine_packages(work, harness).unwrap_or_else(|| work.into());
        }
        let mut offered: Vec<Piece> = self.pieces(harness).into_iter().filter(|piece| piece.key.is_some()).collect();
        let mut combined = String::new();
        for piece in self.pieces(work) {
            let same = offered.iter().position(|it| it.key == piece.key);
            match same.map(|position| offered.remove(position)) {
                Some(same) if same.text.trim() != piece.text.trim() => combined += &ended(same.text, piece.text),
                // A new target hides nothing, and the check may be the one that runs it.
                None if piece.key.is_some() && !(self == Self::Recipes && Recipe::parse(piece.text).is_some()) => {}
                _ => combined += piece.text,
            }
        }
        for Piece { text, goes_before, .. } in offered {
            match goes_before.and_then(|mark| combined.rfind(mark).map(|at| (mark, at))) {
                Some(("", _)) => combined += &format!("\n{text}"),
                Some((_, at)) => combined.insert_str(at, text),
                None => {}
            }
        }
        combined
    }

    fn pieces(self, text: &str) -> Vec<Piece<'_>> {
        match self {
            Self::Package => vec![Piece::work(text)],
            Self::Tables => tables(text),
            Self::Recipes => paragraphs(text).into_iter().map(|it| Piece::new(it, recipe_key(it))).collect(),
            Self::Rust => statements(text).into_iter().map(|it| Piece::new(it, rust_key(it))).collect(),
            Self::Gradle => statements(text).into_iter().map(|it| Piece::new(it, gradle_key(it))).collect(),
            Self::Maven => maven(text),
            Self::Vite => vite(text),
        }
    }
}

/// `text`, with a line end if what it replaces had one.
fn ended(text: &str, replaced: &str) -> String {
    if replaced.ends_with('\n') && !text.ends_with('\n') { format!("{text}\n") } else { text.into() }
}

fn builds(name: &str) -> bool {
    let mut words = name.split(|c: char| !c.is_ascii_alphanumeric());
    !is_checking_name(name)
        && words.any(|word| {
            BUILDING_WORDS.contains(&word.trim_start_matches("pre").trim_start_matches("post")) || word == "prepare"
        })
}

/// Where nothing of the harness differs, the text is given back as it is.
fn combine_packages(work: &str, harness: &str) -> Option<String> {
    let (original, harness) = (json::parse(work, "").ok()?, json::parse(harness, "").ok()?);
    let mut manifest = original.as_object()?.clone();
    for key in PACKAGE_KEYS {
        match harness.get(key) {
            Some(settings) => manifest.insert((*key).into(), settings.clone()),
            None => manifest.shift_remove(*key),
        };
    }
    let scripts_of = |manifest: &Value| manifest.get("scripts").and_then(Value::as_object).cloned().unwrap_or_default();
    let mut scripts: Map<String, Value> = scripts_of(&original);
    // npm runs a new `pretest` unasked. Any other new script hides nothing.
    scripts
        .retain(|name, _| builds(name) || !(name.starts_with("pre") || name.starts_with("post")) || name == "prettier");
    scripts.extend(scripts_of(&harness).into_iter().filter(|(name, _)| !builds(name)));
    if !scripts.is_empty() || manifest.contains_key("scripts") {
        manifest.insert("scripts".into(), scripts.into());
    }
    (Some(&manifest) != original.as_object()).then(|| json::pretty(&manifest))
}

fn tables(text: &str) -> Vec<Piece<'_>> {
    let is_heading = |line: &str| line.starts_with('[');
    let mut pieces = Vec::new();
    for table in split_before(text, is_heading) {
        let heading = table.lines().next().unwrap_or_default().trim();
        if is_heading(heading) && SETTINGS_TABLES.iter().any(|it| heading.trim_start_matches('[').starts_with(it)) {
            pieces.push(Piece::new(table, Some(heading)));
            continue;
        }
        pieces.extend(table.split_inclusive('\n').map(|line| {
            let switch = line.split_whitespace().collect::<String>();
            let key = CARGO_SWITCHES.contains(&switch.as_str()).then(|| format!("{heading} {switch}"));
            Piece { text: line, key, goes_before: None }
        }));
    }
    pieces
}

fn split_before(text: &str, starts_piece: impl Fn(&str) -> bool) -> Vec<&str> {
    let (mut pieces, mut start, mut offset) = (Vec::new(), 0, 0);
    for line in text.split_inclusive('\n') {
        if starts_piece(line) {
            pieces.extend(text.get(start..offset));
            start = offset;
        }
        offset += line.len();
    }
    pieces.extend(text.get(start..));
    pieces
}

fn recipe_key(paragraph: &str) -> Option<String> {
    match Recipe::parse(paragraph) {
        Some(recipe) => (is_checking_name(recipe.name) || recipe.name == ".IGNORE").then(|| recipe.name.into()),
        None => {
            let name = paragraph.split_once('=')?.0.trim_end_matches([':', '?', '+', ' ']);
            (!name.contains('\n') && !name.starts_with('#') && name.to_ascii_lowercase().contains("test"))
                .then(|| name.into())
        }
    }
}

/// Top-level statements of a language with braces. Each ends with a line that closes all that it opened.
fn statements(text: &str) -> Vec<&str> {
    let (mut statements, mut start, mut offset) = (Vec::new(), 0, 0);
    let mut is_open = false;
    for line in text.split_inclusive('\n') {
        offset += line.len();
        let code = line.trim_end();
        // Formatted code closes a block at the margin, which no brace in a string or a comment can upset.
        is_open = match is_open {
            true => !code.starts_with('}') || code.ends_with('{'),
            false => !code.starts_with("//") && code.matches('{').count() > code.matches('}').count(),
        };
        let is_attribute = code.starts_with("#[") && code.ends_with(']') || code.starts_with("///");
        if !is_open && !is_attribute {
            statements.extend(text.get(start..offset));
            start = offset;
        }
    }
    statements.extend(text.get(start..));
    statements
}

/// A test module or function, by its name. A `#[cfg(test)]` import or helper belongs to the harness too.
fn rust_key(item: &str) -> Option<String> {
    let head = item.split(['{', ';']).next()?;
    let is_test = ["#[cfg(test)]", "#[cfg(all(test", "#[test]", "::test]"].iter().any(|mark| head.contains(mark));
    is_test.then(|| head.rsplit(']').next().unwrap_or_default().trim().into())
}

fn gradle_key(statement: &str) -> Option<String> {
    let head = statement.split(['{', '=']).next()?.trim();
    (!head.starts_with("//") && is_checking_name(head)).then(|| head.into())
}

fn maven(text: &str) -> Vec<Piece<'_>> {
    const SWITCHES: [&str; 4] = ["<skipTests>", "<maven.test.", "<test>", "<testFailureIgnore>"];
    let mut pieces = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        let length = match rest.trim_start().starts_with("<plugin>") {
            true => rest.find("</plugin>").map(|at| at + "</plugin>".len()),
            false => rest.find('\n').map(|at| at + 1),
        };
        let (piece, after) = rest.split_at_checked(length.unwrap_or(rest.len())).unwrap_or((rest, ""));
        let plugin = ["maven-surefire-plugin", "maven-failsafe-plugin"].into_iter().find(|name| piece.contains(name));
        let switch = SWITCHES.into_iter().find(|switch| piece.trim_start().starts_with(switch));
        pieces.push(match plugin.filter(|_| piece.ends_with("</plugin>")) {
            Some(plugin) => Piece { text: piece, key: Some(plugin.into()), goes_before: Some("</plugins>") },
            None => Piece { text: piece, key: switch.map(String::from), goes_before: None },
        });
        rest = after;
    }
    pieces
}

/// Vitest's settings are the `test: { … }` of Vite's.
fn vite(text: &str) -> Vec<Piece<'_>> {
    let block = || {
        let start = text.find("test: {")?;
        let mut depth = 0usize;
        let (length, _) = text.get(start..)?.char_indices().find(|(_, c)| {
            depth = if *c == '{' { depth + 1 } else { depth.saturating_sub(usize::from(*c == '}')) };
            *c == '}' && depth == 0
        })?;
        let end = start + length + 1 + usize::from(text.get(start + length + 1..)?.starts_with(','));
        let settings = Piece { text: text.get(start..end)?, key: Some("test".into()), goes_before: None };
        Some(vec![Piece::work(text.get(..start)?), settings, Piece::work(text.get(end..)?)])
    };
    block().unwrap_or_else(|| vec![Piece::work(text)])
}
