//! Finding `sh` on Windows. Git for Windows brings one, but by default puts only `git` on the PATH.

use std::path::PathBuf;

/// `installs` are the folders in which programs are installed, for a Git that is not on the PATH either.
pub fn find(path: &[PathBuf], installs: &[PathBuf]) -> Option<PathBuf> {
    let on_path = path.iter().map(|folder| folder.join("sh.exe"));
    // git.exe lies in `cmd` or in `mingw64/bin`.
    let beside_git = path.iter().filter(|folder| folder.join("git.exe").is_file());
    let gits = beside_git.flat_map(|folder| folder.ancestors().skip(1).take(2)).map(PathBuf::from);
    // Unlike the one in `usr/bin`, this one puts the Unix tools on the PATH.
    let of_git = gits.chain(installs.iter().map(|folder| folder.join("Git"))).map(|git| git.join("bin").join("sh.exe"));
    on_path.chain(of_git).find(|shell| shell.is_file())
}
