//! Commands that change the shell itself.

use planrail_base::paths;

use super::Handlers;
use crate::files::Last;
use crate::shell::arguments::Arguments;
use crate::shell::state::{ARGUMENTS, declares_locals};
use crate::shell::{Jump, Ran, Shell, Status, is_known, unknown};

pub(super) const HANDLERS: Handlers = &[
    ("cd pushd popd", change_folder),
    ("true :", |_, _, _| done()),
    ("false", |_, _, _| Some(Ran::silent(Status::Failure))),
    ("export local declare typeset readonly", declare),
    ("set", set),
    ("shopt", shopt),
    ("unset", unset),
    ("shift", shift),
    ("read", read),
    ("mapfile readarray", read_lines),
    ("let", arithmetic),
    ("exit return break continue", jump),
    ("eval", eval),
    ("trap", trap),
    ("source .", source),
];

fn done() -> Option<Ran> {
    Some(Ran::silent(Status::Success))
}

fn change_folder(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "");
    let wanted = match (name, arguments.operands.first()) {
        ("popd", _) => shell.state.pushed_folders.pop().unwrap_or_else(unknown),
        ("pushd", None) => unknown(),
        (_, None) => shell.values("HOME").concat(),
        (_, Some(&"-")) => shell.values("OLDPWD").concat(),
        (_, Some(folder)) => (*folder).to_owned(),
    };
    // `..` undoes the way that was taken, links included.
    let is_followable = is_known(&wanted) && (is_known(&shell.state.cwd) || paths::is_absolute(&wanted));
    let logical = if is_followable { paths::join(&shell.state.cwd, &wanted) } else { unknown() };
    let is_logical = !arguments.has("-P") && !shell.simulation.files.on_windows();
    let folder = if is_logical { logical } else { shell.locate(&wanted, Last::Follow).unwrap_or_else(unknown) };
    let exists = shell.is_folder(&folder);
    if !exists && is_known(&folder) && !shell.simulation.is_blurred {
        return Some(Ran::silent(Status::Failure));
    }
    // An earlier command may or may not have made the folder.
    let may_fail = !exists && is_known(&folder) && !shell.state.errexit && !shell.simulation.files.has_no_disk();
    if may_fail && shell.fails_here() {
        return Some(Ran::silent(Status::Failure));
    }
    let risk = may_fail.then(|| shell.risk()).flatten();
    let earlier = std::mem::replace(&mut shell.state.cwd, folder);
    shell.state.pushed_folders.extend((name == "pushd").then(|| earlier.clone()));
    shell.state.set("OLDPWD", earlier);
    shell.settle(risk);
    Some(Ran::silent(if exists { Status::Success } else { Status::Likely }))
}

/// The assignments among its words were made as they were expanded.
fn declare(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "");
    if arguments.has("-n") && name != "export" {
        shell.simulation.opaque("a variable is made to stand for another");
    }
    for word in &arguments.operands {
        let (variable, value) = word.split_once('=').map_or((*word, None), |(name, value)| (name, Some(value)));
        if declares_locals(name, words) && shell.state.make_local(variable) {
            shell.state.set_list(variable, Vec::new());
        }
        // References, maps and numbers do not hold the text that they were given.
        let value = if arguments.has("-n -A -i -l -u") { Some(unknown()) } else { value.map(String::from) };
        value.into_iter().for_each(|value| shell.state.set(variable, value));
        if name == "export" || arguments.has("-x") {
            shell.state.exported.insert(variable.into());
        }
    }
    done()
}

fn set(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let (options, rest) = Arguments::leading(words, "-o");
    shell.state.noglob |= options.has("-f") || options.values("-o").contains(&"noglob");
    shell.state.errexit |= options.has("-e") || options.values("-o").contains(&"errexit");
    match rest.first() {
        Some(first) if first.starts_with('+') => {
            shell.state.noglob &= !first.contains('f');
            shell.state.errexit &= !first.contains(['e', 'o']);
        }
        None if options.separator.is_none() => {}
        _ => shell.state.set_list(ARGUMENTS, rest.to_vec()),
    }
    done()
}

