"""Measures what a row costs a game in each recorder: to a file, to a viewer, and with no viewer."""

import socket
import tempfile
import threading

from programs import PROBES, finish, start

FRAMES, AGENTS, PAUSE_MS = 200, 100, 5


def drain(viewer):
    while True:
        with viewer.accept()[0] as game:
            while game.recv(1 << 20):
                pass


with socket.create_server(
    ("127.0.0.1", 0)
) as listening, socket.socket() as deaf, tempfile.TemporaryDirectory() as folder:
    deaf.bind(("127.0.0.1", 0))
    threading.Thread(target=drain, args=[listening], daemon=True).start()
    print("microseconds a row: file, viewer, no viewer")
    for language, probe in PROBES.items():
        places = [f"{folder}/game.jsonl", listening.getsockname()[1], deaf.getsockname()[1]]
        runs = [[finish(start(*probe, place, FRAMES, AGENTS, PAUSE_MS))[1] for _ in range(3)] for place in places]
        print(f"{language:12}" + "".join(f"{min(spent) / FRAMES / AGENTS:8.2f}" for spent in runs))
