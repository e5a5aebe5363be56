"""Lets in only the referee's own browser, as Jupyter does."""

from secrets import compare_digest, token_urlsafe

from flask import abort, redirect, request
from werkzeug import Response

HOST = "127.0.0.1"
# Maps and crests carry their colours in style attributes, and a map's picture is a data URL.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "font-src 'self' data:; connect-src 'self'; frame-src 'self'; form-action 'self'; "
    "frame-ancestors 'self'; base-uri 'none'"
)
_HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def _is_same(given: str, token: str) -> bool:
    return compare_digest(given.encode(errors="replace"), token.encode())


class Guard:
    """Holds the two tokens of one run of the desk: that of its address, and that of its forms."""

    def __init__(self, port: int) -> None:
        self.host = HOST if port == 80 else f"{HOST}:{port}"
        self.cookie = f"desk-{port}"  # a browser shares its cookies among all ports
        self.token, self.form_token = token_urlsafe(24), token_urlsafe(24)
        self.address = f"http://{self.host}/?token={self.token}"

    def admit(self) -> Response | None:
        """Refuse a request unless it is the referee's. The address's token is exchanged for a cookie."""
        origin = f"http://{self.host}"
        if request.headers.get("Host") != self.host or request.headers.get("Origin", origin) != origin:
            abort(403)
        if request.method == "GET" and _is_same(request.args.get("token", ""), self.token):
            response = redirect("/", 303)
            response.set_cookie(self.cookie, self.token, httponly=True, samesite="Strict")
            return response
        if not _is_same(request.cookies.get(self.cookie, ""), self.token):
            abort(403)
        is_write = request.method not in ("GET", "HEAD")
        if is_write and not _is_same(request.form.get("token", ""), self.form_token):
            abort(403)
        return None


def add_headers(response: Response) -> Response:
    if request.endpoint in ("static", "frame.shared") and response.status_code < 400:
        response.headers["Cache-Control"] = "private, max-age=300"  # a click then asks for no script
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response
