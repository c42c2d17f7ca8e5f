"""A model on loopback that plays a script of tool calls, in the wire format of whichever API it is asked through."""

from __future__ import annotations

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from uuid import uuid4


@dataclass(frozen=True)
class Call:
    tool: str
    input: Any
    """Or a function that makes it from the request's body."""


def openai_chat(call: Call | str) -> list[Any]:
    delta: dict[str, Any] = {"content": call}
    if isinstance(call, Call):
        function = {"name": call.tool, "arguments": json.dumps(call.input)}
        delta = {"tool_calls": [{"index": 0, "id": uuid4().hex, "type": "function", "function": function}]}
    return [
        {"choices": [{"index": 0, "delta": {"role": "assistant", **delta}}]},
        {"choices": [{"index": 0, "delta": {}, "finish_reason": "stop" if isinstance(call, str) else "tool_calls"}]},
        "[DONE]",
    ]


def openai_responses(call: Call | str) -> list[Any]:
    item: dict[str, Any]
    if isinstance(call, str):
        item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": call}]}
    elif isinstance(call.input, str):
        item = {"type": "custom_tool_call", "call_id": uuid4().hex, "name": call.tool, "input": call.input}
    else:
        item = {"type": "function_call", "call_id": uuid4().hex, "name": call.tool, "arguments": json.dumps(call.input)}
    return [
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": "r"}},
    ]


def gemini(call: Call | str) -> list[Any]:
    part = {"text": call} if isinstance(call, str) else {"functionCall": {"name": call.tool, "args": call.input}}
    return [{"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}]


def anthropic(call: Call | str) -> list[Any]:
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{uuid4().hex}", "type": "message", "role": "assistant", "content": [], "model": "m"}
    block: dict[str, Any] = {"type": "text", "text": ""}
    delta = {"type": "text_delta", "text": call}
    stop_reason = "end_turn"
    if isinstance(call, Call):
        stop_reason = "tool_use"
        block = {"type": "tool_use", "id": f"toolu_{uuid4().hex}", "name": call.tool, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call.input)}
    return [
        {"type": "message_start", "message": {**message, "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": stop_reason}, "usage": usage},
        {"type": "message_stop"},
    ]


FORMATS = {
    "/chat/completions": openai_chat,
    "/responses": openai_responses,
    ":streamGenerateContent": gemini,
    "/messages": anthropic,
}


@dataclass
class Model:
    url: str = ""
    script: list[Call | str] = field(default_factory=list)
    """Tool calls, and the words that end a turn."""
    heard: list[str] = field(default_factory=list)
    """The body of every request that offered tools."""

    def reply(self, path: str, body: str) -> list[Any] | None:
        encode = next((encode for end, encode in FORMATS.items() if path.split("?")[0].endswith(end)), None)
        if not encode:
            return None
        # A request with no tools, or for an answer of a fixed shape, is a side job such as naming the session.
        request = json.loads(body)
        if not request.get("tools") or "format" in request.get("text", {}):
            return encode("done")
        self.heard.append(body)
        call = self.script.pop(0) if self.script else "done"
        return encode(Call(call.tool, call.input(body)) if isinstance(call, Call) and callable(call.input) else call)


@contextmanager
def serve() -> Iterator[Model]:
    model = Model()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            events = model.reply(self.path, self.rfile.read(int(self.headers["content-length"])).decode())
            self.send_response(200 if events else 404)
            self.send_header("content-type", "text/event-stream")
            self.end_headers()
            for event in events or []:
                name = f"event: {event['type']}\n" if isinstance(event, dict) and "type" in event else ""
                self.wfile.write(f"{name}data: {event if isinstance(event, str) else json.dumps(event)}\n\n".encode())

        def log_message(self, format: str, *args: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        model.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield model
        finally:
            server.shutdown()
