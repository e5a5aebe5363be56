"""A file that holds a secret is never quoted, whichever command it is given to."""

import shutil
from pathlib import Path

import pytest

TOKEN = "sEcReT-t0ken"
ADDRESSES = [
    f"https://discord.example/api/webhooks/123/{TOKEN}",
    f"https://telegram.example/bot123:{TOKEN}/sendMessage?chat_id=-100",
]
READERS = [
    "record {}",
    "import results {}",
    "import dice {} --die D6",
    "import chat {}",
    "import ledger {} --file other.campaign",
    "restore {}",
    "compare {}",
    "new Other --map {}",
    "new Other --rules {}",
    "new Other --size 4x4 --picture {}",
    "picture {}",
    "change-map {} --reason slip",
    "change-rules {} --reason slip",
]


@pytest.fixture(autouse=True)
def war(own_folder, campaign):
    campaign("new War --size 4x4")


def said(answer):
    assert answer.status != 0
    return " ".join((answer.out + answer.err).split())


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("war.campaign.webhook", f"{ADDRESSES[0]}\n", "utf-8"),
        ("war.campaign.WEBHOOK.txt", f"our chat: {ADDRESSES[0]}\n", "utf-8"),
        ("renamed.csv", f'"{ADDRESSES[1]}"\r\n', "utf-16"),
    ],
)
def test_an_address_is_refused_unquoted(campaign, reader, name, text, encoding):
    Path(name).write_text(text, encoding=encoding)
    answer = said(campaign(reader.format(name), status=None))
    assert TOKEN not in answer and "secret address" in answer


@pytest.mark.parametrize("reader", READERS)
def test_a_dice_secret_is_refused_unquoted(campaign, reader):
    campaign("dice commit")
    [key] = Path().glob("*.key")
    for name in (key, shutil.copy(key, "renamed.txt")):
        answer = said(campaign(reader.format(name), status=None))
        assert key.read_text()[:12] not in answer and "secret of the committed dice" in answer


@pytest.mark.parametrize("line", ["record -", "import chat -", "import results -", "record"])
def test_a_piped_address_is_refused_unquoted(campaign, line):
    answer = said(campaign(line, status=None, stdin=f"{ADDRESSES[0]}\n"))
    assert TOKEN not in answer and "secret address" in answer


def test_an_address_given_as_the_ledger_is_not_quoted(campaign):
    Path("war.campaign.webhook").write_text(ADDRESSES[0])
    assert TOKEN not in said(campaign("status --file war.campaign.webhook", status=None))


def test_a_chat_that_only_mentions_an_address_is_read(campaign):
    campaign("join Red --capital B2")
    Path("chat.txt").write_text(f"Red: {ADDRESSES[0]}\nRed: !place B2\n")
    assert "B2" in campaign("import chat chat.txt").out
