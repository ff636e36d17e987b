import json
import ssl
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import trustme

from tests.support.command_line import drillbay


@pytest.fixture
def check(model, tmp_path, monkeypatch):
    """Checks a pack whose model is at a path of a server on loopback. It lists what was asked."""
    model.node(mesh=model.mesh(), scale=[0.1, 0.1, 0.1])
    content, asked, authority = model.glb(), [], trustme.CA()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(302 if self.path == "/plain" else 200)
            self.send_header("Location", f"http://127.0.0.1:{server.server_port}/m.glb")
            lengths = {"/vast": 1 << 40, "/cut": len(content) + 9}
            self.send_header("Content-Length", lengths.get(self.path, len(content)))
            self.end_headers()
            self.wfile.write(b"<" * len(content) if self.path == "/page" else content)

        def log_message(self, *_):
            pass

    def run(path, *flags):
        assets = [{"id": "m", "src": f"https://127.0.0.1:{server.server_port}{path}"}]
        steps = [{"goal": {"type": "inspect", "target": "m"}}]
        (pack := tmp_path / "p.json").write_text(
            json.dumps({"schema": 1, "assets": assets, "steps": steps})
        )
        return drillbay("check", pack, *flags), asked

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("drillbay.formats.downloads.cache_folder", lambda: tmp_path / "kernels")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield run
        server.shutdown()


def test_a_model_is_fetched_only_when_allowed_and_only_once(check):
    ran, asked = check("/m.glb")
    assert (ran.code, asked) == (2, [])
    assert "--allow-download" in ran.err
    assert check("/m.glb", "--allow-download")[0].code == 0
    ran, asked = check("/m.glb")
    assert (ran.code, asked) == (0, ["/m.glb"])


@pytest.mark.parametrize(
    ("path", "said"),
    [("/vast", "limit"), ("/cut", "cut short"), ("/plain", "not https"), ("/page", "not a glTF")],
)
def test_a_bad_answer_is_refused_and_not_kept(check, path, said):
    ran, asked = check(path, "--allow-download")
    assert (ran.code, asked) == (2, [path])
    assert said in ran.err
    assert "has not been downloaded" in check(path)[0].err
