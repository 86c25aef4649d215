"""What all of a team's values share: they are frozen, checked when made, and spelled by name."""

from __future__ import annotations

import re
import unicodedata
from enum import IntEnum
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, GetCoreSchemaHandler
from pydantic_core import core_schema

LONGEST_NAME = 80
LAST_SHIRT = 99


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)

    def but(self, **changes: Any) -> Self:
        """A checked copy with some fields changed."""
        return self.model_validate(dict(self) | changes)


class Choice(IntEnum):
    """A number to the engine, and a lower-case word in files."""

    @property
    def word(self) -> str:
        return self.name.lower()

    @classmethod
    def named(cls, word: object) -> Self:
        if isinstance(word, cls):
            return word
        key = re.sub(r"[\s-]+", "_", str(word).strip()).upper().replace("CENTER", "CENTRE")
        if key not in cls.__members__:
            raise ValueError(f"{word!r} is not one of {', '.join(each.word for each in cls)}")
        return cls[key]

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: Any, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        words = core_schema.literal_schema([each.word for each in cls])
        return core_schema.no_info_plain_validator_function(
            cls.named,
            json_schema_input_schema=words,
            serialization=core_schema.plain_serializer_function_ser_schema(
                lambda choice: choice.word, return_schema=words
            ),
        )


def within(low: int, high: int) -> AfterValidator:
    def check(number: int) -> int:
        if not low <= number <= high:
            raise ValueError(f"{number} is out of range; give a whole number from {low} to {high}")
        return number

    return AfterValidator(check)


def tidy(text: str) -> str:
    """One spelling for names that look the same."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def _name(text: str) -> str:
    name = tidy(text)
    if not 0 < len(name) <= LONGEST_NAME:
        raise ValueError(f"give a name of 1 to {LONGEST_NAME} characters")
    return name


Name = Annotated[str, AfterValidator(_name)]
Shirt = Annotated[int, within(1, LAST_SHIRT)]
