"""Exports that a spreadsheet opens as they were meant."""

import io
from fractions import Fraction

import pytest
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from boardkit.engine.spreadsheet import kept_as_text
from boardkit.storage.xlsx import xlsx_bytes

VALUES = ["May 5", "Mar-3", "SEPT 3rd, 2026", "Mon, May 5 9:30 am", "TRUE", "false ", "1/6", "=1"]
WORDS = ["yes", "May", "Maybe 5", "May 5 is my guess", "True, I think", "red; then 6", "a-b", ""]


@pytest.mark.parametrize("text", VALUES)
def test_what_looks_like_a_value_gets_an_apostrophe(text):
    assert kept_as_text(text) == f"'{text}"


@pytest.mark.parametrize("text", WORDS)
def test_ordinary_words_get_none(text):
    assert kept_as_text(text) == text


@pytest.mark.parametrize("rest", ["=1+1", " +1", '"=1"', "@A1", "-A1"])
@pytest.mark.parametrize("separator", ";\t")
def test_no_formula_follows_another_separator(separator, rest):
    assert kept_as_text(f"A{separator}{rest}") == f"A{separator}'{rest}"


def test_a_workbook_keeps_text_as_text_and_numbers_as_numbers():
    texts = [*VALUES, "#N/A", "a\x00\x1b\nb\uffff", "_x0041_"]
    rows = [texts, [3, 0.5, Fraction(1, 4)]]
    tab = load_workbook(io.BytesIO(xlsx_bytes({"A": rows}))).active
    assert [(unescape(it.value), it.data_type) for it in tab[1]] == [(it, "s") for it in texts]
    assert [it.value for it in tab[2][:3]] == [3, 0.5, 0.25]
