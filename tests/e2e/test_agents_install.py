"""`install`, `sync`, `uninstall` and `doctor`, on settings as people really keep them."""

from __future__ import annotations

import json
import random
import shutil
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest

from support import REPOSITORY, Project, Result

HOOK_FILES = {
    "claude": ".claude/settings.json",
    "codex": ".codex/hooks.json",
    "gemini": ".gemini/settings.json",
    "cursor": ".cursor/hooks.json",
    "opencode": ".opencode/plugins/planrail.js",
    "pi": ".pi/extensions/planrail.js",
}
EVERY_AGENT = ",".join(HOOK_FILES)
SETTINGS = HOOK_FILES["claude"]
THEIRS = '{"matcher": "Bash", "hooks": [{"type": "command", "command": "./lint.sh // not a comment"}]}'


def with_path(project: Project, *folders: Path) -> Project:
    """The project with only git and these folders on the PATH."""
    tools = project.temp / "tools"
    if not tools.exists():
        tools.mkdir()
        (tools / "git").symlink_to(shutil.which("git") or "git")
    return replace(project, env={**project.env, "PATH": ":".join(map(str, [*folders, tools]))})


@pytest.fixture
def project(project: Project) -> Project:
    return with_path(project, Path(project.command).parent)


def checks(project: Project, name: str, code: int = 0) -> list[Any]:
    return [check for check in project.json("doctor", code=code)["checks"] if check["check"] == name]


def pre_tool_handler(project: Project, file: str = SETTINGS) -> Any:
    return json.loads(project.read(file))["hooks"]["PreToolUse"][-1]["hooks"][0]


@pytest.mark.parametrize("agent", HOOK_FILES)
def test_install_can_be_repeated_and_undone(project: Project, agent: str) -> None:
    project.write_all({"AGENTS.md": "# Ours\n", "CLAUDE.md": "No newline", "GEMINI.md": "Windows\r\n", "src/a": ""})
    before = project.snapshot()
    planned = project.json("install", "--agent", agent, "--dry-run")["files"]
    assert project.snapshot() == before

    assert project.json("install", "--agent", agent, cwd="src")["files"] == planned
    installed = project.snapshot()
    assert HOOK_FILES[agent] in installed
    assert sum("planrail-" in file["path"] for file in planned) == 11
    for file in planned:
        assert str(project.root.parent) not in project.read(file["path"])
        assert "npx" not in project.read(file["path"])
    assert {file["action"] for file in project.json("install", "--agent", agent)["files"]} == {"unchanged"}
    project.ok("sync")
    project.ok("uninstall", "--dry-run")
    assert project.snapshot() == installed

    project.ok("uninstall")
    assert project.snapshot() == before
    assert "not installed" in project.ok("uninstall").stdout


LAYOUTS = {
    "empty file": "",
    "empty object": "{}",
    "open braces": "{\n}\n",
    "only a comment inside": "{\n  // nothing yet\n}\n",
    "empty hooks": '{\n  "hooks": {}\n}\n',
    "empty event": '{"hooks":{"Stop":[ ]}}',
    "one line": f'{{"model":"x","hooks":{{"PreToolUse":[{THEIRS}]}}}}',
    "comments": f'// top\n{{\n  /* }} */ "hooks": {{\n    "PreToolUse": [\n      {THEIRS} // é ]\n    ]\n  }} // end\n}}\n',
    "trailing commas": f'{{\n  "hooks": {{\n    "PreToolUse": [{THEIRS},],\n  }},\n}}\n',
    "tabs and CRLF": '{\r\n\t"env": {\r\n\t\t"N": 1.50\r\n\t}\r\n}\r\n',
    "byte order mark": '\ufeff{\n    "model": "caf\\u00e9 \\" {"\n}',
    "a wrapper of their own": '{"hooks": {"Stop": [{"hooks": [{"command": "log && planrail hook stop --agent claude"}]}]}}',
}


