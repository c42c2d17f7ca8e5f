//! The `.planrail` folder on a real disk.

use planrail_tests::Scratch;

#[test]
fn preparing_shows_nothing_to_git_and_keeps_the_users_edits() {
    let scratch = Scratch::repository();
    scratch.workspace().prepare().unwrap();
    for local in ["runs/a/head", "drafts/plan.md", "local/current", "rules.md.1.tmp", "project.lock/1"] {
        scratch.write(&format!(".planrail/{local}"), "x");
    }
    assert_eq!(scratch.git(&["status", "--porcelain"]), "");
    scratch.write(".planrail/.gitignore", "*\n");
    scratch.workspace().prepare().unwrap();
    assert_eq!(scratch.read(".planrail/.gitignore"), "*\n");
}

#[test]
fn a_config_is_read_whatever_its_line_ends() {
    let scratch = Scratch::folder();
    for end in ["\n", "\r\n", "\r"] {
        scratch.write(".planrail/config.yml", ["# Ours", "require_plan: true", ""].join(end));
        assert!(scratch.workspace().config().unwrap().require_plan, "{end:?}");
    }
}
