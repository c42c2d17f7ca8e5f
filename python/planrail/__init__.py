"""Hold a coding agent to an approved plan."""

from . import _operations, types
from ._async_workspace import AsyncWorkspace
from ._audit import audit
from ._claude_agent_sdk import claude_agent_hooks
from ._errors import InvalidError, PlanrailError, RefusedError
from ._guard import Guard
from ._host import AsyncCheckRunner, CheckRunner, Exec, ExecResult, GitOutput, Host, MemoryHost, NativeHost
from ._native import VERSION as _VERSION
from ._operations import *  # noqa: F403
from ._verify import verify
from ._workspace import Workspace

__version__: str = _VERSION

__all__ = [
    "AsyncCheckRunner",
    "AsyncWorkspace",
    "CheckRunner",
    "Exec",
    "ExecResult",
    "GitOutput",
    "Guard",
    "Host",
    "InvalidError",
    "MemoryHost",
    "NativeHost",
    "PlanrailError",
    "RefusedError",
    "Workspace",
    "audit",
    "claude_agent_hooks",
    "types",
    "verify",
]
__all__ += _operations.__all__
