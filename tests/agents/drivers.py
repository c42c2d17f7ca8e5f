"""How each real client is pointed at the mock model and run headless, and what it calls its tools."""

from __future__ import annotations

import json
import os
import signal
import subprocess
import tempfile
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from agents import clients
from agents.chat import FILES
from agents.mock_model import Call, Model
from support import Project

TIME_LIMIT_SECONDS = 600


class Driver:
    client: str
    agent: str
    objects_to_stop = False
    """Whether a headless run goes on after the stop hook objects."""

    def __init__(self, project: Project, model: Model) -> None:
        self.project, self.model = project, model
        # The mock is also the proxy, and refuses to be one, so a client reaches nothing else.
        proxies = dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"), model.url)
        self.env = {
            **project.env,
            **proxies,
            "NO_PROXY": "127.0.0.1",
            "no_proxy": "127.0.0.1",
            "PWD": str(project.root),
        }
        self.arguments = self.set_up()
        self.folder = project.root
        """Where a headless session starts."""

    def set_up(self) -> list[str]:
        """Writes the client's own settings, and returns the arguments that go before a prompt."""
        raise NotImplementedError

    def write(self, path: str, content: str) -> Call:
        return Call("write", {"path": path, "content": content})

    def shell(self, command: str) -> Call:
        return Call("bash", {"command": command})

    def put(self, path: str, content: Any) -> None:
        self.project.write(self.project.home / path, content if isinstance(content, str) else json.dumps(content))

    def session(self, prompt: str, *script: Call) -> str:
        """Runs the client on one prompt, and returns the last request that the model got."""
        return self.play([str(clients.program(self.client)), *self.arguments, prompt], *script)

    def play(self, command: list[str], *script: Call) -> str:
        self.model.script, self.model.heard = list(script), []
        with tempfile.TemporaryFile("w+") as log:
            streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            env = {**self.env, "PWD": str(self.folder)}
            process = subprocess.Popen(command, cwd=self.folder, env=env, start_new_session=True, **streams)
            try:
                process.wait(TIME_LIMIT_SECONDS)
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
                log.seek(0)
                print(log.read())
        assert self.model.heard, "the client never reached the model"
        assert not self.model.script, "the client stopped before the script's end"
        return self.model.heard[-1]


class Pi(Driver):
    client = agent = "pi"

    def set_up(self) -> list[str]:
        mock = {"baseUrl": f"{self.model.url}/v1", "api": "openai-completions", "apiKey": "x", "models": [{"id": "m"}]}
        self.put(".pi/agent/models.json", {"providers": {"mock": mock}})
        self.env["PI_OFFLINE"] = "1"
        return ["--provider", "mock", "--model", "m", "-p"]


class Claude(Driver):
    client = agent = "claude"
    objects_to_stop = True

    def set_up(self) -> list[str]:
        self.env |= {
            "ANTHROPIC_BASE_URL": self.model.url,
            "ANTHROPIC_API_KEY": "x",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        }
        trusted = {str(self.project.root): {"hasTrustDialogAccepted": True}}
        welcomed = {"hasCompletedOnboarding": True, "customApiKeyResponses": {"approved": ["x"]}, "projects": trusted}
        self.put(".claude.json", welcomed)
        return ["--allowedTools", "Bash,Write", "--permission-mode", "default", "-p"]

    def write(self, path: str, content: str) -> Call:
        return Call("Write", {"file_path": str(self.project.root / path), "content": content})

    def shell(self, command: str) -> Call:
        return Call("Bash", {"command": command})

    def attended(self, mode: str, says_yes: Callable[[Any], bool], *script: Call) -> list[Any]:
        """Plays a script with someone to answer the client's dialogs, and returns what they were asked."""
        self.model.script = list(script)
        streams = ["--input-format", "stream-json", "--output-format", "stream-json", "--verbose"]
        options = ["--allowedTools", "Bash,Write", "--permission-mode", mode, "--permission-prompt-tool", "stdio"]
        command = [str(clients.program(self.client)), "-p", *streams, *options]
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        questions = []
        with subprocess.Popen(command, cwd=self.project.root, env=self.env, **pipes) as process:
            assert process.stdin and process.stdout
            limit = threading.Timer(TIME_LIMIT_SECONDS, process.kill)
            limit.daemon = True
            limit.start()
            print(
                json.dumps({"type": "user", "message": {"role": "user", "content": "Go"}}),
                file=process.stdin,
                flush=True,
            )
            for message in map(json.loads, process.stdout):
                print(str(message)[:900])
                if message["type"] == "result":
                    break
                if message["type"] == "control_request":
                    question = message["request"]
                    questions.append(question)
                    yes, no = (
                        {"behavior": "allow", "updatedInput": question["input"]},
                        {"behavior": "deny", "message": "No"},
                    )
                    answer = {"subtype": "success", "request_id": message["request_id"]}
                    answer["response"] = yes if says_yes(question) else no
                    print(json.dumps({"type": "control_response", "response": answer}), file=process.stdin, flush=True)
            limit.cancel()
            process.kill()
        assert not self.model.script, "the client stopped before the script's end"
        return questions


