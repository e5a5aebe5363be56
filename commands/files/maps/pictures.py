"""Prepares a club's picture to be stored: upright, scaled down, and with nothing in it but its pixels."""

import io
import struct
import warnings
from collections.abc import Iterable
from contextlib import closing, suppress

from PIL import Image, ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from ledger import limits
from ledger.errors import BadInput
from ledger.schema.land.picture import Anchor, Picture

KEPT_SIDE = 2048
KEPT_BYTES = 600_000  # every command reads and hashes them

_FORMATS = ("PNG", "JPEG", "WEBP")
_SAVE_AGAIN = "Open it in a picture editor, and save it as a PNG or a JPEG."
_ORIENTATION, _ON_ITS_SIDE = 0x0112, (5, 6, 7, 8)
_BARE_HEADER, _END_OF_JPEG = [("APP0", 14)], b"\xff\xd9"
_BROKEN = (OSError, ValueError, SyntaxError, EOFError, TypeError, IndexError, struct.error)


def picture_from(data: bytes, name: str, anchors: Iterable[Anchor] = ()) -> Picture:
    if len(data) > limits.PICTURE_BYTES:
        raise _too_big(name, f"{limits.PICTURE_BYTES // 1_000_000} MB")
    try:
        with warnings.catch_warnings(action="ignore"):
            original = _opened(data, name)
            is_fit = _is_fit_to_keep(original, data)
            image, size = _upright(original)
    except Image.DecompressionBombError:
        raise _too_big(name, f"{limits.PICTURE_PIXELS // 1_000_000} million pixels") from None
    except UnidentifiedImageError:
        raise BadInput(f"{name} is not a PNG, JPEG or WebP picture.", _SAVE_AGAIN) from None
    except _BROKEN:
        raise BadInput(f"{name} is damaged or cut short.", "Copy or download it again.") from None
    kept = data if is_fit else _encoded(image)
    return Picture(kept, "image/png" if kept.startswith(b"\x89PNG") else "image/jpeg", *size, tuple(anchors))


def _too_big(name: str, limit: str) -> BadInput:
    return BadInput(f"{name} is over the limit of {limit} for a picture.", "Save a smaller copy of it.")


def _opened(data: bytes, name: str) -> Image.Image:
    """Open a picture, and check it by its header before any pixel is decoded."""
    Image.MAX_IMAGE_PIXELS = limits.PICTURE_PIXELS
    image = Image.open(io.BytesIO(data), formats=_FORMATS)
    if image.width * image.height > limits.PICTURE_PIXELS:
        raise Image.DecompressionBombError  # which Pillow raises only at twice its limit
    if max(image.size) > limits.PICTURE_SIDE:
        raise _too_big(name, f"{limits.PICTURE_SIDE:,} pixels a side")
    if image.format == "WEBP" and image.width * image.height > limits.WEBP_PIXELS:
        limit = f"{limits.WEBP_PIXELS // 1_000_000} million pixels"
        raise BadInput(f"{name} is over the limit of {limit} for a WebP.", _SAVE_AGAIN)
    # A phone's JPEG may have a second frame, which is only a preview.
    if image.format != "MPO" and getattr(image, "is_animated", False):
        raise BadInput(f"{name} is animated.", "Save one frame of it as a PNG or a JPEG.")
    return image


def _is_fit_to_keep(image: Image.Image, data: bytes) -> bool:
    """Tell whether this is a small JPEG with no metadata, which another encoding would only worsen."""
    return (
        isinstance(image, JpegImageFile)
        and image.mode == "RGB"
        and "progressive" not in image.info
        and max(image.size) <= KEPT_SIDE
        and len(data) <= KEPT_BYTES
        and [(marker, len(body)) for marker, body in image.applist] == _BARE_HEADER
        and data.find(_END_OF_JPEG) == len(data) - len(_END_OF_JPEG)
    )


def _upright(image: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """Return the picture upright, in RGB and scaled down, with its original size."""
    width, height = image.size
    image.draft(None, (KEPT_SIDE, KEPT_SIDE))
    image.load()
    if image.getexif().get(_ORIENTATION) in _ON_ITS_SIDE:
        width, height = height, width
    if image.mode.startswith("I"):  # 16 bits of grey, which a conversion would clip to white
        image = image.point(lambda level: level / 257)
    with closing(image):  # frees its pixels, before scaling makes another copy of them
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((KEPT_SIDE, KEPT_SIDE), Image.Resampling.LANCZOS)
    with suppress(*_BROKEN):  # in writing odd EXIF back, once the pixels have been turned
        ImageOps.exif_transpose(image, in_place=True)
    bare = Image.new("RGB", image.size, "white")
    bare.paste(image, mask=image if image.mode == "RGBA" else None)
    return bare, (width, height)


def _saved(image: Image.Image, kind: str, **options: object) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def _encoded(image: Image.Image) -> bytes:
    """Encode a drawing of few colours as an exact PNG, and anything else as the best JPEG that fits."""
    if image.getcolors(256) and len(exact := _saved(image, "PNG")) <= KEPT_BYTES:
        return exact
    while True:
        for quality in (85, 72, 60):
            if len(data := _saved(image, "JPEG", quality=quality, optimize=True)) <= KEPT_BYTES:
                return data
        image.thumbnail((max(image.size) * 4 // 5,) * 2, Image.Resampling.LANCZOS)
