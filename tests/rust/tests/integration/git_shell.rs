//! The native host's search for `sh` on Windows, in folders that are laid out as Git for Windows lays them out.

#[path = "../../../../bindings-py/src/system/git_shell.rs"]
mod search;

use std::fs;
use std::path::PathBuf;

use planrail_tests::Scratch;

#[test]
fn the_shell_is_on_the_path_or_beside_git_or_where_git_is_installed() {
    let scratch = Scratch::folder();
    let place = |path: &str| PathBuf::from(scratch.path(path).as_str());
    for file in ["tools/sh.exe", "own/cmd/git.exe", "own/mingw64/bin/git.exe", "own/bin/sh.exe", "all/Git/bin/sh.exe"] {
        fs::create_dir_all(place(file).parent().unwrap()).unwrap();
        fs::write(place(file), "").unwrap();
    }
    let installs = [place("none"), place("all")];
    assert_eq!(search::find(&[place("own/cmd"), place("tools")], &installs), Some(place("tools/sh.exe")));
    assert_eq!(search::find(&[place("own/cmd")], &installs), Some(place("own/bin/sh.exe")));
    assert_eq!(search::find(&[place("own/mingw64/bin")], &installs), Some(place("own/bin/sh.exe")));
    assert_eq!(search::find(&[place("none")], &installs), Some(place("all/Git/bin/sh.exe")));
    assert_eq!(search::find(&[place("none")], &[]), None);
}
