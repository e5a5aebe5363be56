"""From a file to text, whatever saved it."""

import codecs
import re
import sys
from pathlib import Path

from msgspec import Struct, structs

from commands.files.code_pages import code_page, pipe_pages, piped_page
from commands.files.private import refuse_secret
from ledger import limits
from ledger.errors import BadInput
from ledger.storage.files import typed_path
from ledger.words.dates import DateOrder
from ledger.words.text import quoted

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_PASTED = re.compile(r"(?m)^```\w* *$|\x1b\[[0-9;]*m")  # a chat's code fence, a terminal's colours
_LOST_LETTERS = re.compile(r"(?<![\w?!])\?{2,}|[^\W\d]\?+[^\W\d]+(?![\w=])")
STDIN = Path("-")


class InputFiles(Struct):
    """How to read the referee's files, and what the readers have to tell them."""

    folder: Path = Path()
    encoding: str | None = None
    dates: DateOrder | None = None
    remarks: list[str] = []

    def with_options(self, encoding: str | None = None, dates: DateOrder | None = None) -> "InputFiles":
        return structs.replace(self, encoding=encoding or self.encoding, dates=dates or self.dates)

    def path(self, name: str) -> Path:
        return self.folder / typed_path(name)


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    data = read_even_if_secret(path, limit)
    refuse_secret(data, path)
    return data


def read_even_if_secret(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    try:
        if path == STDIN:
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with path.open("rb") as file:
                data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise BadInput(f"{path} can't be read: {cause}.", "Check the file's name and folder.") from None
    check_size(data, path, limit)
    return data


def check_size(data: bytes, path: Path, limit: int) -> None:
    if len(data) > limit:
        raise BadInput(
            f"{path} is over the limit of {limit // 1_000_000} MB for such a file.", "Split it, or trim it."
        )


def read_text(path: Path, inputs: InputFiles, limit: int = limits.TABLE_BYTES) -> str:
    return decode(read_bytes(path, limit), path, inputs)


def decode(data: bytes, path: Path, inputs: InputFiles) -> str:
    """The text, with `\\n` at the end of each line."""
    text = as_saved(data, path, inputs).replace("\r\n", "\n").replace("\r", "\n")
    return _PASTED.sub("", text) if "```" in text or "\x1b" in text else text


def as_saved(data: bytes, path: Path, inputs: InputFiles) -> str:
    """The text, with its own line ends."""
    marked = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    encoding = marked or inputs.encoding or _detect(data, path, inputs)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        hint = "Name its encoding with --encoding, or save it again as UTF-8."
        raise BadInput(f"{path}, line {line}: this is not {encoding} text.", hint) from None
    except (LookupError, ValueError):
        raise BadInput(
            f"{quoted(encoding)} is not an encoding.",
            "Try utf-8, windows-1251, windows-1252, windows-1250, cp866 or mac-roman.",
        ) from None
    if "\0" in text:
        raise BadInput(f"{path} is not a text file.", "Save it as plain text, in UTF-8.")
    if path == STDIN and pipe_pages() and (lost := _LOST_LETTERS.search(text)):
        inputs.remarks.append(
            f"Warning: the pipe may have turned letters into {quoted(lost[0])}. If so, undo it and use a file."
        )
    return text.replace("\ufeff", "").removesuffix("\x1a")


def _detect(data: bytes, path: Path, inputs: InputFiles) -> str:
    start = data[:4000]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > 4 * min(even, odd) and len(data) % 2 == 0:
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError as error:
        first = error.start
    else:
        return "utf-8"
    if 0 in start:
        return "latin-1"  # no text at all, as `decode` will say
    line = data[:first].count(b"\n") + 1
    if re.search(rb"(?:[\xd0\xd1][\x80-\xbf]){3}|[a-z]\xc3[\xa0-\xbf]", data):
        raise BadInput(
            f"{path}, line {line}: this file mixes UTF-8 with another encoding.", "Retype that line."
        )
    if path == STDIN and (page := piped_page(data, pipe_pages(), inputs.remarks)):
        return page
    return code_page(data, first, path, inputs.remarks)


def numbered_lines(text: str, path: Path) -> list[tuple[int, str]]:
    """The lines that aren't blank."""
    if text.count("\n") > limits.ROWS:
        raise BadInput(f"{path} is over the limit of {limits.ROWS:,} lines.", "Split it.")
    return [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
