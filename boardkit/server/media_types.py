"""What a browser is told that each served file is."""

import mimetypes

NOT_IN_EVERY_PYTHON = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".otf": "font/otf",
    ".ttf": "font/ttf",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}


def use_standard_media_types() -> None:
    """Overrule Windows' registry. If that calls a script plain text, browsers will not run it."""
    _, pythons_own = (
        mimetypes.MimeTypes().types_map
    )  # A new table has read nothing from the system.
    for extension, media_type in (pythons_own | NOT_IN_EVERY_PYTHON).items():
        mimetypes.add_type(media_type, extension)
