"""Fetches the chats that a command names as `discord:…`, before the ledger is locked."""

from datetime import date
from pathlib import Path
from typing import Any

from commands.app.chat.accounts import ChatAccounts
from commands.app.chat.inbox import turn_start
from commands.app.posting.bot import PERMISSIONS, Bot
from commands.app.requests import ChatImport
from commands.app.session import Session
from commands.files.chat.forms.discord import read_export
from commands.files.chat.messages import Chat, ChatFile
from commands.files.text import InputFiles
from ledger import limits
from ledger.errors import BadInput
from ledger.schema.ids import PlayerId
from ledger.words.text import some


def _discord_accounts(session: Session, chats: list[Chat]) -> dict[PlayerId, str]:
    """Map players to their accounts, with those that these chats will bind when they are imported."""
    accounts = ChatAccounts(session.history, session.state)
    for chat in chats:
        for message in chat.messages:
            accounts.bind(message)
    return {player: account for (service, account), player in accounts.owners.items() if service == "discord"}


def fetch_chats(work: ChatImport, session: Session, inputs: InputFiles) -> list[Chat]:
    """Read the request's channels, and then the players' private chats with the bot."""
    bot = Bot(session.path)
    # A report of the last turn may still wait, and may have been edited since.
    since = work.since or turn_start(session.history, 1).at

    def as_chat(channel: str, messages: list[dict[str, Any]]) -> Chat:
        lines = sum(str(message["content"]).count("\n") + 1 for message in messages)
        limits.check(lines, limits.CHAT_ROWS, "lines in a chat", "Give a later --since.")
        source = ChatFile(Path(f"discord:{channel}"), inputs, date.today())
        return read_export({"channel": {"id": channel}, "messages": messages}, source)

    chats = []
    for channel in dict.fromkeys(source for source in work.discord if source != "private"):
        if (messages := bot.messages(channel, since)) is None:
            hint = f"{PERMISSIONS}\nIf the channel really is empty, write anything in it."
            raise BadInput(f"Discord shows the bot no messages in channel {channel}.", hint)
        if not all(message["content"] for message in messages):
            bot.check_content_switch()
        chats.append(as_chat(channel, messages))
    if "private" not in work.discord:
        return chats

    state, accounts = session.state, _discord_accounts(session, work.chats + chats)
    private = Chat("Discord", [])
    for player in state.players.active():
        if player not in accounts:
            continue
        if opened := bot.private_channel(accounts[player]):
            private.messages += as_chat(opened, bot.messages(opened, since) or []).messages
        else:
            inputs.remarks.append(f"Warning: Discord won't open the bot's chat with {state.name(player)}.")
    if unknown := [state.name(player) for player in state.players.active() if player not in accounts]:
        inputs.remarks.append(
            f"Warning: the private messages of {some(unknown)} can't be read "
            "until they are seen in a channel that you give as discord:CHANNEL_ID."
        )
    return [*chats, private]
