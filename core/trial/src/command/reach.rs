//! Following a command through package scripts, make and just targets and shell scripts, to all that it starts.

use std::collections::BTreeSet;

use planrail_base::recipes::recipes;
use planrail_base::{json, paths};
use planrail_plan::{Joiner, ShellLine};

use super::{Invocation, Role};
use crate::summary::TestRunner;

/// Scripts that call each other are followed this many times in all.
const MAX_SCRIPTS: usize = 64;
const SHELLS: &[&str] = &["sh", "bash", "zsh", "dash", ".", "source"];
const INTERPRETERS: &[&str] = &["node", "tsx", "ts-node", "bun", "deno", "ruby", "perl"];
const FOLDER_OPTIONS: &[&str] = &["-C", "--prefix", "--dir", "--cwd", "--directory"];
/// These run the script of another package, or of several.
const WORKSPACE_OPTIONS: &[&str] = &["-w", "--workspace", "--workspaces", "-ws", "-r", "--recursive", "--filter", "-F"];

/// Gives the text of a repository path.
pub(crate) type Read<'a> = &'a dyn Fn(&str) -> Option<String>;

/// A program that the command starts in the end.
#[derive(Debug, Clone)]
pub(crate) struct Started {
    pub invocation: Invocation,
    /// Whether it is sure to run, and all that it prints is sure to be seen.
    pub is_in_view: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Reach {
    pub programs: Vec<Started>,
    /// The script files that are run, each with its text.
    pub scripts: Vec<(String, String)>,
    followed: BTreeSet<String>,
}

/// Where a line of shell runs.
#[derive(Clone)]
struct Context<'a> {
    read: Read<'a>,
    folder: String,
    is_in_view: bool,
}

impl Reach {
    pub fn of(command: &str, read: Read) -> Self {
        let mut reach = Self::default();
        reach.follow_line(command, &mut Context { read, folder: String::new(), is_in_view: true });
        reach
    }

    pub fn invocations(&self) -> impl Iterator<Item = &Invocation> {
        self.programs.iter().map(|started| &started.invocation)
    }

    /// The runners that the command starts, each with whether its summary must appear in the output.
    pub fn runners(&self) -> impl Iterator<Item = (TestRunner, bool)> {
        self.programs.iter().filter_map(|Started { invocation, is_in_view }| match invocation.role() {
            Role::Runner(runner) => Some((runner, *is_in_view && !runner.is_told_to_be_quiet(invocation))),
            _ => None,
        })
    }

    fn follow_line(&mut self, line: &str, context: &mut Context) {
        let Some(ShellLine { parts, .. }) = ShellLine::parse(line) else {
            let invocation = Invocation { program: line.into(), arguments: Vec::new(), redirects_output: false };
            return self.programs.push(Started { invocation, is_in_view: false });
        };
        for (position, part) in parts.iter().enumerate() {
            if let Some(folder) = part.folder_entered() {
                context.folder = within(&context.folder, &folder);
                continue;
            }
            let invocation = Invocation::of(part);
            let is_piped = parts.get(position + 1).is_some_and(|next| next.joiner == Joiner::Pipe);
            let is_in_view =
                context.is_in_view && !is_piped && !invocation.redirects_output && part.joiner != Joiner::Or;
            let inner = Context { is_in_view, ..context.clone() };
            if self.follow(&invocation, inner).is_none() {
                self.programs.push(Started { invocation, is_in_view });
            }
        }
    }

    /// None if it is a program in its own right, or cannot be followed.
    fn follow(&mut self, invocation: &Invocation, mut context: Context) -> Option<()> {
        let mut words = invocation.arguments.iter();
        let named_folder = words.find(|word| FOLDER_OPTIONS.contains(&word.as_str())).and_then(|_| words.next());
        let operands: Vec<&str> =
            invocation.operands().filter(|it| Some(*it) != named_folder.map(String::as_str)).collect();
        context.folder = within(&context.folder, named_folder.map_or(".", String::as_str));
        match invocation.name() {
            _ if invocation.role() != Role::Other => None,
            _ if invocation.is_package_manager() => self.follow_package_script(invocation, &operands, context),
            "make" | "gmake" => self.follow_targets(&["GNUmakefile", "makefile", "Makefile"], &operands, &context),
            "just" => self.follow_targets(&["justfile", "Justfile", ".justfile"], &operands, &context),
            name if SHELLS.contains(&name)
                && invocation.arguments.iter().any(|it| it.starts_with('-') && it.ends_with('c')) =>
            {
                self.enter(operands.first()?)?;
                self.follow_line(operands.first()?, &mut context);
                Some(())
            }
            name if SHELLS.contains(&name) || INTERPRETERS.contains(&name) || name.starts_with("python") => {
                self.follow_file(operands.first()?, SHELLS.contains(&name), context)
            }
            _ if invocation.program.contains('/') => self.follow_file(&invocation.program, false, context),
            _ => None,
        }
    }

