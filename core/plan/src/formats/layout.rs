//! The files of a plan that is a folder. Their names are matched whatever their case.

pub struct Layout {
    pub tasks: &'static str,
    /// What is wanted. The first of these that exists is read.
    pub purpose: &'static [&'static str],
    /// Read and judged with the tasks.
    pub others: &'static [&'static str],
    /// Read for the files and commands that they name, and never judged.
    pub background: &'static [&'static str],
    /// Part of the plan, and not read.
    pub unread: &'static [&'static str],
    /// Folders whose files are part of the plan, and not read.
    pub subfolders: &'static [&'static str],
    /// A folder, and the name of the files below it that are read with `others`.
    pub nested: Option<(&'static str, &'static str)>,
}

impl Layout {
    pub(super) const TASKS_ALONE: Self = Self {
        tasks: "tasks.md",
        purpose: &[],
        others: &[],
        background: &[],
        unread: &[],
        subfolders: &[],
        nested: None,
    };

    pub(super) fn members(&self) -> impl Iterator<Item = &'static str> {
        [self.purpose, self.others, self.background, self.unread].into_iter().flatten().copied().chain([self.tasks])
    }

    pub fn nests(&self, folder_name: &str) -> bool {
        self.nested.is_some_and(|(folder, _)| folder == folder_name)
    }
}
