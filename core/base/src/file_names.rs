//! Telling a file's name from a folder's, or from any other word, by its look alone.

use crate::paths::file_name;

/// Enough to tell `main.rs` from `user.name`.
const EXTENSIONS: &str = "astro bat c cc cfg cjs conf cpp cs csproj css csv dart erb ex exs gd go gradle graphql h hpp \
    html ini java js json jsonc jsx kt kts less lock lua md mdx mjs mod php plist prisma properties proto ps1 py pyi rb \
    rs rst scala scss sh sql svelte swift tf toml ts tsv tsx txt vue xml yaml yml zig";

const STANDARD_NAMES: &str = ".env .gitignore Brewfile Caddyfile Containerfile Dockerfile Earthfile Fastfile Gemfile \
    GNUmakefile Jenkinsfile Justfile justfile LICENSE Makefile Pipfile Podfile Procfile Rakefile Snakefile Tiltfile \
    Vagrantfile";

fn extension(path: &str) -> Option<&str> {
    file_name(path).rsplit_once('.').map(|(_, extension)| extension)
}

fn is_listed(list: &str, word: &str) -> bool {
    // Most words are in no list, and a search says so much sooner than a split.
    list.contains(word) && list.split(' ').any(|listed| listed == word)
}

/// Whether it ends in what could be an extension. `v1.2` does not, and `config.Config` is a type in a package.
pub fn has_extension(path: &str) -> bool {
    extension(path).is_some_and(|end| {
        let is_type = end.len() > 3 && end.starts_with(char::is_uppercase);
        !is_type && end.starts_with(|c: char| c.is_ascii_alphabetic()) && end.chars().all(|c| c.is_ascii_alphanumeric())
    })
}

/// Whether it is a name with a common extension after it. An extension alone, such as `.rs`, is not.
pub fn has_known_extension(path: &str) -> bool {
    extension(path).is_some_and(|end| is_listed(EXTENSIONS, end) && path.len() > end.len() + 1)
}

/// Whether it is a file that tools know by its whole name, such as `Makefile`.
pub fn has_standard_name(path: &str) -> bool {
    is_listed(STANDARD_NAMES, file_name(path)) || file_name(path).starts_with(".env.")
}

/// Whether a word looks like `Next.js`, which is more often a product than a file.
pub fn is_product_name(word: &str) -> bool {
    word.ends_with(".js") && word.starts_with(char::is_uppercase)
}

/// Whether text that is known to be a path names one file, and not a folder or a pattern.
pub fn is_one_file(path: &str) -> bool {
    !path.contains(['*', '?', '{']) && (extension(path).is_some() || has_standard_name(path))
}