    fn enter(&mut self, key: &str) -> Option<()> {
        (self.followed.len() < MAX_SCRIPTS && self.followed.insert(key.into())).then_some(())
    }

    fn follow_package_script(&mut self, invocation: &Invocation, operands: &[&str], context: Context) -> Option<()> {
        let name = match operands {
            _ if invocation.has_option(WORKSPACE_OPTIONS) => return None,
            ["run" | "run-script", name, ..] => name,
            ["t", ..] => "test",
            [name, ..] => *name,
            [] => return None,
        };
        let path = within(&context.folder, "package.json");
        let manifest = json::parse(&(context.read)(&path)?, &path).ok()?;
        let script = |name: &str| manifest.get("scripts")?.get(name)?.as_str().map(String::from);
        let passed_on = invocation.arguments.iter().skip_while(|it| *it != name).skip(1).filter(|it| *it != "--");
        let own =
            passed_on.fold(script(name)?, |line, word| format!("{line} {}", planrail_base::text::shell_word(word)));
        self.enter(&format!("{path} {name}"))?;
        for line in [script(&format!("pre{name}")), Some(own), script(&format!("post{name}"))].into_iter().flatten() {
            self.follow_line(&line, &mut context.clone());
        }
        Some(())
    }

    fn follow_targets(&mut self, file_names: &[&str], operands: &[&str], context: &Context) -> Option<()> {
        let text = file_names.iter().find_map(|name| (context.read)(&within(&context.folder, name)))?;
        let recipes = recipes(&text);
        let mut pending: Vec<&str> = operands.iter().copied().filter(|it| !it.contains('=')).collect();
        pending.iter().all(|name| recipes.iter().any(|recipe| recipe.name == *name)).then_some(())?;
        if pending.is_empty() {
            pending.push(recipes.iter().find(|recipe| !recipe.name.starts_with('.'))?.name);
        }
        while let Some(name) = pending.pop() {
            if self.enter(&format!("{} {name}", context.folder)).is_none() {
                continue;
            }
            for recipe in recipes.iter().filter(|recipe| recipe.name == name) {
                pending.extend(&recipe.needs);
                // Variables are not expanded, and one of them may hold an option that silences the runner.
                let is_plain = recipe.lines.iter().all(|line| !line.contains(['$', '\\']) && !line.contains("{{"));
                for line in &recipe.lines {
                    let mut context = Context { is_in_view: context.is_in_view && is_plain, ..context.clone() };
                    self.follow_line(line.trim_start_matches(['@', '-']), &mut context);
                }
            }
        }
        Some(())
    }

    /// Only a shell script is read further. Any other is recorded, and stays a program in its own right.
    fn follow_file(&mut self, name: &str, is_run_by_shell: bool, mut context: Context) -> Option<()> {
        let path = within(&context.folder, name);
        self.enter(&path)?;
        let text = (context.read)(&path)?;
        self.scripts.push((path, text.clone()));
        let has_shell_header = text.lines().next().is_some_and(|line| line.starts_with("#!") && line.contains("sh"));
        (is_run_by_shell || has_shell_header).then_some(())?;
        let branches = |line: &str| {
            ["if ", "case ", "exit", "exec >"].iter().any(|it| line.trim().starts_with(it)) || line.contains("()")
        };
        context.is_in_view &= !text.lines().any(branches) && !text.contains('$');
        let lines = text.replace("\\\n", " ");
        for line in lines.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')) {
            self.follow_line(line, &mut context);
        }
        Some(())
    }
}

/// The repository path that `name` leads to from `folder`.
pub(crate) fn within(folder: &str, name: &str) -> String {
    paths::normalise(&format!("/{folder}/{name}")).trim_start_matches('/').into()
}
