"""Reads the prompt's lines from a pipe, and splits a line into words."""

import codecs
import sys
from collections.abc import Iterator
from itertools import count

from commands.cli.shell import output
from commands.files.play.words import command_words
from commands.files.private import refuse_secret
from commands.files.text import STDIN, InputFiles, decode, read_bytes
from ledger import limits
from ledger.errors import BadInput

_WIDE = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_LONGEST = 4 * limits.LINE  # in bytes


def piped_lines() -> Iterator[str]:
    """Yield each line as it arrives, decoded as a file would be. Stop at one that can't be read."""
    for number in count(1):
        if not (data := sys.stdin.buffer.readline(_LONGEST + 1)):
            return
        inputs = InputFiles()
        try:
            if len(data) > _LONGEST:
                limits.check(len(data), limits.LINE, "characters in a line", "Shorten it.")
            if data.startswith(_WIDE) or b"\0" in data:  # UTF-16 can't be cut at a byte
                data += read_bytes(STDIN, limits.PLAY_BYTES)
            refuse_secret(data, STDIN)
            text = decode(data, STDIN, inputs)
        except BadInput as error:
            raise BadInput(
                f"Line {number} of the pipe can't be read, so nothing was recorded from there on.",
                f"{error.message.removeprefix('-, line 1: ')}\n{error.hint}\n"
                "`campaign record -` reads a whole pipe, and takes --encoding.",
            ) from None
        for remark in inputs.remarks:
            output.say(remark)
        yield from text.removesuffix("\n").split("\n")


def prompt_words(line: str) -> list[str]:
    remarks: list[str] = []
    words = command_words(line.lstrip("\ufeff"), remarks)
    for remark in remarks:
        output.say(remark)
    return words