fn shopt(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "");
    for option in arguments.operands.iter().filter(|_| arguments.has("-s -u")) {
        match *option {
            "globstar" => shell.state.globstar = arguments.has("-s"),
            "dotglob" => shell.state.dotglob = arguments.has("-s"),
            "nullglob" => shell.state.nullglob = arguments.has("-s"),
            _ => {}
        }
    }
    done()
}

fn unset(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "");
    for word in &arguments.operands {
        match word.split_once('[') {
            _ if arguments.has("-f") => drop(shell.functions.remove(*word)),
            // It leaves a gap in the array's numbering.
            Some((array, _)) => shell.state.set(array, unknown()),
            None => shell.state.set_list(word, Vec::new()),
        }
    }
    done()
}

fn shift(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let arguments = shell.values(ARGUMENTS);
    shell.spend(arguments.len() * 8)?;
    let count = words.first().map_or(Some(1), |count| count.parse().ok());
    let rest = count.filter(|_| arguments.iter().all(|word| is_known(word))).map(|count| arguments.get(count..));
    shell.state.set_list(ARGUMENTS, rest.map_or(vec![unknown()], |rest| rest.unwrap_or_default().to_vec()));
    Some(Ran::silent(rest.map(|rest| rest.is_some()).into()))
}

fn read(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "-a -d -i -n -N -p -t -u");
    let end = arguments.value("-d").map_or('\n', |text| text.chars().next().unwrap_or('\0'));
    let record = shell.input.rest().split_inclusive(end).next().unwrap_or_default().to_owned();
    shell.input.position += record.len();
    shell.spend(record.len())?;
    let has_escapes = record.contains('\\') && !arguments.has("-r");
    let is_read = is_known(&record) && !has_escapes && !arguments.has("-n -N -u");
    let separators = shell.separators();
    let is_blank = |c: char| c.is_ascii_whitespace() && separators.contains(c);
    let mut rest = record.trim_end_matches(end).trim_matches(is_blank);
    if let Some(array) = arguments.value("-a") {
        let mut items = Vec::new();
        while !rest.is_empty() {
            let (item, after) = rest.split_once(|c| separators.contains(c)).unwrap_or((rest, ""));
            items.push(item.to_owned());
            rest = after.trim_start_matches(is_blank);
        }
        shell.state.set_list(array, if is_read { items } else { vec![unknown()] });
    }
    let names = if arguments.operands.is_empty() { vec!["REPLY"] } else { arguments.operands.clone() };
    for (index, name) in names.iter().enumerate() {
        let split = rest.split_once(|c| separators.contains(c)).filter(|_| index + 1 < names.len());
        let (value, after) = split.unwrap_or((rest, ""));
        shell.state.set(name, if is_read { value.into() } else { unknown() });
        rest = after.trim_start_matches(is_blank);
    }
    Some(Ran::silent(is_read.then(|| record.ends_with(end)).into()))
}

fn read_lines(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "-d -n -O -s -u -C -c");
    let is_plain = arguments.has("-t") && arguments.has_only("-t");
    let lines = if is_plain { shell.take_input().lines().map(String::from).collect() } else { vec![unknown()] };
    shell.state.set_list(arguments.operands.first().unwrap_or(&"MAPFILE"), lines);
    done()
}

fn arithmetic(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    words.iter().for_each(|expression| drop(shell.arithmetic(expression)));
    Some(Ran::silent(Status::Unknown))
}

fn jump(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let number = words.first().and_then(|word| word.parse::<usize>().ok());
    let (jump, status) = match name {
        "break" => (Jump::Break(number.unwrap_or(1)), Status::Success),
        "continue" => (Jump::Continue(number.unwrap_or(1)), Status::Success),
        _ => (if name == "exit" { Jump::Exit } else { Jump::Return }, number.map(|code| code == 0).into()),
    };
    shell.jump = Some(jump);
    Some(Ran::silent(status))
}

fn source(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let script = words.first()?;
    // These only put a Python environment or Rust on the PATH.
    if ["/bin/activate", "/Scripts/activate", "/.cargo/env"].iter().any(|ending| script.ends_with(ending)) {
        return None;
    }
    shell.opaque(&format!("it runs the script `{script}`"))
}

fn eval(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    Some(shell.script(&words.join(" ")))
}

fn trap(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    if let [action, _, ..] = Arguments::leading(words, "").1
        && action != "-"
    {
        shell.traps.push(action.clone());
    }
    done()
}
