//! The log under crashes, damage and rival writers.

use std::cell::Cell;

use planrail_base::actor::{Actor, Stamp};
use planrail_base::error::{ErrorCode, ErrorKind, Result};
use planrail_base::host::{Host, MemoryHost, WriteMode};
use planrail_base::paths::HostPath;
use planrail_base::{VERSION, text};
use planrail_engine::store::{Damage, Log, LogError, Projection, VerifyDepth};
use planrail_native::NativeHost;
use planrail_tests::Scratch;
use serde::{Deserialize, Serialize};

use crate::faulty::{Fault, Faulty};

const FOLDER: &str = "/project/run";
const EVENTS: &str = "/project/run/events.jsonl";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub count: u64,
    pub sum: u64,
}

impl Projection for Tally {
    type Event = u64;
    type Summary = u64;

    fn evolve(state: Option<Self>, event: &u64, _: &Stamp) -> Option<Self> {
        let Self { count, sum } = state.unwrap_or_default();
        Some(Self { count: count + 1, sum: sum + event })
    }

    fn summary(&self) -> u64 {
        self.sum
    }

    fn views(&self) -> Vec<(String, String)> {
        vec![("sum.md".into(), self.sum.to_string())]
    }
}

fn log(host: &dyn Host) -> Log<'_, Tally> {
    Log::new(host, HostPath::new(FOLDER))
}

fn add(log: &Log<Tally>, events: &[u64]) -> Result<Tally> {
    log.update(VerifyDepth::Snapshot, &Actor::default(), &mut |_| Ok(events.to_vec()))
}

fn events(host: &dyn Host) -> Vec<u64> {
    log(host).records().unwrap().into_iter().map(|record| record.event).collect()
}

/// Events 1 to 5, of which 3 and 4 are one batch.
fn five_events() -> MemoryHost {
    let host = MemoryHost::new();
    for batch in [&[1][..], &[2], &[3, 4], &[5]] {
        add(&log(&host), batch).unwrap();
    }
    host
}

fn rewrite(host: &MemoryHost, path: &str, edit: impl FnOnce(String) -> String) {
    host.put(path, edit(read(host, path)).as_bytes()).unwrap();
}

fn read(host: &dyn Host, path: &str) -> String {
    host.read_text(&HostPath::new(path)).unwrap()
}

fn without_line(text: &str, number: usize, replacement: &str) -> String {
    let lines = text.split_inclusive('\n').enumerate();
    lines.map(|(index, line)| if index + 1 == number { replacement } else { line }).collect()
}

/// Changes a line and gives it the hash that goes with the change.
fn resealed(line: &str, from: &str, to: &str) -> String {
    let body = line.rsplit_once(",\"hash\":").unwrap().0.replace(from, to);
    format!("{body},\"hash\":\"{}\"}}\n", text::sha256(&body))
}

#[track_caller]
fn assert_sound(host: &dyn Host, expected: &[u64]) {
    assert_eq!(events(host), expected);
    let tally =
        Some(Tally { count: expected.len() as u64, sum: expected.iter().sum() }).filter(|tally| tally.count > 0);
    for loaded in [log(host).load().unwrap(), log(host).verify().unwrap().map(|verified| verified.loaded)] {
        assert_eq!(loaded.map(|loaded| (loaded.state, loaded.damage)).unwrap_or_default(), (tally.clone(), None));
    }
    assert!(log(host).summary().is_none_or(|sum| sum == expected.iter().sum::<u64>()));
}

#[test]
fn a_refusal_or_an_empty_batch_leaves_the_disk_as_it_was() {
    for host in [MemoryHost::new(), five_events()] {
        let (before, had_folder) = (host.files(), host.stat(&HostPath::new(FOLDER)).unwrap().is_some());
        let refuse = &mut |_: Option<&Tally>| Err(LogError::Empty(HostPath::new(FOLDER)).into());
        log(&host).update(VerifyDepth::WholeChain, &Actor::default(), refuse).unwrap_err();
        assert_eq!(add(&log(&host), &[]).is_ok(), had_folder);
        assert_eq!((host.files(), host.stat(&HostPath::new(FOLDER)).unwrap().is_some()), (before, had_folder));
    }
}

