//! The files that a code block names: in a tree, in a command, or in a comment on its first line.

use planrail_base::limits::MAX_DEPTH;

use super::sections::Stance;
use super::sentences::says_unchanged;
use crate::read::path_words::{action_of, clean_path, is_among};
use crate::read::tokens::tokens;
use crate::scope::Mentions;

/// Commands that add a dependency.
const INSTALLERS: [&str; 9] =
    ["npm install ", "npm i ", "pnpm add ", "yarn add ", "bun add ", "cargo add ", "uv add ", "poetry add ", "go get "];

pub(super) fn read(block: &str, stance: Stance, mentions: &mut Mentions) {
    if stance <= Stance::Background {
        return;
    }
    let lines = || block.lines().skip(1).filter(|line| !line.trim_start().starts_with("```"));
    lines().for_each(|line| read_command(line, mentions));
    if stance >= Stance::Layout || block.contains("└─") {
        read_tree(lines(), stance, mentions);
    }
    let comment =
        lines().next().and_then(|line| ["//", "#", "--"].iter().find_map(|mark| line.trim().strip_prefix(mark)));
    if let Some(path) = comment.filter(|_| stance >= Stance::Work).and_then(opening_path) {
        mentions.in_passing.insert(clean_path(path));
    }
}

/// `git add` names what a task wrote, and an installer writes its manifest.
pub(super) fn read_command(line: &str, mentions: &mut Mentions) {
    for command in line.split(['&', ';']).map(str::trim) {
        let staged = ["git add ", "git rm ", "git mv "].iter().find_map(|opening| command.strip_prefix(opening));
        let operands = staged.unwrap_or_default().split_whitespace().take_while(|word| *word != "#");
        let paths = operands.filter(|word| !word.starts_with('-') && word.contains(['/', '.']) && word.len() > 2);
        mentions.in_passing.extend(paths.map(|path| clean_path(path.trim_matches(['"', '\'']))));
        mentions.adds_dependency |= INSTALLERS.iter().any(|opening| command.starts_with(opening));
    }
}

fn opening_path(text: &str) -> Option<&str> {
    let text = text.trim().trim_start_matches("File:");
    tokens(text).first().filter(|token| token.is_path()).map(|token| token.text)
}

/// A tree often shows the files around the work too. If it marks some as new or changed, only those count.
fn read_tree<'a>(lines: impl Iterator<Item = &'a str>, stance: Stance, mentions: &mut Mentions) {
    // The folders above the current line: the column of each, its path, and whether it is marked as new.
    let mut folders: Vec<(usize, String, bool)> = Vec::new();
    let (mut marked, mut unmarked) = (Vec::new(), Vec::new());
    for line in lines {
        let is_drawing = |c: char| c.is_whitespace() || "│├└─|`+-".contains(c);
        let column = line.chars().take_while(|c| is_drawing(*c)).count();
        let entry = line.trim_start_matches(is_drawing);
        let (name, remark) = entry.split_once(' ').unwrap_or((entry, ""));
        if name.is_empty() || name.starts_with('#') {
            continue;
        }
        while folders.pop_if(|(above, ..)| *above >= column).is_some() {}
        let (folder, is_in_new_folder) = folders.last().map_or(("", false), |(_, path, is_new)| (path, *is_new));
        let (path, remark) = (format!("{folder}{name}"), remark.to_lowercase());
        let mut said = remark.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        let is_marked =
            is_in_new_folder || said.clone().take(2).any(|word| action_of(word).is_some() || word == "updated");
        if name.ends_with('/') && folders.len() < MAX_DEPTH && path.len() < 512 {
            folders.push((column, path, is_in_new_folder || said.any(|word| word == "new")));
        } else if opening_path(name).is_none() || says_unchanged(&remark) {
            continue;
        } else if is_marked {
            marked.push(clean_path(&path));
        } else if !said.next().is_some_and(|word| is_among("existing exists", word)) {
            unmarked.push(clean_path(&path));
        }
    }
    let takes_all = marked.is_empty() && stance >= Stance::Layout;
    mentions.in_passing.extend(if takes_all { unmarked } else { marked });
}
