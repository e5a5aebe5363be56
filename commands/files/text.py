"""Read a file as text, whatever program saved it, and refuse one that is too large to parse."""

import codecs
import os
import re
import sys
from itertools import islice
from pathlib import Path

from msgspec import Struct, structs

import campaigns
from ledger import limits
from ledger.errors import BadInput
from ledger.storage.files import confined, with_home
from ledger.words.dates import DateOrder
from ledger.words.text import listing, quoted

_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_NAME_IT = (
    "Save it again as UTF-8, or name its encoding: --encoding windows-1251 (Cyrillic), "
    "windows-1252 (Western), windows-1250 (Central European), cp866 (DOS) or mac-roman."
)
_ACCENTED_WORD = re.compile(r"(?<!\w)\w{0,30}[^\0-\x7f](?:\w|[^\0-\x7f]){0,30}")
_PASTED = re.compile(r"(?m)^```\w* *$|\x1b\[[0-9;]*m")  # a chat's code fence, a terminal's colours
_LOST_LETTERS = re.compile(r"(?<![\w?!])\?{2,}|[^\W\d]\?+[^\W\d]+(?![\w=])")
STDIN = Path("-")
_LONGEST = 2000  # bytes, in any encoding
_ADDRESS = re.compile(rb"https?://\S+/(?:webhooks/[^/\s]+/|bot[0-9]+:)\S+", re.I)
BOT_TOKEN = re.compile(r"(?:Bot +)?([\w-]{20,}\.[\w-]{5,}\.[\w-]{25,})", re.ASCII)  # Discord's
_DICE_SECRET = re.compile(rb"(?=.*[a-f])[0-9a-f]{64}", re.I)  # digits alone could be a log of rolls
_AROUND = b" \t\r\n\"'\xef\xbb\xbf\xff\xfe"  # spaces, quotes and byte order marks
ZIP_INDEX_BYTES = 20_000_000  # a zip lists its files at its end, and this much holds far more than the limit


class InputFiles(Struct):
    """Holds the options for reading the referee's files, and collects the readers' remarks."""

    folder: Path = Path()
    encoding: str | None = None
    dates: DateOrder | None = None
    remarks: list[str] = []
    unquoted: dict[str, str] = {}  # each remark that quotes a file's words, as it reads without them

    def with_options(self, encoding: str | None = None, dates: DateOrder | None = None) -> "InputFiles":
        return structs.replace(self, encoding=encoding or self.encoding, dates=dates or self.dates)

    def remark_quoting(self, remark: str, unquoted: str) -> None:
        self.remarks.append(remark)
        self.unquoted[remark] = unquoted

    def path(self, name: str) -> Path:
        return _readable(self.folder / with_home(name))


def _readable(path: Path) -> Path:
    """Refuse a path that is out of the desk's reach, unless it is one of our own presets and samples."""
    return path if Path(os.path.normpath(path)).is_relative_to(campaigns.FOLDER) else confined(path)


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    data = read_even_if_secret(path, limit)
    refuse_secret(data, path)
    return data


