"""A long chat in each form: a message a minute, each with its own time, and an order in every fiftieth."""

import json
from collections.abc import Iterator
from datetime import datetime, timedelta

MESSAGES = 100_000
SETUP = [
    "new Chat --size 6x5 --set empires.by_post=true",
    "join Red --capital D3",
    "join Blue --capital A1",
    "place Red D3 D3 D3",
    "place Blue A2 A1 A1",
    "roll-moves --dice 2,1,1,1,3,3",
]
_TEXTS = {
    "WhatsApp, Android": "{at:%m/%d/%y, %I:%M\u202f%p} - {name}: {text}\n",
    "WhatsApp, iPhone": "[{at:%d/%m/%Y, %H:%M:%S}] ~\u202f{name}: {text}\r\n",
    "Telegram, copied": "{name}, [{at:%d.%m.%Y %H:%M}]\n{text}\n\n",
    "Discord, copied": "{name} — {at:%m/%d/%y, %I:%M %p}\n{text}\n",
    "Discord, CSV": '"100000000000000001","{name}","{at:%Y-%m-%dT%H:%M:%S}.1140000+00:00","{text}","",""\n',
    "typed lines": "{name}: {text}\n",
}


def chats() -> Iterator[tuple[str, str]]:
    start = datetime.now().astimezone() - timedelta(minutes=MESSAGES - 200)
    talk = [
        (
            ("Red", "Blue", "Green")[n % 3],
            start + timedelta(seconds=n * 60 + n % 60),
            f"Кто идёт в клуб? Game {n} was close!\nSee you at 18:00 🎲" if n % 50 else "!move 1 C2",
        )
        for n in range(MESSAGES)
    ]
    for form, shape in _TEXTS.items():
        header = "AuthorID,Author,Date,Content,Attachments,Reactions\n" * form.endswith("CSV")
        yield form, header + "".join(shape.format(name=name, at=at, text=text) for name, at, text in talk)
    telegram = [
        {
            "type": "message",
            "date": f"{at:%Y-%m-%dT%H:%M:%S}",
            "date_unixtime": str(int(at.timestamp())),
            "from": name,
            "text": text,
            "text_entities": [{"type": "plain", "text": text}],
        }
        for name, at, text in talk
    ]
    yield "Telegram, JSON", json.dumps({"messages": telegram}, ensure_ascii=False, indent=1)
    discord = [
        {
            "type": "Default",
            "timestamp": at.isoformat(),
            "content": text,
            "author": {"name": name.lower(), "discriminator": "0000", "nickname": name, "roles": []},
            **{empty: [] for empty in ("attachments", "embeds", "stickers", "reactions", "mentions")},
        }
        for name, at, text in talk
    ]
    yield "Discord, JSON", json.dumps({"messages": discord}, ensure_ascii=False, indent=1)
