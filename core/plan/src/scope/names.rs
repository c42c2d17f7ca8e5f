//! The files that a plan names by their class or module.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::limits::MAX_GLOBS;
use planrail_base::paths;

use super::Mentions;
use super::places::{Places, literal};
use crate::repository::Repository;

/// The endings of files that are named after what they define.
const CODE: &str =
    "js jsx mjs cjs ts tsx vue svelte astro py rb go rs java kt scala swift dart cs php c h cc cpp hpp ex lua gd";
/// A name that more files than this share says nothing.
const MAX_NAMESAKES: usize = 32;

pub(super) fn paths_named(mentions: &Mentions, repository: &Repository, places: &Places) -> Vec<String> {
    let mut by_stem: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    let mut names_files_after_classes = false;
    for path in repository.paths().filter(|_| !mentions.names.is_empty()) {
        let Some(stem) = code_stem(path) else { continue };
        names_files_after_classes |= stem.starts_with(char::is_uppercase);
        by_stem.entry(spelling(stem)).or_default().push(path);
    }
    by_stem.retain(|_, files| files.len() <= MAX_NAMESAKES);
    let planned_stems: BTreeSet<String> =
        mentions.listed.union(&mentions.in_passing).filter_map(|path| code_stem(path)).map(spelling).collect();
    let mut found = Vec::new();
    for name in mentions.names.iter().take(MAX_GLOBS).filter(|name| !planned_stems.contains(&spelling(name))) {
        let files = candidates(name, repository, &by_stem);
        if files.is_empty() && names_files_after_classes && mentions.new_classes.contains(name) {
            found.push(format!("**/{name}.*"));
        }
        // `internal/export` may be a folder, a new folder or a new script.
        let is_in_known_folder = name
            .rsplit_once('/')
            .is_some_and(|(folder, last)| repository.is_folder(folder) && !last.contains(['.', ':']));
        if files.is_empty() && is_in_known_folder {
            found.push(name.clone());
        }
        found.extend(places.likeliest(files).into_iter().map(literal));
    }
    found
}

fn candidates<'a>(name: &'a str, repository: &'a Repository, by_stem: &BTreeMap<String, Vec<&'a str>>) -> Vec<&'a str> {
    // `Justfile`, `.prettierrc` and `bin/deploy` are files, though their names do not show it.
    let is_plain_word = name.chars().all(|c| c.is_ascii_lowercase());
    let same_name = repository.namesakes(name).iter().take(MAX_NAMESAKES).map(String::as_str);
    let files: Vec<&str> = same_name.filter(|path| path.ends_with(name) && !repository.is_folder(path)).collect();
    if is_plain_word {
        return Vec::new();
    } else if !files.is_empty() {
        return files;
    }
    let with_stem = |stem: &str| by_stem.get(&spelling(stem)).into_iter().flatten().copied();
    let parts: Vec<&str> = name.split(['.', ':', '/']).filter(|part| !part.is_empty()).collect();
    match parts.as_slice() {
        // A class, perhaps with a member. One word is a file only if it is spelt the same.
        [class, ..] if class.starts_with(char::is_uppercase) => {
            let has_several_words = class.chars().skip(1).any(char::is_uppercase) && class.contains(char::is_lowercase);
            with_stem(class).filter(|path| has_several_words || code_stem(path) == Some(class)).collect()
        }
        [module] => with_stem(module).filter(|path| code_stem(path) == Some(module)).collect(),
        // `shop.cart.totals` is `shop/cart/totals.py`, or something in `shop/cart.py`.
        _ => {
            let in_folder = |pair: &[&'a str]| -> Vec<&'a str> {
                let [folder, module] = pair else { return Vec::new() };
                with_stem(module).filter(|path| paths::parent(path).map(paths::file_name) == Some(folder)).collect()
            };
            parts.windows(2).rev().map(in_folder).find(|files| !files.is_empty()).unwrap_or_default()
        }
    }
}

fn code_stem(path: &str) -> Option<&str> {
    let (stem, ending) = paths::file_name(path).rsplit_once('.')?;
    CODE.split(' ').any(|code| code == ending).then_some(stem)
}

/// `CartStore`, `cart_store` and `cart.store` are spelt alike.
fn spelling(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
