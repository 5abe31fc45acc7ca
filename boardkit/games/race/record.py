"""A race as plain data, just as the "rules" of a saved game hold it."""

import json
from typing import Any, cast

from boardkit.engine.replaying import read_set_up
from boardkit.engine.saving import device_record
from boardkit.games.race.rules import Race


def race_record(race: Race) -> dict[str, Any]:
    record: dict[str, Any] = json.loads(json.dumps(race.keywords(), default=device_record))
    return record


def read_race(record: object) -> Race:
    """The race that `race_record` wrote. Anything else gets a BoardkitError."""
    return cast("Race", read_set_up({"game": Race.__name__, "rules": record}, [Race]).rules)
