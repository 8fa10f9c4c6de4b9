"""Sends a game's agents to feelforce, or to a file. Copy this file into your game: it needs only Python 3.10.

    from feelforce import Recorder
    trace = Recorder("pygame")
    trace.agent(time, "orc 1", position, velocity=velocity, target=goal, forces={"seek": seek})

A vector is a sequence, or anything with x, y and perhaps z. Use a recorder from one thread at a time.
"""

import atexit
import json
import math
import select
import socket
import sys
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic, sleep
from typing import Any

# While this many bytes wait for a slow viewer, whole frames are dropped.
MOST_WAITING = 4 << 20
RETRY_SECONDS = 1.0
CLOSING_SECONDS = 1.0


class _File:
    def __init__(self, name: str) -> None:
        self._file = open(name, "wb", buffering=0)

    def exchange(self, waiting: bytearray) -> bytes:
        del waiting[: self._file.write(waiting)]
        return b""

    def close(self) -> None:
        self._file.close()


class _Link:
    def __init__(self, address: tuple[str, int]) -> None:
        self._socket = socket.socket()
        self._socket.setblocking(False)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket.connect_ex(address)

    def exchange(self, waiting: bytearray) -> bytes:
        """Sends what it can without waiting, and returns what has come. Raises OSError if the viewer has gone."""
        readable, writable, failed = select.select([self._socket], [self._socket], [self._socket], 0)
        received = self._socket.recv(1 << 16) if readable else b""
        if failed or (readable and not received):
            raise ConnectionError
        with suppress(BlockingIOError):
            del waiting[: self._socket.send(waiting) if writable else 0]
        return received

    def close(self) -> None:
        self._socket.close()


@dataclass
class _Param:
    given: float
    value: float
    low: float
    high: float
    declared: float | None = None


class Recorder:
    def __init__(self, engine: str = "", file: str = "", port: int = 7878, address: str = "127.0.0.1") -> None:
        """Starts `file` afresh, or with no file looks for `feelforce listen` once a second."""
        self.dropped = 0
        """How many rows were not sent."""
        self._engine, self._file, self._address = engine, file, (address, port)
        self._output: _File | _Link | None = None
        self._next_try = -math.inf
        self._waiting, self._received = bytearray(), b""
        self._params: dict[str, _Param] = {}
        self._time = math.nan
        self._keeps_rows = False
        self._told_dropped = 0
        atexit.register(self.close)

    def agent(self, time: float, id: str | int, position: Any, **fields: Any) -> None:
        """Call for each agent at each frame, with the frame's time in seconds. The fields are a trace's columns."""
        if time != self._time or len(self._waiting) > 2 * MOST_WAITING:
            self._time = time
            self.flush()
        if self._keeps_rows:
            self._write({"time": time, "id": str(id), "position": position} | fields)
        else:
            self.dropped += 1

    def param(self, name: str, value: float, low: float, high: float) -> float:
        """Call at each frame. Gives `value`, or what its slider was set to since the game last changed it."""
        param = self._params.setdefault(name, _Param(value, value, low, high))
        if value not in (param.given, param.value):
            param.value = value
        param.given = value
        return param.value

    def flush(self) -> None:
        """Sends the rows so far and takes in sliders' values. A new frame's first row does this too."""
        try:
            if not self._output and monotonic() >= self._next_try:
                self._open()
            if self._output:
                self._declare()
                self._receive(self._output.exchange(self._waiting))
        except OSError as error:
            if self._file:
                print(f"feelforce: {error}", file=sys.stderr)
            self._disconnect()
        self._keeps_rows = bool(self._output) and len(self._waiting) < MOST_WAITING

    def close(self) -> None:
        """Waits at most a second for a slow viewer. It is called when the program ends."""
        self._next_try, deadline = math.inf, monotonic() + CLOSING_SECONDS
        self.flush()
        while self._waiting and monotonic() < deadline:
            sleep(0.001)
            self.flush()
        self._disconnect()

    def _open(self) -> None:
        # Opening a file again would empty it.
        self._next_try = math.inf if self._file else monotonic() + RETRY_SECONDS
        self._output = _File(self._file) if self._file else _Link(self._address)
        if self._engine:
            self._write({"engine": self._engine})

    def _disconnect(self) -> None:
        if self._output:
            self._output.close()
        self.dropped += self._waiting.count(b'{"time":')
        self._output, self._waiting, self._received = None, bytearray(), b""
        self._keeps_rows, self._told_dropped = False, 0
        for param in self._params.values():
            param.declared = None

    def _declare(self) -> None:
        if len(self._waiting) >= MOST_WAITING:
            return
        for name, param in self._params.items():
            if param.declared != param.value and math.isfinite(param.value):
                param.declared = param.value
                self._write({"param": name, "value": param.value, "min": param.low, "max": param.high})
        if self._told_dropped != self.dropped:
            self._told_dropped = self.dropped
            self._write({"dropped": self.dropped})

    def _receive(self, received: bytes) -> None:
        *lines, rest = (self._received + received).split(b"\n")
        self._received = rest[:MOST_WAITING]
        for line in lines:
            with suppress(ValueError, KeyError, TypeError, OverflowError, RecursionError):
                message = json.loads(line)
                if math.isfinite(message["value"]):
                    self._params[message["set"]].value = float(message["value"])

    def _write(self, message: dict[str, Any]) -> None:
        self._waiting += (json.dumps(_plain(message), separators=(",", ":")) + "\n").encode()


def _plain(value: Any) -> Any:
    """What JSON can hold. It has no NaN, so that goes as text."""
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if isinstance(value, (str, int)):
        return value
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items() if item is not None}
    if isinstance(value, complex):
        return _plain([value.real, value.imag])
    if hasattr(value, "x") and hasattr(value, "y"):
        # In something that has no z, such as a rectangle, w is a width.
        return [
            _plain(getattr(value, axis)) for axis in ("xyzw" if hasattr(value, "z") else "xy") if hasattr(value, axis)
        ]
    if hasattr(value, "__len__"):
        return [_plain(item) for item in value]
    return _plain(float(value)) if hasattr(value, "__float__") else str(getattr(value, "name", value))
