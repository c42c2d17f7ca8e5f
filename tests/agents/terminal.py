"""A real client in a terminal, to see what the person sees and to press their keys. It needs tmux."""

from __future__ import annotations

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from agents import clients
from agents.drivers import Driver
from support import eventually


@dataclass(frozen=True)
class Terminal:
    socket: str
    env: dict[str, str]

    def tmux(self, *arguments: str) -> str:
        command = ["tmux", "-u", "-f", "/dev/null", "-S", self.socket, *arguments]
        return subprocess.run(command, env=self.env, capture_output=True, text=True, check=True).stdout

    def screen(self) -> str:
        return self.tmux("capture-pane", "-p", "-J").rstrip()

    def wait_for(self, text: str) -> str:
        """The screen, once it shows the text."""
        eventually(lambda: text in self.screen())
        return self.screen()

    def press(self, key: str) -> None:
        self.tmux("send-keys", key)

    def send(self, prompt: str) -> None:
        self.tmux("send-keys", "-l", prompt)
        self.wait_for(prompt)
        self.press("Enter")


@contextmanager
def open_terminal(driver: Driver, *arguments: str) -> Iterator[Terminal]:
    # A socket's path must be short, which a test's own folder is not.
    with tempfile.TemporaryDirectory() as folder:
        terminal = Terminal(f"{folder}/tmux", driver.env)
        command = ["env", str(clients.program(driver.client)), *arguments]
        terminal.tmux("new-session", "-d", "-x", "160", "-y", "120", "-c", str(driver.project.root), *command)
        try:
            yield terminal
        finally:
            print(terminal.screen())
            terminal.tmux("kill-server")
