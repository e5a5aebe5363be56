"""Finds the chat in a zip, among its photos and documents."""

import io
import lzma
import zlib
from collections.abc import Callable
from pathlib import PurePosixPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from commands.files.bulk import ZIP_INDEX_BYTES, check_zip_bulk
from commands.files.chat.forms.unsupported import SHEET
from commands.files.chat.messages import ChatFile
from ledger import limits
from ledger.words.text import quoted, some

_TEXTS = (".txt", ".json", ".csv", ".html")
_MOST_CANDIDATES = 10
_UNPACK = "Unpack it, and give the chat's own file."


def _name(member: ZipInfo) -> str:
    return PurePosixPath(member.filename).name


def _read(archive: ZipFile, member: ZipInfo, size: int) -> bytes:
    with archive.open(member) as file:
        return file.read(size)


def unpacked(data: bytes | None, is_whatsapp: Callable[[bytes], bool], source: ChatFile) -> bytes:
    """Return the chat in a zip. With no `data` the zip is read in place, so its photos may be of any size."""
    try:
        with source.path.open("rb") if data is None else io.BytesIO(data) as file:
            size = file.seek(0, io.SEEK_END)
            file.seek(max(0, size - ZIP_INDEX_BYTES))
            check_zip_bulk(file.read(), _UNPACK)
            with ZipFile(file) as archive:
                return _chat(archive, is_whatsapp, source)
    except (BadZipFile, OSError, EOFError, ValueError, RuntimeError, zlib.error, lzma.LZMAError):
        raise source.refusal(
            "is a zip that is damaged, cut short or locked", "Export the chat again."
        ) from None


def _chat(archive: ZipFile, is_whatsapp: Callable[[bytes], bool], source: ChatFile) -> bytes:
    """Pick the one file in the zip that is the chat, or refuse the zip."""
    names = archive.namelist()
    if "xl/workbook.xml" in names:
        raise source.refusal(*SHEET)
    if "[Content_Types].xml" in names or "mimetype" in names:
        raise source.refusal("is a document or a workbook, not a chat's text")
    texts = [
        each for each in archive.infolist() if each.filename.lower().endswith(_TEXTS) and _name(each)[0] != "."
    ]
    if len(texts) > 1:
        texts = [each for each in texts if is_whatsapp(_read(archive, each, 1000))] or texts
    if not texts:
        raise source.refusal("is a zip with no chat in it")
    if sum(each.file_size for each in texts) > limits.FILE_BYTES:
        raise source.refusal(
            f"is over the limit of {limits.FILE_BYTES // 1_000_000} MB of text, once unpacked",
            "Unpack it, and delete the older messages.",
        )
    # A player may have attached another chat. The true one names it.
    read = [(_name(each), _read(archive, each, each.file_size)) for each in texts[:_MOST_CANDIDATES]]
    own = [
        text
        for name, text in read
        if not any(other is not text and name.encode() in other for _, other in read)
    ]
    if len(own) != 1 or len(texts) > _MOST_CANDIDATES:
        listed = some([quoted(_name(each)) for each in texts], 5)
        raise source.refusal(f"is a zip with several files that could be the chat: {listed}", _UNPACK)
    return own[0]
