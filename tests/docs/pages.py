"""The manual's pages, taken apart into commands, code and links."""

import itertools
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
_FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
_SPAN = re.compile(r"`([^`]+)`")
_LINK = re.compile(r"\]\(([^)\s]+)[^)]*\)|<img [^>]*src=\"([^\"]+)\"")
_PROGRAM = re.compile(r"(\w+=\S+ +)*[\w./-]+( [^=]|$)|#")  # Unlike a formula or a message.
_COMMENT = re.compile(r"(^|\s+)#( .*)?$")
_CHOICE = re.compile(r"(?<= )[a-z]+(?:\|[a-z]+)+(?= |$)")


@dataclass(frozen=True)
class Command:
    line: str
    fenced: bool


@dataclass(frozen=True)
class Page:
    path: Path
    text: str

    def __str__(self):
        return self.path.relative_to(ROOT).as_posix()

    @cached_property
    def prose(self):
        return _FENCE.sub("", self.text)

    @cached_property
    def spans(self):
        return _spans(self.prose)

    def blocks(self, language):
        return [body for said, body in _FENCE.findall(self.text) if said == language]

    @cached_property
    def commands(self):
        """Every line of the shell blocks, and the spans that start with `bunraku`, in order."""
        parts, found = _FENCE.split(self.text), []
        for prose, language, body in itertools.zip_longest(parts[::3], parts[1::3], parts[2::3]):
            inline = [span for span in _spans(prose) if re.match(r"(\w+=\S+ )*bunraku ", span)]
            found += [Command(line, False) for span in inline for line in spelled_out(span)]
            if language in ("sh", "bash", "shell") or (language == "" and _PROGRAM.match(body)):
                found += [
                    Command(line, True) for each in _lines(body) for line in spelled_out(each)
                ]
        return found

    @cached_property
    def links(self):
        targets = (link or picture for link, picture in _LINK.findall(_SPAN.sub("", self.prose)))
        return [target for target in targets if not re.match(r"[a-z]+:", target)]

    @cached_property
    def anchors(self):
        """As GitHub makes them. A repeated heading gets a number."""
        found = []
        for heading in re.findall(r"^#+ (.*)", self.prose, re.MULTILINE):
            slug = re.sub(r"[^\w -]", "", re.sub(r"\]\(.*?\)", "", heading).lower())
            numbered = (f"{slug}-{n}" if n else slug for n in itertools.count())
            names = (name.replace(" ", "-") for name in numbered)
            found.append(next(name for name in names if name not in found))
        return found


def read_pages():
    paths = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
    return [Page(path, path.read_text(encoding="utf-8")) for path in paths]


def spelled_out(line):
    """A synopsis as commands: with all of its `[options]`, and once for each of `a|b`."""
    if not line.startswith("bunraku "):
        return [line]
    line = re.sub(r"[][]| ?(\.\.\.|…)", "", line)
    if choice := _CHOICE.search(line):
        each = (line.replace(choice[0], word, 1) for word in choice[0].split("|"))
        return [spelled for one in each for spelled in spelled_out(one)]
    return [line]


def _spans(prose):
    return [" ".join(span.replace("\\|", "|").split()) for span in _SPAN.findall(prose)]


def _lines(body):
    joined = re.sub(r" *\\\n *|\n +(?=\[)", " ", body)
    return [line for each in joined.splitlines() if (line := _COMMENT.sub("", each).strip())]
