//! The cache of hashes saves reading a file again, and never changes an answer.

use planrail_base::host::{FileStat, Host};
use planrail_base::ids::Fingerprint;
use planrail_changes::Tree;
use planrail_native::NativeHost;
use planrail_tests::Scratch;

use super::tree::sh;
use crate::faulty::{Fault, Faulty};

/// A time long past, and not on a coarse clock's tick.
const LONG_AGO: i64 = 1_000_000_000_000_001;

/// `data/big` is large, has DOS line ends, and was written long enough ago to be cached.
fn project(set_up: &str) -> Scratch {
    let scratch = Scratch::repository();
    scratch.write("data/big", "line\r\n".repeat(200_000));
    sh(&scratch, &format!("mkdir -p .planrail .git/info\n{set_up}\nsleep 0.1"));
    scratch
}

fn fingerprint(host: &dyn Host, scratch: &Scratch) -> Fingerprint {
    let tree = Tree::new(host, &scratch.root, Vec::new()).with_hash_cache(scratch.root.child(".planrail/hashes"));
    tree.snapshot().unwrap().fingerprint
}

fn uncached(scratch: &Scratch) -> Fingerprint {
    Tree::new(&NativeHost, &scratch.root, Vec::new()).snapshot().unwrap().fingerprint
}

fn times_hashed(host: &Faulty) -> usize {
    host.git_calls_with(&["hash-object", "data/big"])
}

fn on_disk(disk: fn(&mut FileStat)) -> Faulty<'static> {
    let mut host = Faulty::new(&NativeHost);
    host.disk = disk;
    host
}

const EDIT_IN_PLACE: &str = "printf X | dd of=data/big conv=notrunc";

#[test]
fn a_large_file_is_read_once_whatever_else_changes() {
    let (scratch, host) = (project(""), Faulty::new(&NativeHost));
    for script in ["", "echo x > data/small", "git config user.name Other", "git add data/small; git commit -qm More"] {
        sh(&scratch, script);
        assert_eq!(fingerprint(&host, &scratch), uncached(&scratch), "{script}");
    }
    assert_eq!(times_hashed(&host), 1);
}

#[test]
fn outside_git_too() {
    let (scratch, host) = (project("rm -r .git"), Faulty::new(&NativeHost));
    fingerprint(&host, &scratch);
    assert!(host.bytes_moved.take() > 1_000_000);
    assert_eq!(fingerprint(&host, &scratch), uncached(&scratch));
    assert!(host.bytes_moved.take() < 1_000);
    sh(&scratch, "git init -q");
    assert_eq!(fingerprint(&host, &scratch), uncached(&scratch));
}

#[test]
fn whatever_changes_the_hash_is_seen() {
    let restored_time = format!("touch -r data/big .planrail/time; {EDIT_IN_PLACE}; touch -r .planrail/time data/big");
    let cases = [
        ("", restored_time.as_str()),
        ("", "tr l L < data/big > new; touch -r data/big new; mv new data/big"),
        ("", "git config core.autocrlf true"),
        ("git config include.path more", "git config -f .git/more core.autocrlf input"),
        ("echo .gitattributes > .git/info/exclude", "echo 'big text' > .gitattributes"),
        ("echo .gitattributes > .git/info/exclude", "echo 'big text' > data/.gitattributes"),
        ("", "echo 'big text' > .git/info/attributes"),
        ("git config core.attributesFile .planrail/attributes", "echo 'big text' > .planrail/attributes"),
        ("echo 'big filter=own' > .git/info/attributes", "git config filter.own.clean 'tr l L'"),
    ];
    for (set_up, change) in cases {
        let (scratch, host) = (project(set_up), Faulty::new(&NativeHost));
        let before = [fingerprint(&host, &scratch), fingerprint(&host, &scratch)];
        assert_eq!(times_hashed(&host), 1, "{set_up}");
        sh(&scratch, change);
        let after = fingerprint(&host, &scratch);
        assert!(!before.contains(&after), "{change}");
        assert_eq!(after, uncached(&scratch), "{change}");
    }
}

#[test]
fn a_twin_with_the_same_size_and_times_is_told_apart() {
    let scratch = project("mkdir .planrail/twin; tr l L < data/big > .planrail/twin/big");
    let host = on_disk(|stat| {
        if stat.size > 1_000_000 {
            (stat.modified, stat.changed) = (LONG_AGO, LONG_AGO);
        }
    });
    assert_eq!(fingerprint(&host, &scratch), fingerprint(&host, &scratch));
    assert_eq!(times_hashed(&host), 1);
    sh(&scratch, "mv data .planrail/old; mv .planrail/twin data");
    assert_eq!(fingerprint(&host, &scratch), uncached(&scratch));
}

#[test]
fn an_edit_that_the_disk_does_not_show_is_seen() {
    // On the first disk all happens within one tick, on a clock that is far behind the host's.
    let disks: [fn(&mut FileStat); 3] = [
        |stat| (stat.modified, stat.changed) = (LONG_AGO, LONG_AGO),
        |stat| {
            let time = if stat.size > 1_000_000 { LONG_AGO } else { stat.changed } / 2_000_000 * 2_000_000;
            (stat.modified, stat.changed) = (time, time);
        },
        |stat| {
            stat.inode = None;
            if stat.size > 1_000_000 {
                (stat.modified, stat.changed) = (LONG_AGO, LONG_AGO);
            }
        },
    ];
    for (number, disk) in disks.into_iter().enumerate() {
        let (scratch, host) = (project(""), on_disk(disk));
        fingerprint(&host, &scratch);
        sh(&scratch, EDIT_IN_PLACE);
        assert_eq!(fingerprint(&host, &scratch), uncached(&scratch), "disk {number}");
    }
}

#[test]
fn a_cache_that_is_damaged_or_cannot_be_written_only_costs_time() {
    let scratch = project("");
    let (wanted, hash) = (uncached(&scratch), scratch.git(&["hash-object", "data/big"]));
    let wrong_hash = format!("sed -i.old s/{hash}/{}/ $file; grep -q {hash} $file.old; rm $file.old", "0".repeat(40));
    for damage in [wrong_hash.as_str(), ": > $file", "printf '\\377' >> $file", "rm $file", "rm $file; mkdir $file"] {
        fingerprint(&NativeHost, &scratch);
        sh(&scratch, &format!("file=$(ls -d .planrail/hashes/* | grep -v clock); {damage}"));
        assert_eq!(fingerprint(&NativeHost, &scratch), wanted, "{damage}");
    }
    for write in 0..3 {
        sh(&scratch, "rm -rf .planrail/hashes");
        let mut host = Faulty::new(&NativeHost);
        host.fault = Some((write, Fault::Crash));
        assert_eq!(fingerprint(&host, &scratch), wanted);
        assert!(host.has_failed());
        assert_eq!(fingerprint(&NativeHost, &scratch), wanted);
    }
}

#[test]
fn small_files_and_secrets_are_not_kept() {
    for set_up in ["echo small > data/big", "mv data/big data/.env"] {
        let (scratch, host) = (project(set_up), Faulty::new(&NativeHost));
        fingerprint(&host, &scratch);
        assert_eq!(host.writes.get(), 0, "{set_up}");
    }
}
