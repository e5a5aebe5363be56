"""Who may use the desk, and which files it may touch."""

import io
import re
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from ledger import limits
from ledger.storage import store
from tests.support.desk import Desk

RECORD = "/c/War/record"
OUTSIDE = "outside the desk"


@pytest.fixture(autouse=True)
def club(own_folder, campaign, monkeypatch, tmp_path):
    """The desk's folder is `club`, and beside it lie files that it must leave alone."""
    campaign("new Private --rules league")
    Path("private.toml").write_text('extends = "league"')
    Path("private.play").write_text("note hidden-words")
    Path("private.csv").write_text("Home,Away,Score\nhidden,words,1-0")
    Path("club").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    monkeypatch.chdir("club")
    campaign("new War --size 4x4")


def entries():
    return len(store.read(Path("War.campaign")))


def run(desk, command):
    return desk.post("/c/War/command", command=command).text


def outside():
    return {path.name: path.is_file() and path.read_bytes() for path in Path("..").iterdir()}


def test_the_token_of_the_address_becomes_a_cookie_for_this_port(desk):
    answer = desk.app.test_client().get(desk.guard.address)
    assert answer.location == "/"
    assert re.fullmatch(r"desk-8123=[\w-]{32}; HttpOnly; Path=/; SameSite=Strict", answer.headers["Set-Cookie"])


@pytest.mark.parametrize("query", ["", "?token=", "?token=wrong", "?token=я"])
def test_nothing_is_served_without_the_token(desk, query):
    stranger = desk.app.test_client()
    for rule in desk.app.url_map.iter_rules():
        path = re.sub("<[^>]*>", "1", rule.rule.replace("<ledger>", "War"))
        method = "GET" if "GET" in rule.methods else "POST"
        answer = stranger.open(path + query, method=method, data={"token": desk.guard.form_token})
        assert answer.status_code == 403 and "War" not in answer.text and desk.guard.token not in answer.text


def test_the_cookie_of_an_earlier_run_is_refused(desk):
    desk.client.set_cookie(desk.guard.cookie, Desk().guard.token, domain="127.0.0.1")
    assert desk.get("/").status_code == 403


@pytest.mark.parametrize("host", ["elsewhere.example:8123", "localhost:8123", "127.0.0.1:8124", "127.0.0.1"])
def test_another_host_is_refused_even_with_the_token(desk, host):
    client = desk.app.test_client(use_cookies=False)
    headers = {"Host": host, "Cookie": f"{desk.guard.cookie}={desk.guard.token}"}
    assert client.get("/", headers=headers).status_code == 403
    assert client.get(f"/?token={desk.guard.token}", headers=headers).status_code == 403
    assert client.get("/", headers=headers | {"Host": desk.guard.host}).status_code == 200


def test_a_write_needs_a_post_with_the_forms_own_token(desk):
    for token in ("", "wrong", desk.guard.token):
        assert desk.post(RECORD, line="note hello", token=token).status_code == 403
    assert desk.get(f"{RECORD}?line=note+hello&seen=1&token={desk.guard.form_token}").status_code == 405
    assert entries() == 1


@pytest.mark.parametrize("origin", ["http://127.0.0.1:8124", "https://elsewhere.example", "null"])
def test_a_form_from_another_origin_is_refused(desk, origin):
    form = {"token": desk.guard.form_token, "seen": 1, "line": "note hello"}
    assert desk.client.post(RECORD, data=form, headers={"Origin": origin}).status_code == 403
    assert entries() == 1


def test_every_answer_forbids_scripts_from_elsewhere_and_in_the_page(desk):
    for answer in (desk.get("/c/War/"), desk.get("/nowhere"), desk.app.test_client().get("/")):
        assert "default-src 'none'; script-src 'self';" in answer.headers["Content-Security-Policy"]


def test_the_browser_may_keep_scripts_and_no_page(desk):
    with desk.get("/static/desk.js") as script:
        assert "max-age" in script.headers["Cache-Control"]
    assert desk.get("/c/War/").headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize("page", ["https://elsewhere.example", "//elsewhere.example", "/\\elsewhere.example"])
def test_a_form_leads_back_only_to_the_desk(desk, page):
    assert desk.client.post("/language", data={"token": desk.guard.form_token, "back": page}).location == "/"


