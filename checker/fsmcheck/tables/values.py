"""Take nodes as names, lists, numbers and so on. A wrong one is recorded and read as empty."""

import re
from collections.abc import Collection
from typing import NamedTuple

from fsmcheck.findings import Place
from fsmcheck.language import say
from fsmcheck.spelling import nearest
from fsmcheck.tables.mistakes import Mistakes, did_you_mean
from fsmcheck.tables.nodes import Entry, Node, tidy_name

_NOTHING = ("", "~", "null")
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
# A decimal comma is fine, but `1,000` could be one or a thousand.
_NUMBER = r"\+?(\d{1,9}(\.\d*|,\d\d?)?|0,\d+|\.\d+)([eE]-\d{1,2})?"
_OTHER_WORDS = {  # what other tools and lessons call the keys
    "source": "from",
    "state": "from",
    "target": "to",
    "dest": "to",
    "next": "to",
    "on": "event",
    "trigger": "event",
    "if": "guard",
    "when": "guard",
    "condition": "guard",
    "action": "do",
    "start": "initial",
    "rows": "transitions",
    "name": "title",
    "mouse": "click",
}


class Name(NamedTuple):
    text: str
    place: Place


class Fields:
    """A mapping whose keys are fixed, such as a row."""

    def __init__(
        self, node: Node, known: Collection[str], mistakes: Mistakes, required: Collection[str] = ()
    ) -> None:
        self._mistakes = mistakes
        self._entries = node.value if isinstance(node.value, dict) else {}
        if not isinstance(node.value, dict) and (required or node.value not in _NOTHING):
            mistakes.add(
                node.place,
                say("Keys with values belong here, each written as `key: value`."),
                say("The keys are: {keys}.", keys=", ".join(known)),
            )
            return
        unknown = [key for key in self._entries if key not in known]
        for key in unknown:
            self._report_unknown(key, known)
        missing = [key for key in required if key not in self._entries]
        if missing and not unknown:  # an unknown key is most likely the missing one, misspelt
            mistakes.add(
                node.place,
                say("`{key}` is missing here.", key=missing[0]),
                say("These keys are needed: {keys}.", keys=", ".join(required)),
            )

    def _report_unknown(self, key: str, known: Collection[str]) -> None:
        cause = ("unknown key", key)
        if self._mistakes.has(cause):
            return
        place, node = self._entries[key]
        free = [name for name in known if name not in self._entries]
        other_word = _OTHER_WORDS.get(key.lower(), "")
        if key.partition(":")[0] in known:
            hint = say("Put a space after the `:`.")
        elif node.value == "" and not nearest(key, free):
            hint = say("A comma ends a value. Put a list in `[ ]`, and other text in quotes.")
        else:
            hint = did_you_mean(other_word if other_word in free else key, free)
        self._mistakes.add(
            place,
            say("`{key}` is not a key that belongs here.", key=key),
            hint or say("The keys are: {keys}.", keys=", ".join(known)),
            cause=cause,
        )

    def node(self, key: str) -> Node | None:
        entry = self._entries.get(key)
        return entry.node if entry else None

    def text(self, key: str) -> str:
        node = self.node(key)
        return self._scalar(node, key).strip() if node else ""

    def name(self, key: str) -> Name | None:
        node = self.node(key)
        return self._name(node, key) if node else None

    def names(self, key: str) -> list[Name]:
        """One name, or a list of them."""
        node = self.node(key)
        if node is None:
            return []
        found: dict[str, Name] = {}
        for item in node.value if isinstance(node.value, list) else [node]:
            if name := self._name(item, key):
                if name.text in found:
                    self._mistakes.repeated(name.text, name.place, found[name.text].place)
                found.setdefault(name.text, name)
        return list(found.values())

    def texts(self, key: str) -> tuple[str, ...]:
        return tuple(name.text for name in self.names(key))

    def functions(self, key: str) -> tuple[str, ...]:
        if key not in self._entries:
            return ()
        names = self.names(key)
        for text, place in names:
            if "," in text:
                self._mistakes.add(
                    place,
                    say("`{text}` is not the name of one function.", text=text),
                    say("Write only names, and put several in brackets: `[reset, beep]`."),
                )
        return tuple(name.text.removesuffix("()") for name in names)

    def flag(self, key: str) -> bool:
        name = self.name(key)
        if name and name.text.lower() not in _TRUTH:
            self._mistakes.add(
                name.place,
                say("`{key}` must be `true` or `false`.", key=key),
                did_you_mean(name.text, ("true", "false")),
            )
        return name is not None and _TRUTH.get(name.text.lower(), False)

    def mapping(self, key: str) -> dict[str, Entry]:
        """A mapping whose keys the table's author chooses."""
        node = self.node(key)
        if node is None or node.value in _NOTHING:
            return {}
        if isinstance(node.value, dict):
            return node.value
        self._mistakes.add(
            node.place,
            say("`{key}` needs names that each have a `:` and a value.", key=key),
            say("Write one on each line, indented, with no `-` before it."),
        )
        return {}

    def _scalar(self, node: Node, key: str) -> str:
        if isinstance(node.value, str):
            return node.value
        self._mistakes.add(
            node.place,
            say("One name or text belongs here, for `{key}`.", key=key),
            say("Write a row for each event and each target.")
            if key in ("event", "to")
            else say("If the brackets or the `:` are part of the text, put it in quotes."),
        )
        return ""

    def _name(self, node: Node, key: str) -> Name | None:
        text = tidy_name(self._scalar(node, key))
        if not text:
            if isinstance(node.value, str):
                self._mistakes.add(
                    node.place,
                    say("`{key}` has no value.", key=key),
                    say("Write one after the `:`. Put it in quotes if it starts with a sign."),
                )
            return None
        if text[0] in "“”„‘" or text[-1] in "“”":
            self._mistakes.add(
                node.place,
                say("`{name}` has a curly quote in it.", name=text),
                say("Remove it, or use straight quotes on both sides."),
            )
            return None
        return Name(text, node.place)


def number(node: Node) -> float | None:
    """The node as a number that is not negative, if it is one."""
    if isinstance(node.value, str) and re.fullmatch(_NUMBER, node.value):
        value = float(node.value.replace(",", "."))
        return int(value) if value.is_integer() else value
    return None
