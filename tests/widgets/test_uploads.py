"""Joining the pieces of a file."""

from boardkit.widgets.browser import BrowserBridge


def received(*pieces, most=100):
    browser, files = BrowserBridge(upload_bytes=most), []
    browser.on_upload(lambda name, data: files.append((name, data)))
    for name, start, size, data in pieces:
        browser._handle_custom_msg({"upload": name, "start": start, "size": size}, [data])
    return files


def test_a_file_that_was_cut_short_is_no_part_of_the_next():
    assert received(("a", 0, 9, b"xx"), ("b", 0, 3, b"12"), ("b", 2, 3, b"3")) == [("b", b"123")]


def test_the_joined_file_is_cut_to_the_limit():
    pieces = [("a", start, 6, b"12") for start in (0, 2, 4)]
    assert received(*pieces, most=3) == [("a", b"121")]