def is_subsequence(part: str, whole: str) -> bool:
    characters = iter(whole)
    return all(character in characters for character in part)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_settings_keep_every_byte(project: Project, layout: str) -> None:
    project.write(SETTINGS, LAYOUTS[layout])
    before = project.snapshot()
    project.ok("install", "--agent", "claude")
    merged = project.read(SETTINGS)
    assert is_subsequence(LAYOUTS[layout], merged)
    assert merged.count(" planrail hook pre-tool --agent claude ") == 1
    assert ("\r\n" in LAYOUTS[layout]) == ("\n" not in merged.replace("\r\n", "") and "\r\n" in merged)
    assert [check["status"] for check in checks(project, "files")] == ["ok"]
    project.ok("uninstall")
    assert project.snapshot() == before


def test_a_clone_gets_its_settings_back_whatever_their_spacing(project: Project) -> None:
    chance = random.Random(6)
    tokens = f'{{ "a" : [ 1 , "x" ] , "hooks" : {{ "Stop" : [ {THEIRS.replace(" ", "")} ] }} , "z" : null }}'.split()
    gaps = ["", "", " ", "\n", "\n\t", " // c,]\n", "/* } */", "\n  /* a\n b */\n"]
    for _ in range(40):
        original = "".join(token + chance.choice(gaps) for token in tokens)
        project.write(SETTINGS, original)
        project.ok("install", "--agent", "claude")
        shutil.rmtree(project.root / ".planrail")
        project.ok("uninstall")
        assert project.read(SETTINGS).split() == original.split()


def test_uninstall_keeps_what_was_added_since(project: Project) -> None:
    project.ok("install", "--agent", "claude")
    settings = json.loads(project.read(SETTINGS))
    theirs = {"type": "command", "command": "notify"}
    settings["hooks"]["Stop"][0]["hooks"].append(theirs)
    project.write(SETTINGS, json.dumps({**settings, "model": "x"}, indent=4))
    project.write("CLAUDE.md", "Before\n\n" + project.read("CLAUDE.md") + "\nAfter\n")
    project.ok("uninstall")
    assert project.read(SETTINGS) == json.dumps({"hooks": {"Stop": [{"hooks": [theirs]}]}, "model": "x"}, indent=4)
    assert project.read("CLAUDE.md") == "Before\n\nAfter\n"


BROKEN = [
    '{"hooks": ',
    "[]",
    '{"hooks": []}',
    '{"hooks": {"Stop": 1}}',
    "{,}",
    "{} /* open",
    "[" * 5000,
    b"\xff\xfe{\0}\0",
]


@pytest.mark.parametrize("content", BROKEN, ids=range(len(BROKEN)))
def test_settings_that_do_not_parse_are_named_and_left(project: Project, content: str | bytes) -> None:
    project.write(SETTINGS, content)
    before = project.snapshot()
    assert SETTINGS in project.json("install", "--agent", "pi,claude", code=2)["error"]["message"]
    assert project.snapshot() == before


def test_settings_broken_after_install_are_named_and_left(project: Project) -> None:
    project.ok("install", "--agent", "claude")
    broken = project.read(SETTINGS) + "}"
    project.write(SETTINGS, broken)
    for verb in ("doctor", "sync", "uninstall"):
        assert f"{SETTINGS} is not valid JSON" in project.run(verb, code=1).stdout
    assert project.read(SETTINGS) == broken


def test_sync_mends_stale_files_but_not_edited_ones(project: Project) -> None:
    project.ok("install", "--agent", "claude")
    good = project.snapshot()
    project.write(SETTINGS, project.read(SETTINGS).replace('"timeout": 60', '"timeout": 1'))
    project.write("CLAUDE.md", project.read("CLAUDE.md").replace("A question", "An old text"))
    (project.root / ".claude/skills/planrail/SKILL.md").unlink()
    assert [check["status"] for check in checks(project, "files", code=1)] == ["error", "error"]
    project.ok("sync")
    assert project.snapshot() == good

    skill = ".claude/skills/planrail-plan/SKILL.md"
    edited = project.read(skill).replace("Look at", "Study")
    project.write(skill, edited)
    assert skill in project.run("sync", code=1).stdout
    assert skill in project.run("uninstall", code=1).stdout
    assert project.read(skill) == edited


