"""The chat reads the orders that the games declare, and needs no command line."""

import subprocess
import sys

import pytest
from msgspec import structs

from commands.files.chat.messages import ChatMessage
from commands.rules.core.chat_orders import OPPONENT
from commands.rules.engine.game import ChatOrder
from commands.rules.games import CHAT_ORDERS
from ledger.schema.empires.orders import Ally
from projections.views.core.lines import bare_line
from tests.support.givens import placed

WITHOUT_TYPER = """
import sys
from pathlib import Path

from commands.app.campaign import Campaign
from commands.app.requests import ChatImport, Request
from commands.files.chat.reading import read_chat
from commands.files.text import InputFiles

chat = read_chat(Path("chat.txt"), InputFiles())
receipt = Campaign(Path("club.campaign")).record(Request(ChatImport([chat], None, False)))
print(*(each.entry.order.command for each in receipt.recorded))
print([name for name in sys.modules if name.startswith(("typer", "click", "commands.cli"))])
"""


def test_a_chat_is_imported_without_typer(campaign, tmp_path):
    for line in ("new club --rules league --file club.campaign", "join Red", "join Blue"):
        campaign(line)
    (tmp_path / "chat.txt").write_text("Red: !challenge Blue\nRed: !won Blue 13-7\nBlue: !confirm\n")
    done = subprocess.run([sys.executable, "-c", WITHOUT_TYPER], capture_output=True, text=True, check=False)
    assert done.stdout.splitlines() == ["challenge battle", "[]"], done.stderr


@pytest.mark.parametrize(
    ("needs_both", "senders", "recorded"),
    [(False, ["Red"], ["ally Red Blue"]), (True, ["Red"], []), (True, ["Red", "Blue"], ["ally Blue Red"])],
)
def test_declaring_an_order_is_enough_for_a_chat_to_take_it(monkeypatch, needs_both, senders, recorded):
    ally = ChatOrder(("ally",), Ally, (OPPONENT,), "Blue", lambda state, order, choice: [])
    monkeypatch.setitem(CHAT_ORDERS, "ally", structs.replace(ally, needs_both=needs_both))
    table, other = placed(players=2), {"Red": "Blue", "Blue": "Red"}
    receipt = table.import_chat([ChatMessage((name,), None, f"!ally with {other[name]}") for name in senders])
    assert [bare_line(each.entry, table.state.names) for each in receipt.recorded] == recorded
