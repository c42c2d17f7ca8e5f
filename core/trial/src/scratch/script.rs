//! The shell scripts that make the copy, put each file's version in place, and run a check there.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::host::{GIT_WITHHELD, Host, HostError};
use planrail_base::paths::{self, HostPath, RepoPath};
use planrail_base::text::shell_word;

use super::ignored::Layout;
use super::{NoCopy, RUN_BY_MAKER, SETUP_FAILED, Scratch};
use crate::harness::{ChangedFile, Earlier, Version, Versions};

/// `ln` gets this many names at a time, to stay within the system's limit on a command's length.
const LINKS_PER_COMMAND: usize = 200;

/// For `tar -T` and `xargs -0`. The `./` keeps a name from being read as an option.
fn listing<'a>(paths: impl IntoIterator<Item = &'a RepoPath>) -> String {
    paths.into_iter().map(|path| format!("./{path}\0")).collect()
}

fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or(".", |(folder, _)| folder)
}

/// Quoted, and relative to the copy, which is the current folder.
fn in_copy(path: &str) -> String {
    shell_word(&format!("./{path}")).into_owned()
}

impl Scratch {
    pub(super) fn write_setup(
        &self,
        host: &dyn Host,
        root: &HostPath,
        files: &[RepoPath],
        layout: &Layout,
    ) -> Result<(), HostError> {
        host.make_folder(&self.folder)?;
        host.set_mode(&self.folder, 0o700)?;
        host.make_folder(&self.folder.child("python"))?;
        self.write(host, "python/sitecustomize.py", include_str!("sitecustomize.py"))?;
        let (project, copy) = (shell_word(root), shell_word(&self.copy));
        let mut lines = vec![
            // A repository of its own, for checks that ask git. It borrows the project's objects, and has no remote.
            format!("git clone --quiet --mirror --shared --template= -- {project} {copy}/.git"),
            format!("cd {copy}"),
            "git config core.bare false; git config --remove-section remote.origin".into(),
            format!("git -C {project} ls-files --stage -z | git update-index -z --index-info"),
            self.copy_files(host, root, "files", files, "")?,
            format!(
                "test -z \"$(find . -type l -lname {project}/\\*)\" || {{ echo 'a link leads back into the project'; exit 1; }}"
            ),
            self.copy_files(host, root, "ignored", &layout.copied, "")?,
        ];
        let mut by_folder: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for path in &layout.linked {
            by_folder.entry(folder_of(path)).or_default().push(shell_word(&root.child(path)).into_owned());
        }
        for (folder, targets) in by_folder {
            lines.push(format!("mkdir -p {}", in_copy(folder)));
            lines.extend(
                targets
                    .chunks(LINKS_PER_COMMAND)
                    .map(|targets| format!("ln -s {} {}/", targets.join(" "), in_copy(folder))),
            );
        }
        for (link, target) in &layout.redirected {
            lines.push(format!(
                "mkdir -p {}; ln -s {} {}",
                in_copy(folder_of(link)),
                shell_word(&self.copy.child(target)),
                in_copy(link)
            ));
        }
        self.write(host, "setup.sh", &(lines.join("\n") + "\n")).map(drop)
    }

    /// A command that copies from the project. `sh` has no `pipefail`, so the first `tar` reports through a file.
    fn copy_files(
        &self,
        host: &dyn Host,
        root: &HostPath,
        name: &str,
        files: &[RepoPath],
        options: &str,
    ) -> Result<String, HostError> {
        if files.is_empty() {
            return Ok(":".into());
        }
        let (list, failed) = (self.write(host, name, &listing(files))?, self.folder.child("failed"));
        let (project, list, failed) = (shell_word(root), shell_word(&list), shell_word(&failed));
        Ok(format!(
            "(cd {project} && tar --null -T {list} -cf - || : > {failed}) | tar {options}-xf -; test ! -e {failed}"
        ))
    }

    /// The command that runs `check` in the copy, with these versions of the changed files.
    pub fn trial<'a>(
        &self,
        versions: &Versions,
        chosen: impl Iterator<Item = (&'a ChangedFile, Version)>,
        check: &str,
    ) -> Result<String, NoCopy> {
        let Versions { host, root, .. } = *versions;
        // A write below one of these would land in the project.
        let is_shared = |path: &str| self.ignored.shared.iter().any(|shared| paths::below(shared, path).is_some());
        let chosen: Vec<_> = chosen.filter(|(file, _)| !is_shared(&file.path)).collect();
        let changed: BTreeSet<&str> = chosen.iter().map(|(file, _)| file.path.as_str()).collect();
        let holds_another =
            |path: &&str| path.match_indices('/').any(|(at, _)| path.get(..at).is_some_and(|it| changed.contains(it)));
        if let Some(path) = changed.iter().copied().find(holds_another) {
            return Err(NoCopy::ChangedKind(path.into()));
        }
        let (ready, log) = (self.folder.child("ready"), self.folder.child("setup.log"));
        let (maker, mark) = (host.process()?, self.folder.child(RUN_BY_MAKER));
        let script = [
            format!("test \"$1\" != {} || printf %s {} > {}", maker.pid, shell_word(&maker.machine), shell_word(&mark)),
            format!("unset {}", GIT_WITHHELD.join(" ")),
            "(\nset -e".into(),
            format!(
                "test -e {0} || sh -e {1}; : > {0}",
                shell_word(&ready),
                shell_word(&self.folder.child("setup.sh"))
            ),
            format!("cd {}", shell_word(&self.copy)),
            self.put_in_place(versions, &chosen)?.join("\n"),
            format!(") > {} 2>&1", shell_word(&log)),
            format!("test $? = 0 || {{ echo '{SETUP_FAILED}'; cat {}; exit 125; }}", shell_word(&log)),
            format!("cd {} || exit 125", shell_word(&self.copy)),
            self.environment(host, root)?.join("\n"),
            format!("exec sh -c {}\n", shell_word(&check.replace(root.as_str(), &self.copy))),
        ];
        Ok(format!("sh {} $PPID", shell_word(&self.write(host, "trial.sh", &script.join("\n"))?)))
    }

