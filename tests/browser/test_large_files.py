"""Files that are larger than a websocket's message."""

import random

import pytest

from tests.browser.playing import button

ECHO = """
from boardkit.widgets.ui import UI

ui = UI()
ui.browser.upload_bytes = 50_000_000
ui.browser.on_uploads(lambda files: ui.browser.download("back", b"|".join(it for _, it in files)))
ui.box("bk", ui.browser, ui.button("Choose files", lambda: None, "bk-upload bk-several"))
"""


@pytest.mark.cells(ECHO)
def test_a_large_file_goes_to_python_and_comes_back_whole(open_page, cells_url, tmp_path):
    contents = [random.Random(size).randbytes(size) for size in (20_000_001, 0, 2_000_000, 5)]
    paths = [tmp_path / str(len(data)) for data in contents]
    for path, data in zip(paths, contents, strict=True):
        path.write_bytes(data)
    page = open_page(cells_url)
    with page.expect_file_chooser() as chooser:
        button(page, "Choose files").click()
    with page.expect_download() as download:
        chooser.value.set_files(paths)
    is_whole = download.value.path().read_bytes() == b"|".join(contents)
    assert is_whole  # Comparing them here would print both.
