import base64
import json
import os
import ssl

import pytest
import trustme

from drillbay.errors import UnusableError
from drillbay.records.xapi.endpoint import endpoint_from_environment
from tests.support.command_line import drillbay
from tests.support.small_pack import small_pack
from tests.xapi.attempts import PASSWORD, USERNAME, edited, exported, of_length, recorded
from tests.xapi.store import HANG_UP

TOKEN = base64.b64encode(f"{USERNAME}:{PASSWORD}".encode()).decode()


def send(*words):
    """The exit code, and the counts that are not zero."""
    ran = drillbay("send", *words, "--json")
    keys = ("delivered", "unconfirmed", "rejected", "waiting", "elsewhere")
    return ran.code, {key: ran.json[key] for key in keys if ran.json[key]}


def kept():
    return drillbay("send", "--status", "--json").json["statements"]


def test_it_delivers_what_export_writes_and_only_once(store, attempt, tmp_path):
    assert send(attempt, attempt) == (0, {"delivered": 8})
    assert list(store.statements.values()) == exported(attempt, tmp_path)
    assert send(attempt) == send() == (0, {})
    assert "delivered to this store already" in drillbay("send", attempt).err
    (headers,) = store.headers
    assert headers["X-Experience-API-Version"] == "1.0.3"
    assert headers["Content-Type"] == "application/json"
    assert headers["Authorization"] == f"Basic {TOKEN}"
    assert kept() == []


def test_network_errors_429_and_5xx_are_tried_again(store, attempt, pauses):
    cut = (200, "[", {"Content-Length": 99})
    store.faults = [HANG_UP, (429, "", {"Retry-After": 7}), (500, ""), (503, ""), cut]
    assert send(attempt) == (0, {"delivered": 8})
    assert pauses == [0.5, 7, 2, 4, 8]


@pytest.mark.parametrize(
    ("faults", "mend"),
    [
        ([(503, "")] * 6, "later"),
        ([(429, "", {"Retry-After": 3600})], "later"),
        ([(429, "", {"Retry-After": "Fri, 31 Dec 2999 23:59:59 GMT"})], "later"),
        ([(401, "")], "DRILLBAY_LRS_PASSWORD"),
        ([(403, "")], "DRILLBAY_LRS_PASSWORD"),
        ([(404, "")], "xAPI address"),
        ([(200, "<html>Sign in to the guest network</html>")], "no learning record store"),
        ([(200, '["some other id"]')], "no learning record store"),
    ],
)
def test_the_queue_is_kept_and_needs_the_attempt_no_more(store, attempt, faults, mend):
    store.faults = list(faults)
    ran = drillbay("send", attempt, "--json")
    assert (ran.code, ran.json["waiting"], len(store.posts)) == (3, 8, len(faults))
    assert mend in ran.json["error"]
    attempt.unlink()
    assert send() == (0, {"delivered": 8})


@pytest.mark.parametrize("status", [400, 413])
def test_a_rejected_statement_is_kept_and_holds_up_no_other(store, attempt, tmp_path, status):
    bad = exported(attempt, tmp_path)[5]
    store.judge = lambda batch: bad in batch and (status, "Not \x1b[2Jthis one")
    assert send(attempt) == (3, {"delivered": 7, "rejected": 1})
    assert send() == (0, {})
    (entry,) = kept()
    assert (entry["statement"], entry["state"], entry["attempt"]) == (bad, "rejected", "a.attempt")
    assert f"{status} (Not [2Jthis one)" in drillbay("send", "--status").out
    store.judge = lambda batch: None
    assert send("--retry") == (0, {"delivered": 1})


def test_naming_an_attempt_again_mends_what_was_rejected(store, attempt, monkeypatch):
    store.judge = lambda batch: "drillbay://" in json.dumps(batch) and (400, "")
    assert send(attempt) == (3, {"rejected": 8})
    monkeypatch.setenv("DRILLBAY_XAPI_BASE", "https://example.org/xapi")
    assert send(attempt) == (0, {"delivered": 8})


def test_a_batch_that_is_too_large_is_split_in_order(store, attempt, tmp_path):
    store.judge = lambda batch: len(batch) > 2 and (413, "")
    assert send(attempt) == (0, {"delivered": 8})
    assert list(store.statements.values()) == exported(attempt, tmp_path)


@pytest.mark.parametrize("on_repeat", [204, 409])
def test_a_batch_that_the_store_has_in_part_loses_nothing(store, attempt, tmp_path, on_repeat):
    statements = exported(attempt, tmp_path)
    store.on_repeat, store.statements = on_repeat, {statements[2]["id"]: statements[2]}
    assert send(attempt) == (0, {"delivered": 8})
    assert len(store.statements) == 8


def test_a_conflict_is_a_delivery_only_if_the_statement_is_the_same(store, attempt, tmp_path):
    *_, other, same = exported(attempt, tmp_path)
    other["actor"]["account"]["name"] = "someone else"
    same |= {"stored": "2027-01-01T00:00:00Z", "authority": {"mbox": "mailto:a@example.org"}}
    same["timestamp"] = same["timestamp"].replace("Z", "000+00:00")
    same["result"]["score"]["scaled"] -= 3e-8
    del same["verb"]["display"], same["object"]["definition"]
    store.statements = {each["id"]: each for each in (other, same)}
    assert send(attempt) == (3, {"delivered": 7, "rejected": 1})
    assert [entry["id"] for entry in kept()] == [other["id"]]