def test_agents_share_files_until_the_last_leaves(project: Project) -> None:
    project.write("AGENTS.md", "Ours\n")
    (project.root / "CLAUDE.md").symlink_to("AGENTS.md")
    (project.root / ".cursor").mkdir()
    before = project.snapshot()
    project.ok("install", "--agent", EVERY_AGENT)
    assert project.read("AGENTS.md").count("planrail:begin") == 1
    project.ok("uninstall", "--agent", "claude,codex,cursor,gemini,opencode")
    assert [check["status"] for check in checks(project, "files")] == ["ok"]
    project.ok("uninstall", "--agent", "pi")
    assert project.snapshot() == before
    assert (project.root / "CLAUDE.md").is_symlink()


def test_an_instruction_file_in_use_is_not_shadowed(project: Project) -> None:
    project.write("CLAUDE.md", "Ours\n")
    project.ok("install", "--agent", "opencode")
    assert "AGENTS.md" not in project.snapshot()
    assert "planrail next" in project.read("CLAUDE.md")


def test_a_local_install_leaves_nothing_to_commit(project: Project) -> None:
    project.write_all({"AGENTS.md": "Ours\n", SETTINGS: "{}\n"})
    project.commit()
    before = project.snapshot()
    project.ok("install", "--agent", EVERY_AGENT, "--local")
    project.ok("sync")
    assert project.git("status", "--porcelain") == ""
    assert pre_tool_handler(project, ".claude/settings.local.json")["command"].startswith(project.command)
    assert len(checks(project, "hook-command")) == 6
    project.ok("uninstall")
    assert project.snapshot() == before
    assert not (project.root / ".git/info/exclude").exists()


def test_sharing_replaces_a_local_install(project: Project) -> None:
    project.ok("install", "--agent", "codex", "--local")
    project.ok("install", "--agent", "codex")
    assert ".codex/" in project.git("status", "--porcelain")
    assert " planrail hook pre-tool " in pre_tool_handler(project, HOOK_FILES["codex"])["command"]
    project.commit()
    assert project.json("install", "--agent", "codex", "--local", code=1)["error"]["code"] == "tracked-file"


def test_user_scope_stays_in_the_home_folder(project: Project) -> None:
    home = replace(project, root=project.home)
    home.write(SETTINGS, "{ }")
    before = (project.snapshot(), home.snapshot())
    project.ok("install", "--agent", EVERY_AGENT, "--scope", "user")
    assert project.snapshot() == before[0]
    for file in (".codex/hooks.json", ".config/opencode/plugins/planrail.js", ".pi/agent/extensions/planrail.js"):
        assert project.command in home.read(file)
    assert "--scope user" in project.ok("uninstall").stdout
    project.ok("uninstall", "--scope", "user")
    assert (project.snapshot(), home.snapshot()) == before


@pytest.mark.parametrize(("agent", "variable"), [("claude", "CLAUDE_PROJECT_DIR"), ("codex", "UNUSED")])
def test_a_project_dependency_is_found_from_a_subfolder(project: Project, agent: str, variable: str) -> None:
    project.write_all({"node_modules/.bin/planrail": '#!/bin/sh\necho "$@"\n', "src/a": ""})
    (project.root / "node_modules/.bin/planrail").chmod(0o755)
    project.ok("install", "--agent", agent)
    command = pre_tool_handler(project, HOOK_FILES[agent])["command"]
    called = with_path(project).execute("/bin/sh", "-c", command, cwd="src", env={variable: str(project.root)})
    assert called.stdout == f"hook pre-tool --agent {agent}\n"
    assert checks(project, "hook-command")[0]["message"] == "the hooks call node_modules/.bin/planrail"


@pytest.mark.parametrize("agent", ["claude", "codex", "gemini"])
def test_missing_planrail_blocks_only_while_a_run_is_unfinished(project: Project, agent: str) -> None:
    project.ok("install", "--agent", agent)
    hooks = json.loads(project.read(HOOK_FILES[agent]))["hooks"]

    def fire(event: str) -> Result:
        path = {"PATH": f"{with_path(project).env['PATH']}:/usr/bin:/bin"}
        return project.execute("/bin/sh", "-c", hooks[event][0]["hooks"][0]["command"], env=path)

    before_tool = "BeforeTool" if agent == "gemini" else "PreToolUse"
    assert {fire(event).code for event in hooks} == {0}
    assert "nothing is guarded" in fire("SessionStart").json["systemMessage"]
    project.ok("start", "Mend it")
    assert {event: fire(event).code for event in hooks if fire(event).code} == {before_tool: 2}
    project.ok("abort")
    assert fire(before_tool).code == 0