#[test]
fn a_failure_at_any_write_leaves_the_old_state_or_the_new() {
    let torn = || {
        let host = five_events();
        host.write(&HostPath::new(EVENTS), b"{\"format\":1,\"num", WriteMode::Append).unwrap();
        host
    };
    for make in [&MemoryHost::new as &dyn Fn() -> MemoryHost, &five_events, &torn] {
        for fault in [Fault::Once, Fault::Crash] {
            for at in 0.. {
                let disk = make();
                let old = events(&disk);
                let mut host = Faulty::new(&disk);
                host.fault = Some((at, fault));
                let is_acknowledged = add(&log(&host), &[10, 20, 30]).is_ok();

                let mut found = events(&disk);
                let is_new = found == [&old[..], &[10, 20, 30]].concat();
                assert!(is_new || (found == old && !is_acknowledged), "{fault:?} at {at}: {found:?}");
                assert_sound(&disk, &found);

                let mut next = Faulty::as_process(&disk, 2);
                next.running.extend((fault == Fault::Once).then_some(1));
                let tally = add(&log(&next), &[40]).unwrap();
                found.push(40);
                assert_sound(&disk, &found);
                assert!(log(&disk).verify().unwrap().unwrap().stale.is_empty());
                assert_eq!(read(&disk, "/project/run/sum.md"), tally.sum.to_string());
                if !host.has_failed() {
                    assert!(is_acknowledged && at > 8);
                    break;
                }
            }
        }
    }
}

#[test]
fn a_batch_cut_at_any_byte_counts_for_nothing() {
    let whole = five_events();
    let start = read(&whole, EVENTS).len();
    add(&log(&whole), &[6, 7]).unwrap();
    let text = read(&whole, EVENTS);
    for end in start..text.len() {
        let host = five_events();
        host.put(EVENTS, &text.as_bytes()[..end]).unwrap();
        let kept: Vec<u64> = (1..=if end + 1 == text.len() { 7 } else { 5 }).collect();
        assert_sound(&host, &kept);
        add(&log(&host), &[8]).unwrap();
        assert_sound(&host, &[&kept[..], &[8]].concat());
    }
}

#[test]
fn a_reader_is_right_whenever_a_writer_cuts_in() {
    for look in 0..6 {
        for crash_at in 0..16 {
            let disk = five_events();
            let (reader, looks) = (Faulty::as_process(&disk, 2), Cell::new(0));
            let disk = &disk;
            *reader.meanwhile.borrow_mut() = Box::new(move || {
                if looks.replace(looks.get() + 1) == look {
                    let mut writer = Faulty::new(disk);
                    writer.fault = Some((crash_at, Fault::Crash));
                    let _ = add(&log(&writer), &[10, 20]);
                }
            });
            let loaded = log(&reader).load().unwrap().unwrap();
            assert_eq!((loaded.damage, reader.writes.get()), (None, 0));
            assert!([(5, 15), (7, 45)].contains(&(loaded.number, loaded.state.unwrap().sum)));
        }
    }
}

#[test]
fn a_bad_snapshot_or_head_is_rebuilt() {
    let edits: [fn(String) -> String; 5] = [
        |_| String::new(),
        |text| text[..text.len() / 2].into(),
        |text| text.replace("\"sum\":15", "\"sum\":99").replace("\"number\":5", "\"number\":9"),
        |text| resealed(&resealed(&text, "\"sum\":15", "\"sum\":99"), VERSION, "0.0.0-other"),
        |_| "[]".into(),
    ];
    for file in ["/project/run/state.json", "/project/run/head"] {
        for edit in edits {
            let host = five_events();
            rewrite(&host, file, edit);
            assert_sound(&host, &[1, 2, 3, 4, 5]);
            log(&host).rebuild().unwrap();
            assert!(log(&host).verify().unwrap().unwrap().stale.is_empty());
        }
    }
}

