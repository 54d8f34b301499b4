"""Plays a script against a server in synch mode, and prints the transcript.

    python3 record.py trainer.script rcssserver | gzip -9n > trainer.transcript.gz
    python3 record.py trainer.script reasm serve

A line of a script is one of these:

    set NAME=VALUE    a parameter of the server
    step [CYCLES]     every client that was asked to think says `done`, so many times
    CLIENT DATAGRAM   the client sends this; its name's start tells the port, as in `coach_l`

The transcript repeats each line but the settings after `>`, and then lists what each client got.
The tests in src/server play the same scripts.
"""

import os
import select
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HOST = "127.0.0.1"
PATIENCE_S = 30
# These hold chance, or the ports and paths of one run, so only their names are kept.
NAME_ONLY = ("(see ", "(server_param ", "(player_param ", "(player_type ")


def open_socket() -> socket.socket:
    opened = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    opened.bind((HOST, 0))
    return opened


class Client:
    def __init__(self, port: int) -> None:
        self.socket, self.server = open_socket(), (HOST, port)
        self.mail: list[str] = []
        self.thinking = False

    def send(self, text: str) -> None:
        self.socket.sendto(text.encode() + b"\0", self.server)

    def collect(self, wait_s: float = 0) -> bool:
        """Takes what has come. Says whether there was anything."""
        before = len(self.mail)
        while select.select([self.socket], [], [], wait_s)[0]:
            datagram, self.server = self.socket.recvfrom(8192)
            text, wait_s = datagram.decode().rstrip("\0"), 0
            if text == "(think)":
                if self.thinking:
                    sys.exit("the server did not wait for `done`; try on a quieter machine")
                self.thinking = True
            name = next((name for name in NAME_ONLY if text.startswith(name)), None)
            self.mail.append(f"{name}...)" if name else text.replace("\n", "\\n"))
        return len(self.mail) > before


class Session:
    def __init__(self, ports: dict[str, int]) -> None:
        self.ports = ports
        self.clients: dict[str, Client] = {}
        deadline = time.monotonic() + PATIENCE_S
        while not self.knock(0.2):
            if time.monotonic() > deadline:
                sys.exit("the server does not answer")

    def knock(self, wait_s: float) -> bool:
        """Has a stranger refused on each port, which shows that the server has read them."""
        for port in self.ports.values():
            stranger = Client(port)
            stranger.send("knock")
            if not stranger.collect(wait_s):
                return False
        return True

    def settle(self) -> None:
        if not (self.knock(PATIENCE_S) and self.knock(PATIENCE_S)):
            sys.exit("the server has stopped answering")
        for client in self.clients.values():
            client.collect()

    def await_think(self) -> None:
        """The first client, who must be a player, keeps the server from running ahead."""
        first = next(iter(self.clients.values()))
        while not first.thinking:
            if not first.collect(PATIENCE_S):
                sys.exit("the first client is not asked to think")
        self.settle()

    def play(self, line: str) -> None:
        name, _, text = line.partition(" ")
        if name == "step":
            for _ in range(int(text or 1)):
                for client in self.clients.values():
                    if client.thinking:
                        client.thinking = False
                        client.send("(done)")
                self.await_think()
        else:
            if name not in self.clients:
                role = name.partition("_")[0]
                self.clients[name] = Client(self.ports.get(role, self.ports["player"]))
            self.clients[name].send(text)
            self.await_think()
        print(">", line)
        for name, client in self.clients.items():
            for text in client.mail:
                print(name, text)
            client.mail.clear()


def main(script: str, *command: str) -> None:
    lines = [line for line in Path(script).read_text().splitlines() if line[:1] not in ("", "#")]
    with open_socket() as first, open_socket() as second, open_socket() as third:
        numbers = [free.getsockname()[1] for free in (first, second, third)]
    names = ["port", "coach_port", "olcoach_port"]
    settings = [f"server::{name}={number}" for name, number in zip(names, numbers, strict=True)]
    settings += ["server::synch_mode=true"]
    settings += [line.removeprefix("set ") for line in lines if line.startswith("set ")]
    if command[-1] == "serve":
        settings = [f"--set={setting}" for setting in settings]
    with tempfile.TemporaryDirectory() as home:
        server = subprocess.Popen(
            [*command, *settings],
            cwd=home,
            env={**os.environ, "HOME": home},
            stdout=subprocess.DEVNULL,
        )
        try:
            session = Session(dict(zip(["player", "trainer", "coach"], numbers, strict=True)))
            for line in lines:
                if not line.startswith("set "):
                    session.play(line)
        finally:
            server.kill()
            server.wait()


if __name__ == "__main__":
    main(*sys.argv[1:])