class Codex(Driver):
    client = agent = "codex"
    objects_to_stop = True

    def set_up(self) -> list[str]:
        config = f"""
            model = "gpt-5.5"
            model_provider = "mock"
            check_for_update_on_startup = false
            analytics = {{ enabled = false }}
            features = {{ plugins = false, apps = false }}
            model_providers.mock = {{ name = "mock", base_url = "{self.model.url}/v1", wire_api = "responses" }}
            notice.model_migrations = {{ "gpt-5.5" = "gpt-6-sol" }}
            projects."{self.project.root}" = {{ trust_level = "trusted" }}
        """
        self.put(".codex/config.toml", config)
        return ["exec", "--dangerously-bypass-hook-trust", "-s", "danger-full-access"]

    def write(self, path: str, content: str) -> Call:
        lines = "".join(f"+{line}\n" for line in content.splitlines())
        return Call("apply_patch", f"*** Begin Patch\n*** Add File: {path}\n{lines}*** End Patch\n")

    def shell(self, command: str) -> Call:
        # A login shell would reset the PATH.
        return Call("exec_command", {"cmd": command, "login": False, "yield_time_ms": 30000})


class Gemini(Driver):
    client = agent = "gemini"
    objects_to_stop = True

    def set_up(self) -> list[str]:
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "privacy": {"usageStatisticsEnabled": False},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "tools": {"useRipgrep": False},
            "model": {"disableLoopDetection": True},
        }
        self.put(".gemini/settings.json", settings)
        self.env |= {
            "GEMINI_API_KEY": "x",
            "GEMINI_CLI_TRUST_WORKSPACE": "true",
            "GOOGLE_GEMINI_BASE_URL": self.model.url,
        }
        return ["-m", "gemini-2.5-flash", "--approval-mode", "yolo", "-p"]

    def write(self, path: str, content: str) -> Call:
        return Call("write_file", {"file_path": path, "content": content})

    def shell(self, command: str) -> Call:
        return Call("run_shell_command", {"command": command})


class OpenCode(Driver):
    client = agent = "opencode"

    def set_up(self) -> list[str]:
        options = {"baseURL": f"{self.model.url}/v1", "apiKey": "x"}
        mock = {"npm": "@ai-sdk/openai-compatible", "options": options, "models": {"m": {}}}
        config = {"autoupdate": False, "share": "disabled", "model": "mock/m", "provider": {"mock": mock}}
        self.put(".config/opencode/opencode.json", config)
        self.put(".npmrc", f"fetch-retries=0\nregistry={self.model.url}/\n")
        features = ("MODELS_FETCH", "AUTOUPDATE", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "FREE_MODELS")
        self.env |= {f"OPENCODE_DISABLE_{feature}": "1" for feature in features}
        return ["run"]

    def write(self, path: str, content: str) -> Call:
        return Call("write", {"filePath": path, "content": content})

    def shell(self, command: str) -> Call:
        return Call("bash", {"command": command, "description": "Run it"})


class OpenCode2(OpenCode):
    client = "opencode2"

    def set_up(self) -> list[str]:
        return [*super().set_up(), "--standalone"]

    write = Driver.write

    def shell(self, command: str) -> Call:
        return Call("shell", {"command": command})


DRIVERS = {driver.client: driver for driver in (Pi, Claude, Codex, Gemini, OpenCode, OpenCode2)}


def installed(project: Project, model: Model, client: str, package: str, files: Mapping[str, str] = FILES) -> Driver:
    """The client in a project that has this package, and only this one, on the PATH."""
    project = project.using(package)
    (project.home / "bin").mkdir()
    (project.home / "bin/planrail").symlink_to(project.command)
    others = [folder for folder in project.env["PATH"].split(os.pathsep) if not (Path(folder) / "planrail").exists()]
    project = replace(project, env={**project.env, "PATH": os.pathsep.join([str(project.home / "bin"), *others])})
    driver = DRIVERS[client](project, model)
    project.write_all(files)
    project.ok("install", "--agent", driver.agent)
    project.commit()
    return driver
