"""`python -m tests.examples [NAME...]` runs the example notebooks, and stores their outputs."""

import io
import sys
import tempfile
from base64 import b64decode, b64encode
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
EXAMPLES = sorted(path for path in NOTEBOOKS.glob("*.ipynb") if path.name != "app.ipynb")
WIDGET = "application/vnd.jupyter.widget-view+json"
MOST_BYTES = 300_000  # for each notebook


def refresh(path):
    notebook = nbformat.read(path, as_version=4)
    metadata = nbformat.from_dict(dict(notebook.metadata))
    with tempfile.TemporaryDirectory() as folder:
        options = {"record_timing": False, "store_widget_state": False, "coalesce_streams": True}
        NotebookClient(notebook, resources={"metadata": {"path": folder}}, **options).execute()
    notebook.metadata = metadata
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [shrunk(it) for it in cell.outputs if is_for_a_reader(it)]
    nbformat.write(notebook, path)


def is_for_a_reader(output):
    """Not a progress bar, nor a widget or its styles, which are no use without their kernel."""
    data = output.get("data", {})
    is_widget = WIDGET in data or "bk-pictured" in data.get("text/html", "")
    return not is_widget and output.get("name") != "stderr"


def shrunk(output):
    """With a palette, a picture is a third of the size."""
    if png := output.get("data", {}).get("image/png"):
        file = io.BytesIO()
        picture = Image.open(io.BytesIO(b64decode(png))).convert("RGB")
        picture.quantize(128, Image.Quantize.FASTOCTREE).save(file, "PNG", optimize=True)
        output.data["image/png"] = b64encode(file.getvalue()).decode()
    return output


if __name__ == "__main__":
    for path in [NOTEBOOKS / f"{Path(name).stem}.ipynb" for name in sys.argv[1:]] or EXAMPLES:
        refresh(path)
        print(f"{path.name}: {path.stat().st_size // 1000} kB")
