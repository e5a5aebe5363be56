"""From a file to a chat."""

from pathlib import Path

from commands.files.chat.messages import Chat, Message
from commands.files.text import InputFiles, read_text


def read_chat(path: Path, inputs: InputFiles) -> Chat:
    messages: list[Message] = []
    for line in read_text(path, inputs).split("\n"):
        name, colon, text = line.partition(":")
        if colon and not line.lstrip().startswith("!"):
            messages.append(Message((name.strip(),), None, text.strip()))
        elif messages:
            messages[-1].text += f"\n{line}"
    return Chat("typed lines", messages)
