"""A small learning record store on loopback, whose faults a test chooses."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

HANG_UP = "hang up"


class Store:
    """It keeps a batch whole or not at all, and never changes a statement that it has."""

    def __init__(self, tls=None):
        self.statements, self.posts, self.headers = {}, [], []
        self.faults = []
        """Answers that come first, one a POST: `HANG_UP`, or a status, a body and headers."""
        self.judge = lambda batch: None
        """May give such an answer for a batch."""
        self.after_storing = lambda: None
        """May give one too, in place of the news that the batch is stored."""
        self.on_repeat, self.on_get = 409, 200
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.store = self
        self._server.handle_error = lambda *_: None
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.address = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}/xAPI"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def post(self, batch):
        self.posts.append([each["id"] for each in batch])
        if answer := self.faults.pop(0) if self.faults else self.judge(batch):
            return answer
        if any(each["id"] in self.statements for each in batch):
            return self.on_repeat, ""
        self.statements |= {each["id"]: each for each in batch}
        return self.after_storing() or (200, json.dumps([each["id"] for each in batch]))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        store, body = self.server.store, self.rfile.read(int(self.headers["Content-Length"]))
        store.headers.append(self.headers)
        answer = store.post(json.loads(body)) if self.path == "/xAPI/statements" else (404, "")
        if answer != HANG_UP:
            self._answer(*answer)

    def do_GET(self):
        store = self.server.store
        found = store.statements[self.path.removeprefix("/xAPI/statements?statementId=")]
        self._answer(store.on_get, json.dumps(found) if store.on_get == 200 else "")

    def _answer(self, status, text, headers=None):
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in {"Content-Length": len(text.encode()), **(headers or {})}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(text.encode())

    def log_message(self, *_):
        pass
