"""Names are only ever text, and other origins and those without the secret get nothing."""

import json
import threading
from collections.abc import Iterator
from functools import partial
from http.client import HTTPConnection
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Browser, Page, expect

from harness import ROOT, Starter, await_mind, run, serving

MARKUP = "</script><img src=x onerror=alert(1)>"
TEAM = "<img/src=x>"
FORMATION = (ROOT / "formations/4-4-2.toml").read_text()
SAVE = json.dumps({"text": FORMATION, "saved": None, "overwrite": True})


def test_a_team_named_with_markup_shows_as_text(
    page: Page, server: Starter, log: Path, tmp_path: Path
) -> None:
    file, exported = tmp_path / "<img src=x>.rcg", tmp_path / "match.html"
    file.write_text(log.read_text().replace(" reasm ", f" {TEAM} "))
    run("view", file, "--export", exported)
    assert "<img" not in exported.read_text()
    for url in [server("view", file), exported.as_uri()]:
        page.goto(f"{url}#tab=stats")
        expect(page.locator(".team.left")).to_have_text(TEAM)
        expect(page.locator(".figures th").first).to_have_text(TEAM)
        expect(page.locator("h1")).to_have_text(file.name)
        expect(page.locator("img")).to_have_count(0)


def test_a_module_named_with_markup_shows_as_text(
    page: Page, server: Starter, log: Path, tmp_path: Path
) -> None:
    team, exported = tmp_path / "team.toml", tmp_path / "match.html"
    team.write_text('network = "network.toml"')
    (tmp_path / "network.toml").write_text(
        f'goal = [{{ name = "<img>", condition = "calm" }}]\n'
        f'module = [{{ name = "{MARKUP}", behavior = "stand", effects = {{ calm = 1 }} }}]'
    )
    flags = [log, "--left", team, "--right", team, "--cycle", 9, "--player", "l7"]
    run("view", *flags, "--export", exported)
    assert "<img" not in exported.read_text()
    for url in [server("view", *flags), exported.as_uri()]:
        page.goto(url)
        await_mind(page, "l7", 9)
        expect(page.locator(".sentence")).to_contain_text(f"{MARKUP} for the goal “<img>”")
        page.keyboard.press("2")
        expect(page.locator(".graph .chosen title")).to_contain_text(MARKUP)
        expect(page.locator("img")).to_have_count(0)


@pytest.fixture
def editor(tmp_path: Path) -> Iterator[str]:
    """An editor whose file does not exist, and must not come to."""
    with serving("edit", tmp_path / "own/new.toml") as url:
        yield url


@pytest.fixture
def foreign(tmp_path: Path) -> Iterator[str]:
    """A page on another port of this machine."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_a_page_of_another_origin_can_neither_read_nor_change(
    browser: Browser, editor: str, foreign: str, tmp_path: Path
) -> None:
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(foreign)
        outcomes = page.evaluate(
            """async ([url, body]) => {
              const headers = { "content-type": "application/json" };
              const tries = await Promise.allSettled([
                fetch(url + "api/start"),
                fetch(url + "api/start", { mode: "no-cors" }),
                fetch(url + "api/save", { method: "POST", body, headers }),
                fetch(url + "api/save", { method: "POST", body, mode: "no-cors" }),
                import(url + "dom.js"),
              ]);
              const frame = Object.assign(document.createElement("iframe"), { src: url });
              await new Promise((loaded) => (document.body.appendChild(frame).onload = loaded));
              return tries.map((it) => it.status);
            }""",
            [editor, SAVE],
        )
        assert outcomes == ["rejected"] * 5
        assert page.frames[1].url != editor
        assert not (tmp_path / "own").exists()
        page.evaluate("url => { location.href = url }", editor)
        expect(page.locator(".pitch")).to_be_visible()


def test_the_server_takes_only_json_of_its_own_page(editor: str, tmp_path: Path) -> None:
    save = f"{urlsplit(editor).path}api/save"

    def status(body: str, **headers: str) -> int:
        connection = HTTPConnection(urlsplit(editor).netloc)
        connection.request("POST", save, body, {"Content-Type": "application/json"} | headers)
        response = connection.getresponse()
        assert "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]
        assert "Access-Control-Allow-Origin" not in response.headers
        return response.status

    assert urlsplit(editor).hostname == "127.0.0.1"
    assert status(SAVE, Host="rebound.test", Origin="http://rebound.test") == 403
    assert status(SAVE, Origin="http://127.0.0.1:1") == 403
    assert status(SAVE, **{"Sec-Fetch-Site": "same-site"}) == 403
    assert status(SAVE, **{"Content-Type": "text/plain"}) == 415
    assert status(SAVE.ljust(4 * 2**20 + 1)) == 413
    assert status(SAVE.replace("goalie", "keeper")) == 200
    assert not list(tmp_path.iterdir())
    assert status(SAVE.replace("{", f'{{"path": "{tmp_path}/other.toml", ', 1)) == 200
    assert list(tmp_path.rglob("*.toml")) == [tmp_path / "own/new.toml"]


def test_the_secret_stays_in_the_address_and_goes_to_no_other_port(
    browser: Browser, url: str, foreign: str
) -> None:
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{url}#cycle=30&player=l7")
        await_mind(page, "l7", 30)
        page.reload()
        await_mind(page, "l7", 30)
        with page.expect_request(foreign) as request:
            page.evaluate("url => { location.href = url }", foreign)
        assert urlsplit(url).path.strip("/") not in str(request.value.all_headers())
        assert context.storage_state() == {"cookies": [], "origins": []}
