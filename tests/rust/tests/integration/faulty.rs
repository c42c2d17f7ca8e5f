//! A host that counts what is asked of it, and fails when told to.

use std::cell::{Cell, RefCell};

use planrail_base::host::{
    FileStat, FolderEntry, GitOutput, Host, HostError, HostErrorKind, HostResult, ProcessId, WriteMode,
};
use planrail_base::paths::HostPath;
use planrail_base::time::Moment;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    /// One call fails, and the process goes on.
    Once,
    /// The process dies: this call and all later ones do nothing more.
    Crash,
}

pub struct Faulty<'h> {
    inner: &'h dyn Host,
    /// The number of the changing call that fails, from 0. A write that fails still puts down its first half.
    pub fault: Option<(usize, Fault)>,
    pub process: ProcessId,
    /// The processes that still run, besides this one.
    pub running: Vec<u32>,
    /// Called before each read, stat or listing, as another process might run then.
    pub meanwhile: RefCell<Box<dyn FnMut() + 'h>>,
    pub writes: Cell<usize>,
    pub bytes_moved: Cell<usize>,
    pub git_calls: Cell<usize>,
    /// Each call of git: its arguments and its input, joined by spaces.
    pub git_log: RefCell<Vec<String>>,
    /// Changes each answer of `stat`, as another kind of disk would.
    pub disk: fn(&mut FileStat),
    /// If set, the clock stands at this time.
    pub time: Cell<Option<Moment>>,
}

impl<'h> Faulty<'h> {
    pub fn new(inner: &'h dyn Host) -> Self {
        Self::as_process(inner, 1)
    }

    pub fn as_process(inner: &'h dyn Host, pid: u32) -> Self {
        Self {
            inner,
            fault: None,
            process: ProcessId { pid, machine: "test".into() },
            running: Vec::new(),
            meanwhile: RefCell::new(Box::new(|| {})),
            writes: Cell::default(),
            bytes_moved: Cell::default(),
            git_calls: Cell::default(),
            git_log: RefCell::default(),
            disk: |_| {},
            time: Cell::default(),
        }
    }

    pub fn has_failed(&self) -> bool {
        self.fault.is_some_and(|(at, _)| self.writes.get() > at)
    }

    /// How many calls of git held all of these words.
    pub fn git_calls_with(&self, words: &[&str]) -> usize {
        self.git_log.borrow().iter().filter(|call| words.iter().all(|word| call.contains(word))).count()
    }

    fn change(&self, path: &str) -> HostResult<()> {
        let number = self.writes.replace(self.writes.get() + 1);
        match self.fault {
            Some((at, fault)) if number == at || (number > at && fault == Fault::Crash) => {
                Err(HostError::new(HostErrorKind::StorageFull, path, ""))
            }
            _ => Ok(()),
        }
    }

    fn look(&self) -> &dyn Host {
        self.meanwhile.borrow_mut()();
        self.inner
    }
}

impl Host for Faulty<'_> {
    fn read(&self, path: &HostPath, offset: u64, length: usize) -> HostResult<Vec<u8>> {
        self.look().read(path, offset, length).inspect(|bytes| self.bytes_moved.update(|sum| sum + bytes.len()))
    }

    fn stat(&self, path: &HostPath) -> HostResult<Option<FileStat>> {
        let mut stat = self.look().stat(path)?;
        stat.iter_mut().for_each(self.disk);
        Ok(stat)
    }

    fn list(&self, path: &HostPath) -> HostResult<Vec<FolderEntry>> {
        self.look().list(path)
    }

    fn read_link(&self, path: &HostPath) -> HostResult<String> {
        self.inner.read_link(path)
    }

    fn write(&self, path: &HostPath, bytes: &[u8], mode: WriteMode) -> HostResult<()> {
        self.bytes_moved.update(|sum| sum + bytes.len());
        if self.fault.is_some_and(|(at, _)| at == self.writes.get()) {
            self.inner.write(path, &bytes[..bytes.len() / 2], mode)?;
        }
        self.change(path).and_then(|()| self.inner.write(path, bytes, mode))
    }

    fn sync(&self, path: &HostPath) -> HostResult<()> {
        self.change(path).and_then(|()| self.inner.sync(path))
    }

    fn rename(&self, from: &HostPath, to: &HostPath) -> HostResult<()> {
        self.change(to).and_then(|()| self.inner.rename(from, to))
    }

    fn remove(&self, path: &HostPath) -> HostResult<()> {
        self.change(path).and_then(|()| self.inner.remove(path))
    }

    fn make_folder(&self, path: &HostPath) -> HostResult<()> {
        self.change(path).and_then(|()| self.inner.make_folder(path))
    }

    fn set_mode(&self, path: &HostPath, mode: u32) -> HostResult<()> {
        self.change(path).and_then(|()| self.inner.set_mode(path, mode))
    }

    fn git(&self, folder: &HostPath, arguments: &[&str], input: &[u8]) -> HostResult<GitOutput> {
        self.git_calls.update(|calls| calls + 1);
        self.git_log.borrow_mut().push(format!("{} {}", arguments.join(" "), String::from_utf8_lossy(input)));
        self.inner.git(folder, arguments, input)
    }

    fn now(&self) -> HostResult<Moment> {
        self.time.get().map_or_else(|| self.inner.now(), Ok)
    }

    fn sleep(&self, milliseconds: u32) -> HostResult<()> {
        self.inner.sleep(milliseconds)
    }

    fn env(&self, name: &str) -> HostResult<Option<String>> {
        self.inner.env(name)
    }

    fn current_folder(&self) -> HostResult<HostPath> {
        self.inner.current_folder()
    }

    fn process(&self) -> HostResult<ProcessId> {
        Ok(self.process.clone())
    }

    fn is_running(&self, pid: u32) -> HostResult<bool> {
        Ok(pid == self.process.pid || self.running.contains(&pid))
    }
}