    /// Every changed file is written anew, so that build tools see that it changed since the trial before.
    fn put_in_place(&self, versions: &Versions, chosen: &[(&ChangedFile, Version)]) -> Result<Vec<String>, NoCopy> {
        let Versions { host, root, .. } = *versions;
        let changed = self.write(host, "changed", &listing(chosen.iter().map(|(file, _)| &file.path)))?;
        let mut lines = vec![format!("xargs -0 rm -f < {}", shell_word(&changed))];
        let (mut finals, mut emptied) = (Vec::new(), BTreeSet::new());
        let mut by_commit: BTreeMap<_, Vec<&RepoPath>> = BTreeMap::new();
        let copy_from = |source: &HostPath, path: &str| {
            format!("mkdir -p {}; cp {} {}", in_copy(folder_of(path)), shell_word(source), in_copy(path))
        };
        for (number, (ChangedFile { path, earlier, exists }, version)) in chosen.iter().enumerate() {
            match (version, earlier) {
                (Version::Final, _) if *exists => finals.push(path.clone()),
                (Version::Final, _) | (Version::Approved, Earlier::Absent) => drop(emptied.insert(folder_of(path))),
                (Version::Approved, Earlier::InCommit(commit)) => by_commit.entry(commit).or_default().push(path),
                (Version::Approved, Earlier::InCopy(source)) => lines.push(copy_from(source, path)),
                (Version::Approved, Earlier::Lost) => return Err(NoCopy::Lost(path.clone())),
                (Version::Mixed(mix), _) => {
                    let text = mix.text(versions.final_text(path).as_deref(), versions.approved_text(path).as_deref());
                    lines.push(copy_from(&self.write(host, &format!("text-{number}"), &text)?, path))
                }
            }
        }
        lines.push(self.copy_files(host, root, "final", &finals, "-m ")?);
        for (commit, files) in by_commit {
            let list = self.write(host, &format!("from-{commit}"), &listing(files))?;
            let from_list = format!("--pathspec-file-nul --pathspec-from-file={}", shell_word(&list));
            lines.push(format!(
                "git --literal-pathspecs restore --ignore-skip-worktree-bits --source={} {from_list}",
                shell_word(commit)
            ));
        }
        lines.extend(emptied.into_iter().rev().map(|folder| format!("rmdir -p {} 2>/dev/null || :", in_copy(folder))));
        Ok(lines)
    }

    /// Points at the copy whatever pointed at the project, and keeps tools from writing to what the two share.
    fn environment(&self, host: &dyn Host, root: &HostPath) -> Result<Vec<String>, HostError> {
        let moved = |entry: &str| match paths::below(root, entry) {
            Some(inside)
                if !self
                    .ignored
                    .shared
                    .iter()
                    .any(|shared| inside.starts_with(shared.as_str()) && !inside.contains("node_modules")) =>
            {
                self.copy.join(inside).to_string()
            }
            _ => entry.into(),
        };
        let mut variables = Vec::new();
        for name in host.env_names()? {
            let is_settable =
                name != "_" && !name.ends_with("PWD") && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            if let Some(value) = host.env(&name)?.filter(|value| is_settable && value.contains(root.as_str())) {
                variables.push((name, value.split(':').map(moved).collect::<Vec<_>>().join(":")));
            }
        }
        let fixed = [
            ("PLANRAIL_TRIAL_ROOT", root.as_str()),
            ("PLANRAIL_TRIAL_COPY", self.copy.as_str()),
            ("PYTHONDONTWRITEBYTECODE", "1"),
            ("UV_NO_SYNC", "1"),
            ("npm_config_verify_deps_before_run", "false"),
            ("pnpm_config_verify_deps_before_run", "false"),
        ];
        variables.extend(fixed.map(|(name, value)| (name.into(), value.into())));
        // A build folder that is shared between projects would otherwise be left holding the earlier code.
        let target = self.cargo_folder.as_ref().map(|folder| self.copy.join(folder).child("target"));
        variables.extend(target.map(|target| ("CARGO_TARGET_DIR".into(), target.to_string())));
        let mut lines: Vec<String> =
            variables.iter().map(|(name, value)| format!("export {name}={}", shell_word(value))).collect();
        lines.push(format!(
            "export PYTHONPATH={}\"${{PYTHONPATH:+:$PYTHONPATH}}\"",
            shell_word(&self.folder.child("python"))
        ));
        Ok(lines)
    }
}
