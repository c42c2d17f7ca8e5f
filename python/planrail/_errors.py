from __future__ import annotations

from .types import ErrorCode, ErrorKind, ErrorReport, Finding


class PlanrailError(Exception):
    """Everything that planrail raises."""

    report: ErrorReport
    """The error as `planrail --json` prints it."""
    code: ErrorCode
    """A stable name for the cause, such as `not-found`."""
    message: str
    help: str
    """What to do about it."""
    kind: ErrorKind
    findings: list[Finding]
    """The findings behind the refusal of a plan."""

    def __init__(self, report: ErrorReport) -> None:
        super().__init__(report)
        self.report = report
        self.code = report["code"]
        self.message = report["message"]
        self.help = report["help"]
        self.kind = report["kind"]
        self.findings = report.get("findings", [])

    def __str__(self) -> str:
        return self.message


class RefusedError(PlanrailError):
    """The call was understood, and the answer is no."""


class InvalidError(PlanrailError):
    """A bad call, unreadable input or a failing host."""


def from_report(report: ErrorReport) -> PlanrailError:
    return RefusedError(report) if report["kind"] == "refused" else InvalidError(report)


def invalid(code: ErrorCode, message: str, advice: str) -> InvalidError:
    return InvalidError({"code": code, "message": message, "help": advice, "kind": "invalid"})
