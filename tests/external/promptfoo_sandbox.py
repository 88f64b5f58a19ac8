"""Runs promptfoo against a scripted server, in a network namespace with only loopback.

In the working directory, it reads `config.yaml` and `replies.json` (a failing and a passing reply
for each final message), and writes `results.json` and `requests.json`.
"""

import json
import socket
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

PORT = 8400
requests = []


class ScriptedReplyHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        requests.append(request | {"authorization": self.headers["authorization"]})
        last = request["messages"][-1]["content"]
        if request["model"] == "grader":
            text = json.dumps({"pass": "A GOOD REPLY" in last, "reason": "scripted"})
        else:
            text = json.loads(Path("replies.json").read_text())[last][request["model"]]
        choice = {"message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
        self.send_response(200)
        self.send_header("content-type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [choice]}).encode())

    def log_message(self, *_):
        pass


if __name__ == "__main__":
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit("promptfoo sends telemetry. Run this in a network namespace with only loopback.")
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    Thread(
        target=HTTPServer(("127.0.0.1", PORT), ScriptedReplyHandler).serve_forever, daemon=True
    ).start()
    subprocess.run([sys.argv[1], "eval", "-c", "config.yaml", "-o", "results.json", "--no-cache"])
    Path("requests.json").write_text(json.dumps(requests))