def read_even_if_secret(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    try:
        if path == STDIN:
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with _readable(path).open("rb") as file:
                data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise BadInput(f"{path} can't be read: {cause}.", "Check the file's name and folder.") from None
    check_size(data, path, limit)
    return data


def check_size(data: bytes, path: Path, limit: int) -> None:
    if len(data) > limit:
        hint = "Split it, or trim it."
        raise BadInput(f"{path} is over the limit of {limit // 1_000_000} MB for such a file.", hint)


def read_text(path: Path, inputs: InputFiles, limit: int = limits.TABLE_BYTES) -> str:
    return decode(read_bytes(path, limit), path, inputs)


def decode(data: bytes, path: Path, inputs: InputFiles) -> str:
    """Turn a file's bytes into text whose lines end in `\\n`, without code fences or terminal colours."""
    text = as_saved(data, path, inputs).replace("\r\n", "\n").replace("\r", "\n")
    return _PASTED.sub("", text) if "```" in text or "\x1b" in text else text


def as_saved(data: bytes, path: Path, inputs: InputFiles) -> str:
    """Turn a file's bytes into text, keeping its own line ends."""
    named = None if data.startswith(_BYTE_ORDER_MARKS) else inputs.encoding
    encoding = named or _find_encoding(data, path)
    not_text = BadInput(f"{path} is not a text file: it holds a NUL byte.", "Save it as plain text, in UTF-8.")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        if b"\0" in data and encoding == "utf-8":
            raise not_text from None
        raise BadInput(f"{path}, line {line}: this is not {encoding} text.", _NAME_IT) from None
    except (LookupError, ValueError):
        raise BadInput(f"{quoted(encoding)} is not an encoding.", _NAME_IT) from None
    if "\0" in text:
        raise not_text
    if not named and not encoding.startswith("utf"):
        words = dict.fromkeys(match[0] for match in islice(_ACCENTED_WORD.finditer(text), 100))
        read = f"Read {'the pipe' if path == STDIN else path.name} as {encoding}"
        sample, remedy = listing(map(quoted, islice(words, 4))), "If that is wrong, use --encoding."
        inputs.remark_quoting(f"{read}, with {sample}. {remedy}", f"{read}. {remedy}")
    if path == STDIN and console_page() and (lost := _LOST_LETTERS.search(text)):
        warning = "Warning: the pipe may have turned letters into {}. If so, undo it and use a file."
        inputs.remark_quoting(warning.format(quoted(lost[0])), warning.format("question marks"))
    return text.replace("\ufeff", "").removesuffix("\x1a")


def _find_encoding(data: bytes, path: Path) -> str:
    """Name a file's encoding: UTF-8 if it begins as that, or else the one that charset-normalizer finds."""
    # UTF-16 has a NUL byte beside each plain letter, and can pass for UTF-8.
    is_wide = data.count(0) > 1 or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    # Each line that isn't plain ASCII is taken from shortly before its first other byte.
    runs = re.finditer(rb"[\x80-\xff][^\r\n]*", data)
    lines = (data[max(0, run.start() - 40) : run.end()].splitlines()[-1] + b"\n" for run in runs)
    first = next(lines, b"")
    if data.startswith(codecs.BOM_UTF8) or (not is_wide and first.decode("utf-8", "ignore").encode() == first):
        return "utf-8"
    from charset_normalizer import from_bytes

    if is_wide:
        sample, candidates = data, ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
    else:
        # The library looks at only a few places in a long text, and misjudges a very short one.
        sample = (first + b"".join(islice(lines, 500)))[:2500] * 10
        page = console_page() if path == STDIN else None
        candidates = [page] if page else ["windows-1251", "windows-1252"]
    match = from_bytes(sample, cp_isolation=candidates, threshold=0.5, preemptive_behaviour=False).best()
    # Where nothing fits, reading it as UTF-8 names the line at fault.
    return match.encoding.replace("cp125", "windows-125") if match else "utf-8"


def console_page() -> str | None:
    """Return the code page in which a Windows console writes to a pipe. Other systems have none."""
    page = None
    if sys.platform == "win32":
        from ctypes import windll

        page = f"cp{windll.kernel32.GetConsoleOutputCP() or windll.kernel32.GetOEMCP()}"
    return page


def numbered_lines(text: str, path: Path) -> list[tuple[int, str]]:
    """List the lines that aren't blank, each with its number."""
    if text.count("\n") > limits.ROWS:
        raise BadInput(f"{path} is over the limit of {limits.ROWS:,} lines.", "Split it.")
    return [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]


def refuse_secret(data: bytes, path: Path) -> None:
    """Refuse a posting address, a bot token or a dice secret. It is known by its content too, if renamed."""
    content = data.replace(b"\0", b"").strip(_AROUND) if len(data) <= _LONGEST else b""
    hint = "Keep it private, and name the file that you meant."
    if path.name.lower().endswith((".webhook", ".webhook.txt")) or _ADDRESS.fullmatch(content):
        raise BadInput(f"{path} holds the secret address that posts are sent to, so it isn't read.", hint)
    if path.name.lower().endswith((".token", ".token.txt")) or BOT_TOKEN.fullmatch(content.decode("latin-1")):
        raise BadInput(f"{path} holds the secret token of a Discord bot, so it isn't read.", hint)
    if re.search(r"\.[0-9a-f]{8}\.key$", path.name, re.I) or _DICE_SECRET.fullmatch(content):
        raise BadInput(f"{path} holds the secret of the committed dice, so it isn't read.", hint)


def check_json_bulk(text: str, hint: str) -> None:
    """Refuse JSON of very many items, before a parser makes an object, many times larger, of each."""
    # Punctuation inside strings counts too, and the limits leave room for it.
    limits.check(text.count("{"), limits.JSON_OBJECTS, "objects in a JSON file", hint)
    limits.check(text.count(",") + text.count("["), limits.JSON_VALUES, "values in a JSON file", hint)


def check_zip_bulk(data: bytes, hint: str) -> None:
    """Count the entries of a zip's index by their signature. `data` is the zip, or its end."""
    limits.check(data[-ZIP_INDEX_BYTES:].count(b"PK\x01\x02"), limits.ZIP_FILES, "files in a zip", hint)