@pytest.mark.parametrize("folder", [".venv", "venv"])
def test_committed_files_are_the_same_whichever_platform_writes_them(project: Project, folder: str) -> None:
    written = []
    for command in (f"{folder}/bin/planrail", f"{folder}/Scripts/planrail.exe"):
        project.write(command, "#!/bin/sh\n").chmod(0o755)
        project.ok("install", "--agent", "claude,codex,gemini,opencode,pi")
        assert {check["message"] for check in checks(project, "hook-command")} >= {f"the hooks call {command}"}
        shutil.rmtree(project.root / folder)
        written.append(project.snapshot())
    assert written[0] == written[1]


def test_a_fresh_worktree_uses_the_main_checkouts_planrail(project: Project) -> None:
    project.write_all({".gitignore": ".venv\n", ".venv/bin/planrail": '#!/bin/sh\necho "$@"\n'})
    (project.root / ".venv/bin/planrail").chmod(0o755)
    with_path(project).ok("install", "--agent", "claude")
    project.commit()
    side = project.temp / "side"
    project.git("worktree", "add", "--quiet", side)
    env = {"CLAUDE_PROJECT_DIR": str(side), "PATH": f"{project.env['PATH']}:/usr/bin:/bin"}
    called = project.execute("/bin/sh", "-c", pre_tool_handler(project)["command"], cwd=side, env=env)
    assert called.stdout == "hook pre-tool --agent claude\n"


def test_what_a_subfolder_needs_stays_on_this_machine(project: Project) -> None:
    said = project.ok("install", "--agent", "claude,codex,gemini").stdout
    assert pre_tool_handler(project, ".claude/settings.local.json") == pre_tool_handler(project)
    assert "../.planrail" in project.read(".codex/config.toml")
    assert ["Gemini CLI at the project's root" in said, "--add-dir" in said] == [True, False]
    listed = project.git("status", "--porcelain", "--untracked-files=all")
    assert ["settings.json" in listed, "settings.local.json" in listed, "config.toml" in listed] == [True, False, False]
    assert (len(checks(project, "hook-command")), checks(project, "subfolders")) == (3, [])
    (project.root / ".claude/settings.local.json").unlink()
    assert [check["agent"] for check in checks(project, "subfolders")] == ["claude"]


@pytest.mark.parametrize("is_users", [True, False])
def test_the_persons_own_sandbox_settings_stay_in_force(project: Project, is_users: bool) -> None:
    theirs = '[sandbox_workspace_write]\nwritable_roots = ["/data"]\n'
    project.write((project.home if is_users else project.root) / ".codex/config.toml", theirs)
    before = project.snapshot().get(".codex/config.toml")
    assert "--add-dir" in project.ok("install", "--agent", "codex").stdout
    assert project.snapshot().get(".codex/config.toml") == before


def test_a_command_that_hooks_cannot_find_is_reported(project: Project) -> None:
    project = with_path(project)
    assert "not on the PATH" in project.ok("install", "--agent", "claude").stdout
    assert "onFailure" not in pre_tool_handler(project)
    assert checks(project, "hook-command", code=1)[0]["status"] == "error"


@pytest.mark.parametrize(
    ("agent", "file", "content"),
    [
        ("claude", ".claude/settings.local.json", '{"disableAllHooks": true}'),
        ("codex", ".codex/config.toml", "[features] # flags\nhooks = false\n"),
        ("codex", ".codex/config.toml", "features = { apps = true, hooks = false }\n"),
        ("gemini", ".gemini/settings.json", '{"hooksConfig": {"disabled": ["planrail-pre-tool"]}}'),
    ],
)
def test_doctor_finds_an_off_switch(project: Project, agent: str, file: str, content: str) -> None:
    project.write(file, content)
    project.ok("install", "--agent", agent)
    assert file in checks(project, "hooks-enabled", code=1)[0]["message"]