#[test]
fn the_summary_is_given_only_while_it_is_whole_and_of_the_log_as_it_stands() {
    const SUMMARY: &str = "/project/run/policy.json";
    let spoilers: [fn(&MemoryHost); 6] = [
        |host| rewrite(host, SUMMARY, |text| text.replace("\"state\":15", "\"state\":99")),
        |host| rewrite(host, SUMMARY, |text| resealed(&text, VERSION, "0.0.0-other")),
        |host| host.remove(&HostPath::new(SUMMARY)).unwrap(),
        |host| host.remove(&HostPath::new("/project/run/head")).unwrap(),
        |host| rewrite(host, EVENTS, |text| text.replace("\"event\":5", "\"event\":7")),
        |host| {
            let earlier = read(host, SUMMARY);
            add(&log(host), &[6]).unwrap();
            rewrite(host, SUMMARY, |_| earlier);
        },
    ];
    for (number, spoil) in spoilers.iter().enumerate() {
        let host = five_events();
        assert_eq!(log(&host).summary(), Some(15));
        spoil(&host);
        assert_eq!(log(&host).summary(), None, "{number}");
    }
}

#[test]
fn the_whole_chain_overrules_a_forged_snapshot() {
    let host = five_events();
    rewrite(&host, "/project/run/state.json", |text| resealed(&text, "\"sum\":15", "\"sum\":99"));
    assert_eq!(log(&host).verify().unwrap().unwrap().stale, ["state.json"]);
    assert_eq!(log(&host).update(VerifyDepth::WholeChain, &Actor::default(), &mut |_| Ok(vec![1])).unwrap().sum, 16);
}

#[test]
fn damage_blocks_writes_but_not_reads_until_it_is_repaired() {
    type Edit = fn(String) -> String;
    let cases: [(Edit, Damage, u64); 10] = [
        (|text| text.replace("\"event\":2", "\"event\":7"), Damage::Altered { number: 2 }, 1),
        (|text| text.replace("\"event\":4", "\"event\":7"), Damage::Altered { number: 4 }, 2),
        (|text| text.replace("\"event\":5", "\"event\":7"), Damage::Altered { number: 5 }, 4),
        (|text| without_line(&text, 2, ""), Damage::OutOfPlace { number: 2 }, 1),
        (|text| without_line(&text, 2, "\n"), Damage::OutOfPlace { number: 2 }, 1),
        (|text| without_line(&text, 1, "{}\n"), Damage::Altered { number: 1 }, 0),
        (|text| without_line(&text, 5, ""), Damage::Shortened { found: 4, expected: 5 }, 4),
        (|text| text[..text.len() - 9].into(), Damage::Altered { number: 5 }, 4),
        (|_| String::new(), Damage::Shortened { found: 0, expected: 5 }, 0),
        (
            |text| without_line(&text, 5, &resealed(text.lines().last().unwrap(), "\"event\":5", "\"event\":7")),
            Damage::Rewritten { number: 5 },
            4,
        ),
    ];
    for (edit, damage, kept) in cases {
        let host = five_events();
        rewrite(&host, EVENTS, edit);
        let (before, damaged_text) = (host.files(), read(&host, EVENTS));

        let loaded = log(&host).load().unwrap().unwrap();
        assert_eq!((loaded.damage.as_ref(), loaded.state.unwrap().sum), (Some(&damage), 15));
        let refusal = add(&log(&host), &[6]).unwrap_err();
        assert!(refusal.kind == ErrorKind::Refused && refusal.help.contains("planrail repair"), "{refusal:?}");
        let forecast = log(&host).repair(true).unwrap();
        assert_eq!((forecast.kept, forecast.lost, host.files()), (kept, 5 - kept, before));

        let copy = log(&host).repair(false).unwrap().copy.unwrap();
        assert_eq!(read(&host, &format!("{copy}/events.jsonl")), damaged_text);
        add(&log(&host), &[6]).unwrap();
        assert_sound(&host, &(1..=kept).chain([6]).collect::<Vec<_>>());
    }
}