@pytest.mark.parametrize("on_get", [403, 404, 501])
def test_a_conflict_that_cannot_be_read_back_is_kept_as_unconfirmed(store, attempt, on_get):
    answers = [HANG_UP]
    store.on_get, store.after_storing = on_get, answers.pop
    assert send(attempt) == (0, {"delivered": 8, "unconfirmed": 8})
    assert [entry["statement"] for entry in kept()] == list(store.statements.values())
    assert send(attempt) == (0, {})


@pytest.mark.parametrize("changed", ["ENDPOINT", "USERNAME"])
def test_another_store_gets_the_queue_only_on_request(
    store, new_store, attempt, monkeypatch, changed
):
    store.faults = [(401, "")]
    send(attempt)
    other = new_store() if changed == "ENDPOINT" else store
    monkeypatch.setenv(f"DRILLBAY_LRS_{changed}", other.address if other != store else "key-2")
    assert send() == (0, {"elsewhere": 8})
    assert not other.statements
    assert send("--adopt") == (0, {"delivered": 8})
    assert (len(other.statements), kept()) == (8, [])


def test_the_same_store_is_known_when_credentials_come_or_its_address_is_respelled(
    store, attempt, monkeypatch
):
    store.faults = [(401, "")]
    with monkeypatch.context() as patch:
        patch.delenv("DRILLBAY_LRS_USERNAME")
        patch.delenv("DRILLBAY_LRS_PASSWORD")
        assert send(attempt) == (3, {"waiting": 8})
    monkeypatch.setenv("DRILLBAY_LRS_ENDPOINT", f" HTTP{store.address[4:]}/statements/\r\n")
    assert send() == (0, {"delivered": 8})


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_no_redirect_is_followed(store, new_store, attempt, status):
    other = new_store()
    store.faults = [(status, "", {"Location": f"{other.address}/statements"})]
    ran = drillbay("send", attempt)
    assert (ran.code, "redirect" in ran.err, other.headers) == (3, True, [])


def test_loopback_goes_through_no_proxy(store, new_store, attempt, monkeypatch):
    proxy = new_store()
    monkeypatch.setenv("http_proxy", proxy.address.removesuffix("/xAPI"))
    monkeypatch.setenv("no_proxy", "")
    assert (send(attempt), proxy.headers) == ((0, {"delivered": 8}), [])


@pytest.mark.parametrize("status", [400, 401, 404, 500])
def test_no_secret_is_printed_or_stored_even_if_the_store_repeats_it(
    store, attempt, outbox, status
):
    echo = f"{USERNAME} {PASSWORD} {json.dumps(PASSWORD)} {TOKEN} {store.address}/statements"
    store.judge = lambda batch: (status, echo)
    runs = [drillbay("send", *words) for words in ([attempt], ["--json"], ["--status", "--json"])]
    seen = "".join(ran.out + ran.err for ran in runs).encode() + outbox.read_bytes()
    assert not [s for s in (USERNAME, "zq9x", TOKEN, "127.0.0.1") if s.encode() in seen]


def test_https_needs_a_certificate_that_is_trusted(new_store, attempt, monkeypatch, tmp_path):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    store = new_store(tls=tls)
    monkeypatch.setenv("DRILLBAY_LRS_ENDPOINT", store.address)
    ran = drillbay("send", attempt)
    assert (ran.code, "SSL_CERT_FILE" in ran.err, store.headers) == (3, True, [])
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    assert send() == (0, {"delivered": 8})


def test_there_is_no_default_endpoint(attempt, outbox):
    ran = drillbay("send", attempt, "--json")
    assert (ran.code, "DRILLBAY_LRS_ENDPOINT" in ran.json["error"]) == (2, True)
    assert drillbay("send", "--status").out == "The outbox is empty.\n"
    assert not outbox.exists()


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("http://lrs.invalid/xapi", "plain http"),
        ("http://localhost.lrs.invalid/xapi", "plain http"),
        ("https://key:hidden@lrs.invalid/xapi", "credentials in it"),
        ("https://lrs.invalid/xapi?key=hidden", "not an https address"),
        ("lrs.invalid/xapi", "not an https address"),
        ("https://lrs.invalid:port/", "not an https address"),
        ("https://lrs..invalid/", "not an https address"),
        ("https:///xapi", "not an https address"),
        ("ftp://lrs.invalid/", "not an https address"),
    ],
)
def test_an_unsafe_address_is_refused_and_not_repeated(monkeypatch, address, cause):
    monkeypatch.setenv("DRILLBAY_LRS_ENDPOINT", address)
    with pytest.raises(UnusableError, match=cause) as caught:
        endpoint_from_environment()
    assert "invalid" not in str(caught.value)


def test_a_folder_is_sent_less_what_is_damaged_or_may_still_be_running(store, attempt, tmp_path):
    (tmp_path / "broken.attempt").write_text("no")
    running = edited(of_length(tmp_path / "b", 5), tmp_path / "b.attempt", result=None)
    assert send(tmp_path) == (2, {"delivered": 8})
    (tmp_path / "broken.attempt").unlink()
    os.utime(running, (0, 0))
    assert send(tmp_path) == (0, {"delivered": 4})


def test_a_pattern_is_sent_less_a_guests_copy(store, attempt, tmp_path):
    recorded(tmp_path / "copy.attempt", small_pack(), seat=1)
    assert send(tmp_path / "*.attempt") == (0, {"delivered": 8})
