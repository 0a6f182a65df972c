"""A server on loopback that speaks the chat protocol, and fails as it is told to."""

import http.server
import json
import threading
import time


def completion(content):
    message = {"role": "assistant", "content": content}
    return {"choices": [{"message": message}], "usage": {"total_tokens": 7}}


class Stub(http.server.ThreadingHTTPServer):
    """It gives the answers in `script`, each (status, body, headers) or a pause, and then moves."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.requests = [], []
        self.agent = f"llm:model=stub,url=http://127.0.0.1:{self.server_port}/v1"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def handle_error(self, *_):
        """A client that timed out has hung up."""


class _Handler(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Authorization"], request))
        answer = self.server.script.pop(0) if self.server.script else 0
        if isinstance(answer, int | float):
            time.sleep(answer)
            move = 1 + len(request["messages"][1]["content"]) % 2
            answer = 200, completion(f"I think so.\nMove: {move}"), {}
        status, body, headers = answer
        content = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