#[test]
fn a_lost_log_is_noticed_while_either_the_head_or_the_snapshot_is_left() {
    for also in ["sum.md", "head", "state.json"] {
        let host = five_events();
        host.remove(&HostPath::new(EVENTS)).and_then(|()| host.remove(&HostPath::new(FOLDER).child(also))).unwrap();
        assert_eq!(log(&host).load().unwrap().unwrap().damage, Some(Damage::Missing));
    }
}

#[test]
fn an_interrupted_repair_can_be_run_again() {
    for at in 0.. {
        let disk = five_events();
        rewrite(&disk, EVENTS, |text| text.replace("\"event\":3", "\"event\":7"));
        let damaged_text = read(&disk, EVENTS);
        let mut host = Faulty::new(&disk);
        host.fault = Some((at, Fault::Crash));
        let _ = log(&host).repair(false);
        log(&Faulty::as_process(&disk, 2)).repair(false).unwrap();
        assert_sound(&disk, &[1, 2]);
        assert!(disk.files().iter().any(|(path, bytes)| path.ends_with(".jsonl") && *bytes == damaged_text.as_bytes()));
        if !host.has_failed() {
            break;
        }
    }
}

#[test]
fn a_newer_format_is_an_error_and_is_never_repaired_away() {
    for (from, to) in [("\"format\":1", "\"format\":2"), ("\"event\":5", "\"event\":{\"type\":\"new\"}")] {
        let host = five_events();
        rewrite(&host, EVENTS, |text| without_line(&text, 5, &resealed(text.lines().last().unwrap(), from, to)));
        ["head", "state.json"].iter().for_each(|name| host.remove(&HostPath::new(FOLDER).child(name)).unwrap());
        let before = host.files();
        assert_eq!(log(&host).load().unwrap_err().code, ErrorCode::NewerFormat);
        assert_eq!(log(&host).repair(false).unwrap_err().code, ErrorCode::NewerFormat);
        assert_eq!(host.files(), before);
    }
}

#[test]
fn reading_and_writing_cost_the_same_at_ten_thousand_events() {
    let bytes_moved = |length: usize| {
        let disk = MemoryHost::new();
        add(&log(&disk), &vec![1; length]).unwrap();
        let host = Faulty::new(&disk);
        log(&host).load().unwrap();
        add(&log(&host), &[1]).unwrap();
        host.bytes_moved.get()
    };
    assert!(bytes_moved(10_000) < bytes_moved(10) + 100);
}

#[test]
fn blobs_come_back_as_they_went_in_or_not_at_all() {
    let host = five_events();
    let hash = log(&host).put_blob(b"output").unwrap();
    assert_eq!(log(&host).blob(&hash).unwrap(), b"output");
    host.put(&log(&host).blob_path(&hash), b"other").unwrap();
    assert_eq!(log(&host).blob(&hash).unwrap_err().code, ErrorCode::StateDamaged);
    log(&host).put_blob(b"output").unwrap();
    assert_eq!(log(&host).blob(&hash).unwrap(), b"output");
}

#[test]
fn threads_of_one_process_lose_nothing() {
    let scratch = Scratch::folder();
    let open = || Log::<Tally>::new(&NativeHost, scratch.root.child("run"));
    std::thread::scope(|scope| {
        for _ in 0..12 {
            scope.spawn(|| {
                for _ in 0..20 {
                    add(&open(), &[1]).unwrap();
                    assert_eq!(open().load().unwrap().unwrap().damage, None);
                }
            });
        }
    });
    assert_eq!(open().verify().unwrap().unwrap().loaded.state, Some(Tally { count: 240, sum: 240 }));
}
