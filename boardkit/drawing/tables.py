"""Tables as text and HTML. The first row is the heading, and the first column names the rows."""

from collections.abc import Sequence
from html import escape

Rows = Sequence[Sequence[object]]

SHORT_CAPTION = 40  # letters; under a narrow table, more would wrap into many lines


def text_table(rows: Rows, align: str = "<>") -> str:
    """`align` is "<" or ">" for the first column, and then for the others."""
    cells = [list(map(str, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    forms = [f"{align[min(number, 1)]}{width}" for number, width in enumerate(widths)]
    return "\n".join("  ".join(map(format, row, forms)).rstrip() for row in cells)


def html_table(rows: Rows, kind: str = "", caption: str = "") -> str:
    """`kind` is its CSS class. A short row is left blank, to be filled in."""
    heads, *body = ([escape(str(cell)) for cell in row] for row in rows)

    def line(name: str, *rest: str) -> str:
        blanks = [""] * (len(heads) - 1 - len(rest))
        cells = "".join(f"<td>{cell}</td>" for cell in (*rest, *blanks))
        return f'<tr><th scope="row">{name}</th>{cells}</tr>'

    head = "".join(f'<th scope="col">{it}</th>' if it else "<td></td>" for it in heads)
    style = "caption-side: bottom" + "; min-width: 18em" * (len(caption) > SHORT_CAPTION)
    below = caption and f'<caption style="{style}">{escape(caption)}</caption>'
    return (
        f'<table class="{kind}">{below}<thead><tr>{head}</tr></thead>'
        f"<tbody>{''.join(line(*row) for row in body)}</tbody></table>"
    )
