"""A teacher's own picture. It is held in her set as pixels, so nothing is ever run or fetched."""

import re
from base64 import b64decode, b64encode

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.fingerprint import fingerprint_of

MOST_PICTURE_BYTES, MOST_PICTURE_BYTES_IN_A_SET = 150_000, 600_000
LONGEST_DESCRIPTION = 300
SIGNATURES = {
    "png": rb"\x89PNG\r\n\x1a\n....IHDR",
    "jpeg": rb"\xff\xd8\xff",
    "gif": rb"GIF8[79]a",
    "webp": rb"RIFF....WEBPVP8",
}
NOT_A_PICTURE = "A picture must be a PNG, JPEG, GIF or WebP image that is held in the set itself."


def picture_from(data: bytes) -> str:
    """A file's bytes as a data URI. They alone say what kind of file it is."""
    kinds = [kind for kind, start in SIGNATURES.items() if re.match(start, data, re.DOTALL)]
    if not kinds:
        raise BoardkitError(NOT_A_PICTURE)
    if len(data) > MOST_PICTURE_BYTES:
        limit = MOST_PICTURE_BYTES // 1000
        raise BoardkitError(f"The picture is over {limit} KB, the limit. Use a smaller one.")
    return f"data:image/{kinds[0]};base64,{b64encode(data).decode()}"


def checked_picture(uri: object) -> str:
    """It may also be blank, or only a name, as it is in a pupil's saved work."""
    if isinstance(uri, str) and re.fullmatch("(picture-[0-9a-f]{12})?", uri):
        return uri
    if not isinstance(uri, str) or not re.match(r"data:image/\w+;base64,", uri):
        raise BoardkitError(NOT_A_PICTURE)
    try:
        return picture_from(b64decode(uri.partition(",")[2], validate=True))
    except ValueError:
        raise BoardkitError("The picture is cut short or damaged.") from None


def name_of(picture: str) -> str:
    return f"picture-{fingerprint_of(picture)}" if picture.startswith("data:") else picture


def check_total(pictures: list[str]) -> None:
    """Of all the pictures in one set."""
    if sum(len(it.partition(",")[2]) * 3 // 4 for it in pictures) > MOST_PICTURE_BYTES_IN_A_SET:
        limit = MOST_PICTURE_BYTES_IN_A_SET // 1000
        raise BoardkitError(
            f"The pictures come to over {limit} KB, the limit for one set. Use fewer."
        )
