"""Typed data as JSON and back, for what is stored and what is sent."""

import json
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self, dataclass_transform

from cattrs import structure

Json = dict[str, Any]

_KINDS: dict[str, type] = {}


@dataclass_transform(field_specifiers=(field,))
class Tagged:
    """Each subclass is a dataclass whose JSON names its kind, and so comes back as itself."""

    kind: ClassVar[str]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.kind = cls.__name__.removesuffix("Record")
        _KINDS[cls.kind] = dataclass(cls)

    @classmethod
    def read(cls, data: Json) -> Self:
        if not issubclass(found := _KINDS[data["kind"]], cls):
            raise ValueError(f"{data['kind']} is no kind of {cls.__name__}")
        return structure(data, found)


def as_json(value: object) -> str:
    def fields(it: object) -> Json:
        return {"kind": it.kind, **vars(it)} if isinstance(it, Tagged) else vars(it)

    return json.dumps(value, default=fields, allow_nan=False)
