"""`gmtool serve` as a program of its own, on loopback."""

import os
import socket
import subprocess
import sys
import time

import httpx
from selectolax.lexbor import LexborHTMLParser

PATIENCE = 60


class RealServer:
    def __init__(self, **environment):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.home, self.environment = f"http://127.0.0.1:{self.port}", os.environ | environment

    def __enter__(self):
        command = [sys.executable, "-m", "gmtool", "serve", "--port", str(self.port)]
        self.program = subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE, text=True)
        self.owners_link = self.program.stdout.readline().strip()
        return self

    def __exit__(self, *fault):
        self.program.kill()
        self.program.communicate()

    def visitor(self, link=""):
        client = httpx.Client(base_url=self.home, headers={"Origin": self.home}, timeout=PATIENCE, verify=False)
        assert not link or client.post(link).status_code == 303
        return client


def send(client, what, match="match", **fields):
    page = LexborHTMLParser(client.get(f"/match/{match}/settings").text)
    seen = {key: page.css_first(f"input[name={key}]").attributes["value"] for key in ("stamp", "seen")}
    return client.post(f"/match/{match}/do/{what}", data={"screen": "phase"} | seen | fields)


def until(holds):
    began = time.monotonic()
    while not holds():
        assert time.monotonic() - began < PATIENCE
        time.sleep(0.05)