@pytest.mark.parametrize(
    "command",
    [
        "record ../private.play",
        "record ~/private.play",
        "record '{parent}/private.play'",
        "record inner.play",
        "status --file ../Private.campaign",
        "--file ../Private.campaign note hello",
        "new Other --file ../Other.campaign",
        "new Other --rules ../private.toml",
        "new Other --rules inner.toml",
        "new Other --map ../private.csv",
        "change-rules inner.toml --reason why",
        "correct 1 --add 'change-rules ../private.toml --reason why' --reason why",
        "import results ../private.csv --join",
        "import chat ../private.play",
        "import ledger ../Private.campaign --file Other.campaign",
        "advance ../private.play",
        "compare ../Private.campaign",
        "restore ../Private.campaign",
        "try-rules ../private.toml",
        "export ../page.html",
        "export new/../../page.html",
        "backup ../copies/",
        "rules --out ../rules.toml",
        "draw-map ../draw.html",
        "demo ../demo",
    ],
)
def test_no_path_leads_out_of_the_folder(desk, command):
    Path("inner.play").write_text("import results ../private.csv --join")
    Path("inner.toml").write_text('extends = "../private.toml"')
    before = outside()
    page = run(desk, command.format(parent=Path("..").resolve()))
    assert OUTSIDE in page and "hidden-words" not in page
    assert (outside(), entries()) == (before, 1)


@pytest.mark.parametrize("name", [r"..\page.html", r"C:\page.html", r"\page.html", "CON"])
def test_a_windows_path_writes_nothing_outside(desk, name):
    """On Windows each is refused, and elsewhere it is only an odd name."""
    before = outside()
    page = run(desk, f"export '{name}'")
    assert outside() == before
    assert "notice refused" in page or Path(name).resolve().parent == Path.cwd()


def test_no_link_leads_out_of_the_folder(desk):
    with suppress(OSError):
        Path("up").symlink_to("..", target_is_directory=True)
    if not Path("up").is_symlink():  # Wine makes none, and reports no error
        pytest.skip("this user may not make links")
    Path("Linked.campaign").symlink_to("../Private.campaign")
    Path("uploads").symlink_to("..", target_is_directory=True)
    Path("linked.toml").write_text('extends = "empires"')
    Path("linked.map.csv").symlink_to("../private.csv")
    before = outside()
    for command in ("record up/private.play", "export up/page.html", "new Other --rules linked.toml"):
        assert OUTSIDE in run(desk, command)
    assert OUTSIDE in desk.post("/c/War/bring", kind="chat", file=(io.BytesIO(b"a,b"), "sheet.csv")).text
    assert desk.get("/c/Linked/").status_code == 404 and "Private" not in desk.get("/").text
    assert outside() == before


def test_the_environment_names_no_ledger_for_the_desk(desk, monkeypatch):
    monkeypatch.setenv("CAMPAIGN_FILE", "../Private.campaign")
    before = outside()
    run(desk, "note hello")
    assert (outside(), entries()) == (before, 2)


def test_paths_within_the_folder_and_our_own_samples_are_read(desk, campaign):
    Path("turns").mkdir()
    Path("base.toml").write_text('extends = "league"')
    Path("turns/own.toml").write_text('extends = "../base.toml"')
    run(desk, "new Cup --rules turns/own.toml")
    assert Path("Cup.campaign").exists()
    shutil.copy("War.campaign", "turns/copy.campaign")
    campaign("join Red --capital A1 --file turns/copy.campaign")
    assert "notice done" in run(desk, "compare turns/copy.campaign --out more.play")
    assert "join Red" in Path("more.play").read_text()


def test_the_command_line_is_not_confined_afterwards(desk, campaign):
    desk.get("/")
    campaign("status --file ../Private.campaign")


def test_no_secret_file_is_served_or_echoed(desk, campaign):
    campaign("dice commit")
    Path("War.campaign.webhook").write_text("https://discord.example/api/webhooks/1/sEcReT-address")
    Path("War.campaign.token").write_text(".".join(["sEcReT" * 5] * 3))
    for path in [*Path().glob("War.campaign.*")]:
        secret, copy = path.read_text().strip(), shutil.copy(path, "renamed.toml")
        places = ("", "static/", "static/../", "shared/", "rules/", "c/War/download/", "c/War/download/../")
        for name in (path.name, copy):
            pages = [desk.get(f"/{place}{name}").text for place in places]
            pages += [run(desk, f"{verb} {name}") for verb in ("record", "import chat", "try-rules", "compare")]
            assert not any(secret in page for page in pages)


@pytest.mark.parametrize("command", ["record", "record -", "import chat -", "open", "--install-completion"])
def test_no_command_waits_for_a_terminal(desk, command, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)  # to read it would be a fault
    printed = desk.app.config["SHELL"].run(command.split(), Path("War.campaign"), 1)
    assert printed.status == 2


def test_an_oversized_upload_is_refused_unread(desk):
    length = {"CONTENT_LENGTH": str(limits.FILE_BYTES + 1)}
    kind = "multipart/form-data; boundary=x"
    answer = desk.client.post("/c/War/bring", data=b"", content_type=kind, environ_overrides=length)
    assert answer.status_code == 413 and "too large" in answer.text
    assert not Path("uploads").exists()


def test_an_upload_cant_choose_its_place(desk):
    before = outside()
    for name in ("../../private.csv", "..\\War.campaign", ".."):
        desk.post("/c/War/bring", kind="chat", file=(io.BytesIO(b"Home,Away,Score"), name))
    assert (outside(), entries(), len([*Path("uploads").iterdir()])) == (before, 1, 3)
