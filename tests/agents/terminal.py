"""A real client in a terminal, to see what the person sees and to press their keys. It needs tmux."""

from __future__ import annotations

import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from agents import clients
from agents.drivers import Driver
from support import eventually

# Clients ignore a key that comes just as a dialog opens, and take fast typing for a paste.
KEY_DELAY_SECONDS = 1


@dataclass(frozen=True)
class Terminal:
    socket: str
    env: dict[str, str]

    def tmux(self, *arguments: str) -> str:
        command = ["tmux", "-u", "-f", "/dev/null", "-S", self.socket, *arguments]
        return subprocess.run(command, env=self.env, capture_output=True, text=True, check=True).stdout

    def screen(self) -> str:
        lines = self.tmux("capture-pane", "-p", "-J").splitlines()
        return "\n".join(line.rstrip() for line in lines if line.strip())

    def wait_for(self, text: str) -> str:
        """The screen, once it shows the text."""
        eventually(lambda: text in self.screen())
        return self.screen()

    def wait_until_gone(self, text: str) -> None:
        eventually(lambda: text not in self.screen())

    def choose(self, option: str) -> None:
        """Picks the dialog's first option that starts with these words."""
        numbered = re.compile(rf"(\d)\. +{re.escape(option)}")
        eventually(lambda: numbered.search(self.screen()))
        self.press(numbered.findall(self.screen())[0])

    def press(self, key: str) -> None:
        time.sleep(KEY_DELAY_SECONDS)
        self.tmux("send-keys", key)

    def send(self, prompt: str) -> None:
        self.tmux("send-keys", "-l", prompt)
        self.wait_for(prompt)
        self.press("Enter")


@contextmanager
def open_terminal(driver: Driver, *arguments: str) -> Iterator[Terminal]:
    assert shutil.which("tmux", path=driver.env["PATH"]), "this test needs tmux on the PATH"
    # A socket's path must be short, which a test's own folder is not.
    with tempfile.TemporaryDirectory() as folder:
        terminal = Terminal(f"{folder}/tmux", driver.env)
        command = ["env", str(clients.program(driver.client)), *arguments]
        terminal.tmux("new-session", "-d", "-x", "100", "-y", "50", "-c", str(driver.project.root), *command)
        try:
            yield terminal
        finally:
            print(terminal.screen())
            terminal.tmux("kill-server")
