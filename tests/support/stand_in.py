"""A stand-in for Discord and Telegram on the loopback address. It refuses what their documents say they do."""

import json
from email import message_from_bytes
from email.policy import HTTP
from http.server import BaseHTTPRequestHandler, HTTPServer
from io import BytesIO
from threading import Event, Thread
from urllib.parse import parse_qsl, urlsplit

from PIL import Image

TOKEN = "s3cr3t-T0KEN"
SILENCE, HANG_UP = "silence", "hang up"


def _fields(content_type, body):
    if content_type == "application/json":
        return json.loads(body)
    form = message_from_bytes(f"Content-Type: {content_type}\r\n\r\n".encode() + body, policy=HTTP)
    fields = {}
    for part in form.iter_parts():
        data = part.get_payload(decode=True)
        name = part.get_param("name", header="content-disposition")
        fields[name] = Image.open(BytesIO(data)) if part.get_filename() else data.decode()
    return fields


def _length(text):
    return len(text.encode("utf-16-le")) // 2


def telegram_error(status, description, **parameters):
    return status, {"ok": False, "error_code": status, "description": description, "parameters": parameters}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, url = self.server, urlsplit(self.path)
        fields = _fields(self.headers["Content-Type"], self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append((url.path, dict(parse_qsl(url.query)), fields))
        scripted = server.script.pop(0) if server.script else None
        if scripted == SILENCE:
            server.over.wait(5)
        elif scripted != HANG_UP:
            service = self.discord if url.path.startswith("/api/") else self.telegram
            self.answer(*(scripted or service(*server.requests[-1])))

    def do_GET(self):
        self.server.requests.append((self.path, {}, {}))
        self.answer(200, {"ok": True})

    def discord(self, path, query, fields):
        payload = json.loads(fields["payload_json"]) if "payload_json" in fields else fields
        message = payload.get("content") or fields.get("files[0]")
        if not self.headers["User-Agent"].startswith("DiscordBot ("):
            return 403, {}
        if path != f"/api/webhooks/1/{TOKEN}":
            return 401, {"code": 50027, "message": "Invalid Webhook Token"}
        if not message or _length(payload.get("content", "")) > 2000:
            return 400, {"code": 50035, "message": "Invalid Form Body"}
        self.server.chat.append(message)
        self.server.could_ping |= payload.get("allowed_mentions") != {"parse": []}
        return (200, {"id": "7"}) if query.get("wait") == "true" else (204, "")

    def telegram(self, path, query, fields):
        bot, method = path.split("/")[1:]
        message = fields[{"sendMessage": "text", "sendPhoto": "photo"}[method]]
        if bot != f"bot1:{TOKEN}":
            return telegram_error(401, "Unauthorized")
        if str(fields.get("chat_id")) != "-100":
            return telegram_error(400, "Bad Request: chat not found")
        if "parse_mode" in fields | query or (method == "sendMessage" and not 0 < _length(message) <= 4096):
            return telegram_error(400, "Bad Request")
        self.server.chat.append(message)
        return 200, {"ok": True, "result": {}}

    def answer(self, status, data, headers=None):
        body = (data if isinstance(data, str) else json.dumps(data)).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class StandIn(HTTPServer):
    """`script` holds answers to give in place of the usual ones; None is a usual one."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler, bind_and_activate=False)
        self.socket.bind(self.server_address)  # HTTPServer's own way looks a name up
        self.server_activate()
        self.script, self.requests, self.chat, self.could_ping, self.over = [], [], [], False, Event()
        self.root = f"http://127.0.0.1:{self.socket.getsockname()[1]}"
        self.discord = f"{self.root}/api/webhooks/1/{TOKEN}"
        self.telegram = f"{self.root}/bot1:{TOKEN}/sendMessage?chat_id=-100"
        Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def close(self):
        self.over.set()
        self.shutdown()
        self.server_close()