def test_doctor_weighs_the_context(project: Project) -> None:
    project.ok("install", "--agent", "claude,codex")
    names = ("links", "root-instructions", "instructions", "mcp-servers")
    assert {check["status"] for name in names for check in checks(project, name)} == {"ok"}

    tools = "".join(f'  "t{number}",\n' for number in range(80))
    project.write_all(
        {
            "CLAUDE.md": "@docs/more.md [a](gone.md) `[b](code.md)`\n" + "line\n" * 60 + project.read("CLAUDE.md"),
            "docs/more.md": "@../CLAUDE.md\n" * 100,
            ".mcp.json": json.dumps({"mcpServers": {f"s{number}": {} for number in range(10)}}),
            ".codex/config.toml": f"[mcp_servers.a]\nenabled_tools = [\n{tools}]\n[mcp_servers.b]\nenabled = false\n",
            ".planrail/scopes/auth/phases/SPRINT-1-a.md": "# Sprint 1\n" + "line\n" * 500,
        }
    )
    report = project.run("--json", "doctor").json["checks"]
    warnings = {(it["check"], it.get("agent")): it["message"] for it in report if it["status"] == "warning"}
    assert {(name, "claude") for name in names} | {("mcp-tools", "codex"), ("project", None)} <= set(warnings)
    assert any("501 lines" in check["message"] for check in report)
    assert warnings["links", "claude"] == "links that lead nowhere: gone.md in CLAUDE.md"
    assert "1 of 1 servers that list theirs: 80" in warnings["mcp-tools", "codex"]


def test_a_bad_call_names_the_agents(project: Project) -> None:
    assert "opencode" in project.run("install", code=2).stderr
    assert "opencode" in project.run("install", "--agent", "generic", code=2).stderr
    assert project.json("sync", code=1)["error"]["code"] == "not-installed"


def test_the_claude_plugin_matches_what_install_writes(project: Project) -> None:
    project.ok("install", "--agent", "claude")
    marketplace = json.loads((REPOSITORY / ".claude-plugin/marketplace.json").read_text())
    plugin = REPOSITORY / marketplace["plugins"][0]["source"]
    assert json.loads((plugin / "hooks/hooks.json").read_text()) == json.loads(project.read(SETTINGS))
    assert json.loads((plugin / ".claude-plugin/plugin.json").read_text())["version"] in project.ok("--version").stdout


CONFIG = ".planrail/config.yml"
TESTED = {"package.json": '{"scripts": {"test": "node test.js"}}'}


@pytest.mark.parametrize("config", [None, "mode: approve", "\ufeff# Ours\r\nmode: approve\r\n"])
def test_install_records_the_projects_checks_and_uninstall_takes_them_back(
    project: Project, config: str | None
) -> None:
    project.write_all(TESTED if config is None else {**TESTED, CONFIG: config})
    before = project.snapshot()
    assert "npm test" in project.ok("install", "--agent", "claude", "--dry-run").stdout
    assert project.snapshot() == before
    project.ok("install", "--agent", "claude", "--scope", "user")
    assert project.snapshot().get(CONFIG) == before.get(CONFIG)
    project.ok("uninstall", "--scope", "user")

    assert "npm test" in project.ok("install", "--agent", "claude").stdout
    assert project.read(CONFIG).startswith(config or "#")
    assert '- "npm test"' in project.read(CONFIG)
    project.ok("uninstall")
    assert project.read(CONFIG) == config if config else project.snapshot() == before


@pytest.mark.parametrize("config", ["checks: [make check]\n", "checks: []\n", "{mode: approve}\n", "mode: [\n"])
def test_install_leaves_a_config_that_it_cannot_simply_add_to(project: Project, config: str) -> None:
    project.write_all({**TESTED, CONFIG: config})
    project.ok("install", "--agent", "claude")
    assert project.read(CONFIG) == config


def test_uninstall_keeps_checks_that_were_edited(project: Project) -> None:
    project.write_all(TESTED)
    project.ok("install", "--agent", "claude")
    project.write(CONFIG, project.read(CONFIG).replace("npm test", "npm run ci"))
    project.ok("uninstall")
    assert "npm run ci" in project.read(CONFIG)
