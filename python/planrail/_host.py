"""What planrail needs from the world, and the two hosts that come with it."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Protocol, TypedDict

from . import _native
from .types import CheckRequest, CheckResult, FileStat, FolderEntry, ProcessId, WriteMode


class GitOutput(TypedDict):
    exit_code: int
    stdout: bytes
    stderr: str


class Host(Protocol):
    """Paths are absolute, with forward slashes.

    A method answers at once and does not call planrail. It fails as `os` does, with an `OSError`.
    A host that can run checks also has a `run_check`, which is a `CheckRunner`.
    One that can list its environment variables has an `env_names()`, which keeps their secrets out of a check's output.
    """

    def read(self, path: str, offset: int, length: int, /) -> bytes:
        """Up to `length` bytes from `offset`, following links. `length` may be far more than the file holds."""

    def stat(self, path: str, /) -> FileStat | None:
        """Describes a link itself, not its target. None if nothing is there."""

    def list(self, path: str, /) -> Sequence[FolderEntry]:
        """A folder's entries, in any order."""

    def read_link(self, path: str, /) -> str:
        """A link's target, as it is written."""

    def write(self, path: str, data: bytes, mode: WriteMode, /) -> None:
        """The folder must exist."""

    def sync(self, path: str, /) -> None:
        """Returns once a file's bytes, or a folder's entries, would survive a power cut."""

    def rename(self, source: str, target: str, /) -> None:
        """Replaces a file at `target` in one step."""

    def remove(self, path: str, /) -> None:
        """Removes a file, a link or an empty folder."""

    def make_folder(self, path: str, /) -> None:
        """Makes a folder and its parents, unless it exists."""

    def set_mode(self, path: str, mode: int, /) -> None:
        """Sets permission bits, as in `0o644`."""

    def git(self, folder: str, arguments: Sequence[str], stdin: bytes, /) -> GitOutput:
        """Runs git to its end. A host with no git raises `NotImplementedError`."""

    def now(self) -> int:
        """Milliseconds since the Unix epoch."""

    def sleep(self, milliseconds: int, /) -> None:
        """Waits, as when another writer holds the lock."""

    def env(self, name: str, /) -> str | None:
        """An environment variable."""

    def current_folder(self) -> str:
        """Where relative paths in requests start."""

    def process(self) -> ProcessId:
        """This process, as a lock names its holder."""

    def is_running(self, pid: int, /) -> bool:
        """Whether a process on this machine still runs."""


class CheckRunner(Protocol):
    """Runs one check to its end. It passes on output as it comes, and stops soon after `is_cancelled()` is true."""

    def __call__(
        self, check: CheckRequest, on_output: Callable[[str], object], is_cancelled: Callable[[], bool], /
    ) -> CheckResult: ...


class AsyncCheckRunner(Protocol):
    """A `CheckRunner` that is awaited. It is cancelled along with the call that it works for."""

    def __call__(
        self, check: CheckRequest, on_output: Callable[[str], object], is_cancelled: Callable[[], bool], /
    ) -> Awaitable[CheckResult]: ...


class ExecResult(Protocol):
    """What a program printed. A `subprocess.CompletedProcess` is one."""

    @property
    def stdout(self) -> str | bytes | None: ...

    @property
    def stderr(self) -> str | bytes | None: ...


class Exec(Protocol):
    """Runs a program where the files are, with text on its standard input. `argv` starts with the program's name."""

    def __call__(self, argv: list[str], stdin: str, /) -> Awaitable[ExecResult]: ...


class NativeHost(_native.Machine):
    """The disk, git, the clock and the environment of this machine."""

    def run_check(
        self,
        check: CheckRequest,
        on_output: Callable[[str], object] = lambda _: None,
        is_cancelled: Callable[[], bool] = lambda: False,
    ) -> CheckResult:
        """Runs a check in a process group of its own. Whatever it leaves running in that group is ended too."""
        return _native.run_check(check, on_output, is_cancelled)


class MemoryHost(_native.Memory):
    """Files, folders and links in memory, with a clock that moves only when told to.

    It has no git and runs no checks. Relative paths start at its current folder, `/project`.
    """

    def __init__(self, files: Mapping[str, str | bytes] | None = None) -> None:
        for path, content in (files or {}).items():
            self.put(path, content)

    def put(self, path: str, content: str | bytes) -> None:
        """Writes a file, and makes its folders."""
        self._put(path, content.encode() if isinstance(content, str) else content)

    def text(self, path: str) -> str:
        """A file's content, read as UTF-8."""
        return self.read(path).decode()
