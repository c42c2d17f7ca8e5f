"""Reads a list of cases on standard input, and prints every step's answer, once it has passed the schema."""

import json
import keyword
import sys
from importlib.resources import files

from jsonschema import Draft202012Validator

import planrail

SCHEMA = json.loads((files("planrail") / "schema.json").read_text())


def conforming(answer, name):
    Draft202012Validator({"$ref": name, "$defs": SCHEMA["$defs"]}).validate(answer)
    return answer


def python_name(name):
    return f"{name}_" if keyword.iskeyword(name) else name


def call(host, step):
    name = step["call"]
    arguments = {python_name(key): value for key, value in step.get("request", {}).items()}
    workspace = planrail.Workspace.open(host=host)
    if name == "validate":
        report = workspace.validate(**arguments, runner=lambda check, *_: step["checks"][check["command"]])
        return conforming(report, "#/$defs/ValidationReport")
    if method := getattr(workspace, python_name(name), None):
        answer = method(**arguments)
    else:
        answer = getattr(planrail, python_name(name))(**arguments, host=host)
    return conforming(answer, SCHEMA["operations"][name]["answer"]["$ref"])


def perform(host, step):
    for path, text in step.get("put", {}).items():
        host.put(path, text)
    try:
        if "judge" in step:
            return conforming(planrail.Guard(step["guard"], host=host).judge(step["judge"]), "#/$defs/Verdict")
        return call(host, step) if "call" in step else None
    except planrail.PlanrailError as error:
        return {"error": conforming(error.report, "#/$defs/ErrorReport")}


def run(case):
    host = planrail.MemoryHost(case.get("files"))
    return [perform(host, step) for step in case["steps"]]


json.dump([run(case) for case in json.load(sys.stdin.buffer)], sys.stdout)
