"""The one way to read a format that has versions."""

from collections.abc import Callable, Sequence

from boardkit.engine.checks import whole_number
from boardkit.engine.errors import BoardkitError
from boardkit.storage.codec import Json


def upgraded(record: Json, what: str, upgrades: Sequence[Callable[[Json], Json]]) -> Json:
    """The first of the `upgrades` takes version 1 to 2. A record with none is version 1."""
    version = whole_number(record.get("version", 1), "Its version", 1, 10**6)
    if version > len(upgrades) + 1:
        raise BoardkitError(f"{what} from a newer boardkit (format {version}). Upgrade to go on.")
    for upgrade in upgrades[version - 1 :]:
        record = upgrade(record)
    return record | {"version": len(upgrades) + 1}
