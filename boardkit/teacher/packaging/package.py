"""Making a package from a site's own files. The command line and the browser both come here."""

import gzip
import io
import re
from collections.abc import Mapping
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from jinja2.utils import htmlsafe_json_dumps

from boardkit.lessons.sets.parts import QuestionSet
from boardkit.storage.codec import Json
from boardkit.teacher.packaging.contents import LICENSES, cut_down
from boardkit.teacher.packaging.manifest import START, manifest

STAMP = b"boardkit package"  # the zip's comment
BLANKS = "package/"  # in teacher.zip: the page with no data in it yet, and the licenses
SITE_DATA = re.compile(r'(?<=<script id="site" type="application/json">).*?(?=</script>)')


def with_blanks(teachers_part: bytes, page: str, licenses: str) -> bytes:
    """So a package is made of what the build wrote, and never of a page that has been in use."""
    held = io.BytesIO(gzip.decompress(teachers_part))
    with ZipFile(held, "a") as archive:
        archive.writestr(ZipInfo(BLANKS + START), page)
        archive.writestr(ZipInfo(BLANKS + LICENSES), licenses)
    return gzip.compress(held.getvalue(), mtime=0)


def package_of(source: str | QuestionSet, site: Json, parts: Mapping[str, bytes]) -> bytes:
    """A zip for a set, or for the lesson with this notebook. The `parts` are still compressed."""
    kept = cut_down(site, source)
    with ZipFile(io.BytesIO(gzip.decompress(parts["teacher.zip"]))) as archive:
        blank, licenses = (archive.read(BLANKS + it).decode() for it in (START, LICENSES))
    page = SITE_DATA.sub(lambda _: htmlsafe_json_dumps(kept, sort_keys=True), blank, count=1)
    files: dict[str, str | bytes] = {START: page, LICENSES: licenses}
    files |= {it["url"]: parts[name] for name, it in sorted(kept["parts"].items())}
    listing = manifest(kept["package"]["notebook"], title_of(source, site), files)
    return _zipped({"imsmanifest.xml": listing, **files})


def title_of(source: str | QuestionSet, site: Json) -> str:
    return source.heading if isinstance(source, QuestionSet) else site["pages"][source]["title"]


def _zipped(files: Mapping[str, str | bytes]) -> bytes:
    with ZipFile(held := io.BytesIO(), "w") as archive:
        archive.comment = STAMP
        for name, data in files.items():
            archive.writestr(name, data, ZIP_DEFLATED if isinstance(data, str) else ZIP_STORED)
    return held.getvalue()
