"""Serve a small model on this machine with `transformers serve`, and let it play Kuhn poker."""

import socket
import subprocess
import sys
import time

import intrigue_agents

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
with socket.create_server(("127.0.0.1", 0)) as free:
    port = free.getsockname()[1]
command = ["serve", MODEL, "--host", "127.0.0.1", "--port", str(port), "--device", "cpu"]
server = subprocess.Popen([sys.executable, "-m", "transformers.cli.transformers", *command])
try:
    while server.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                break
        time.sleep(0.5)
    agent = f"llm:model={MODEL},url=http://127.0.0.1:{port}/v1,max_tokens=12,parallel=1"
    result = intrigue_agents.match(
        "kuhn_v0", agent, "random", games=2, on_illegal="forfeit", max_decisions=20
    )
    print(result)
    assert result.statistics["a"]["replies"] > result.statistics["a"]["unreadable_replies"]
finally:
    server.terminate()
