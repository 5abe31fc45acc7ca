"""imsmanifest.xml, which tells a platform what a package holds and where it starts."""

import re
from collections.abc import Iterable
from html import escape

import jinja2

from boardkit.lessons.fingerprint import fingerprint_of
from boardkit.notebook_folder.lessons import address_of

START = "index.html"
LONGEST_TITLE = 200  # in the standard's schema
NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
MANIFEST: jinja2.Template = jinja2.Template("""\
<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="{{ id }}" version="1"
    xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
    xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="{{ id }}-organization">
    <organization identifier="{{ id }}-organization">
      <title>{{ title }}</title>
      <item identifier="{{ id }}-item" identifierref="{{ id }}-resource" isvisible="true">
        <title>{{ title }}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="{{ id }}-resource" type="webcontent" adlcp:scormtype="sco"
        href="{{ start }}">
      {%- for name in files %}
      <file href="{{ name }}"/>
      {%- endfor %}
    </resource>
  </resources>
</manifest>
""")


def manifest(notebook: str, title: str, files: Iterable[str]) -> str:
    """Moodle keeps pupils' work only under the same identifiers, so no correction changes them."""
    title = NOT_IN_XML.sub(" ", title).strip()[:LONGEST_TITLE] or "boardkit"
    return MANIFEST.render(
        id=f"boardkit-{fingerprint_of(address_of(notebook))}",
        title=escape(title, quote=False),  # Moodle would show a quote's &#39; as it is written.
        start=START,
        files=files,
    )
