//! One holder at a time, whoever dies or stalls.

use std::cell::{Cell, RefCell};

use planrail_base::error::ErrorCode;
use planrail_base::host::{Host, MemoryHost};
use planrail_base::paths::HostPath;
use planrail_engine::store::Lock;

use crate::faulty::Faulty;

fn lock_folder() -> HostPath {
    HostPath::new("/project/a.lock")
}

fn process<'h>(disk: &'h MemoryHost, pid: u32, running: &[u32]) -> Faulty<'h> {
    let mut host = Faulty::as_process(disk, pid);
    host.running = running.to_vec();
    host
}

fn die_holding(host: &dyn Host) {
    std::mem::forget(Lock::acquire(host, &lock_folder()).unwrap());
}

#[test]
fn a_live_holder_is_waited_for_and_named() {
    let disk = MemoryHost::new();
    let (first, second) = (process(&disk, 71, &[]), process(&disk, 2, &[71]));
    let held = Lock::acquire(&first, &lock_folder()).unwrap();
    let error = Lock::acquire(&second, &lock_folder()).err().unwrap();
    assert!(error.code == ErrorCode::Locked && error.message.contains("process 71"), "{error:?}");
    drop(held);
    drop(Lock::acquire(&second, &lock_folder()).unwrap());
    assert_eq!(disk.stat(&lock_folder()).unwrap(), None);
}

#[test]
fn a_dead_holders_lock_is_taken_at_once_and_by_one_taker() {
    for look in 0..2 {
        let disk = MemoryHost::new();
        die_holding(&process(&disk, 1, &[]));
        let (rival, rivals_lock) = (process(&disk, 3, &[2]), RefCell::new(None));
        let (looks, taker) = (Cell::new(0), process(&disk, 2, &[3]));
        *taker.meanwhile.borrow_mut() = Box::new(|| {
            if looks.replace(looks.get() + 1) == look {
                *rivals_lock.borrow_mut() = Lock::acquire(&rival, &lock_folder()).ok();
            }
        });
        let has_it = Lock::acquire(&taker, &lock_folder()).is_ok();
        assert_ne!(has_it, rivals_lock.borrow().is_some(), "the rival cut in at look {look}");
    }

    let disk = MemoryHost::new();
    die_holding(&process(&disk, 1, &[]));
    let before = disk.now().unwrap();
    Lock::acquire(&process(&disk, 2, &[]), &lock_folder()).unwrap();
    assert_eq!(disk.now().unwrap(), before);
}

#[test]
fn a_claim_lapses_and_its_holder_finds_out() {
    let disk = MemoryHost::new();
    let mut remote = process(&disk, 1, &[]);
    remote.process.machine = "elsewhere".into();
    let (start, stalled) = (disk.now().unwrap(), Lock::acquire(&remote, &lock_folder()).unwrap());
    let local = process(&disk, 2, &[]);
    let taken = Lock::acquire(&local, &lock_folder()).unwrap();
    assert!(disk.now().unwrap().0 - start.0 > 20_000);
    assert!(stalled.confirm().is_err());

    disk.sleep(121_000).unwrap();
    let later = process(&disk, 3, &[2]);
    let last = Lock::acquire(&later, &lock_folder()).unwrap();
    assert!(taken.confirm().is_err());
    drop((stalled, taken));
    last.confirm().unwrap();
}
