//! Commands that run whether or not an earlier one, which was to prepare for them, succeeded.

use planrail_guard::Loss;

use crate::repository::{ROOT, Repository};
use crate::{approved, assert_labels, bash};

fn check(expected: &str, commands: &[&str]) {
    let cases: Vec<_> = commands.iter().map(|command| (expected, bash(command))).collect();
    assert_labels(&approved(ROOT), &Repository::new().view(), &cases);
}

#[test]
fn what_a_failure_would_leave_unset_is_taken_both_ways() {
    check(
        "ask",
        &[
            "pytest && cd src; rm -rf migrations",
            "pytest && pushd src; rm -rf migrations",
            "cd src; pytest && cd lib && pytest && cd ..; rm -f ../db/001_init.sql",
            "f=.env; pytest && f=src/a; echo > $f",
            "f=src/a; pytest && f=.env && pytest && f=src/b; echo > $f",
            "f=.env; pytest && f=src/a && false || echo > $f",
            "list=(src/a .env); pytest && list=(src/a src/b); list[0]=src/c; touch \"${list[@]:1}\"",
            "set -- .env; pytest && set -- src/a; touch $1",
            "pytest && out=/tmp/out; rm -f $out/home/dev/code/demo/.env",
            "a=src/; b=.env; pytest && a=tests/; pytest && b=x; touch $a$b",
            "pytest && rm src/pkg.json src/db; touch src/db/new.sql",
            "./prepare; cd /tmp/prepared; rm -rf migrations",
            "git rm -q src/db; touch src/db/new.sql",
            "mv src/db tests/missing/db; touch src/db/new.sql",
        ],
    );
}

#[test]
fn everyday_chains_stay_read_and_quiet() {
    check(
        "pass",
        &[
            "cd src && touch a.js; rm -rf migrations",
            "pytest && cd src && rm -rf migrations",
            "pytest && cd src && touch a.js; cd ..; touch tests/b.js",
            "pytest && cd /tmp; echo done > log.txt",
            "pytest && out=/tmp/out; echo done > $out.log",
            "rm -rf /tmp/try && mkdir /tmp/try && cd /tmp/try; echo A=1 > .env; rm -rf migrations",
            "try=$(mktemp -d) && cd $try && git init -q; git config user.name A",
            "mkdir -p src/new && cd src/new; touch migrations",
            "for n in $(seq 40); do sort src/app.js > src/$n.tmp && mv src/$n.tmp src/$n.js; done",
        ],
    );
    check("opaque", &["set -e; ./prepare; cd /tmp/prepared; rm -rf migrations"]);
}

#[test]
fn too_many_ways_to_fail_are_left_to_the_check_afterwards() {
    let lines: String = (0..8).map(|n| format!("v{n}=a; pytest && v{n}=b; ")).collect();
    check("opaque", &[&format!("{lines} touch src/$v0")]);
    check("pass", &[&format!("{lines} echo $v0")]);
}

#[test]
fn a_file_that_only_a_failure_would_remove_counts_as_a_loss() {
    let call = bash("pytest && cd /tmp; rm -f README.md");
    let effects = planrail_guard::effects(&call, &approved(ROOT), &Repository::new().view()).effects;
    assert!(effects.iter().flat_map(|effect| effect.losses()).any(|loss| loss == ("README.md", Loss::Discarded)));
}
