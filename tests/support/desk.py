"""The desk of the test's folder: through Flask's test client, or served to a browser."""

import re
import threading
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE, Popen
from urllib.parse import unquote, urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from werkzeug.serving import make_server

from commands.app.campaign import Campaign
from commands.cli.shell.dispatch import desk_shell
from commands.desk.app import create_app
from commands.desk.safety import HOST, Guard
from projections.output.page.writing import CompiledTemplates
from tests.support.processes import CAMPAIGN

_COMPILED = CompiledTemplates()


def _app(guard, stop):
    """Each test has a desk of its own, but they needn't each compile its templates."""
    app = create_app(desk_shell(), guard, stop)
    app.jinja_env.bytecode_cache = _COMPILED
    return app


class Desk:
    """A referee who has opened the printed address. Redirects are followed."""

    def __init__(self, stop=lambda: None):
        self.guard = Guard(8123)
        self.app = _app(self.guard, stop)
        self.app.config["SERVER_NAME"] = self.guard.host
        self.client = self.app.test_client()
        self.client.get(self.guard.address)

    def get(self, path, **options):
        return self.client.get(path, follow_redirects=True, **options)

    def post(self, path, data=None, **fields):
        """Sends a form with its token, as from a fresh page, unless `seen` says otherwise."""
        form = {"token": self.guard.form_token}
        if path.startswith("/c/"):
            name = path.split("/")[2]
            entries = len(Campaign(Path(f"{unquote(name)}.campaign")).history.log)
            form |= {"seen": entries, "back": f"/c/{name}/"}
        return self.client.post(path, data=form | (data or {}) | fields, follow_redirects=True)


@contextmanager
def served():
    """Yields the address of a desk that runs in a thread."""
    server = make_server(HOST, 0, None, threaded=True)
    guard, one_at_a_time = Guard(server.port), threading.Lock()
    app = _app(guard, lambda: None)

    def answer(environ, start_response):
        with one_at_a_time:
            return app(environ, start_response)

    server.app = answer
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    try:
        yield guard.address
    finally:
        server.shutdown()


class OpenedDesk:
    """`campaign open` in a process of its own, and a visitor who has followed its address."""

    def __init__(self, folder, *options):
        command = [CAMPAIGN, "open", str(folder), "--no-browser", *options]
        self.process = Popen(command, stdout=PIPE, stderr=PIPE, encoding="utf-8")
        self.address = self.process.stdout.readline().split()[-1]
        self.root = self.address.partition("/?")[0]
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        with self._opener.open(self.address) as answer:
            self.token = re.search(r'name="token" value="(.*?)"', answer.read().decode())[1]

    def ask(self, path, **form):
        """Gets a page, or sends a form and gets the page that follows."""
        data = urlencode(form | {"token": self.token}).encode() if form else None
        with self._opener.open(self.root + path, data) as answer:
            return answer.read().decode()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.communicate()
