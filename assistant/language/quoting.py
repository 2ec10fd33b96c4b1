"""Quoted text is literal. Each quotation is swapped for one private-use character before any rule sees the words."""

import re

from assistant.core.errors import DeskhandError

_FIRST = 0xF0000
QUOTED = "[\U000f0000-\U000ffffd]"
_QUOTATION = re.compile(
    rf"""(?<!\w)"(?P<double>(?:""|[^"]|(?<=\s)"\w[^"]*"|"(?=\w))*+)"
    |[“„](?P<curly>[^”“]*)[”“]
    |«(?P<angled>[^»]*)»
    |(?<![\w"])['‘](?P<single>(?:[^'’]|['’](?=\w))*+)['’]
    |(?P<private>{QUOTED})
    |(?<!\S)(?P<unclosed>["“])(?=\S)""",
    re.VERBOSE,
)


def quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


class Quotes:
    """The quotations of one request."""

    def __init__(self, text: str) -> None:
        self._found: list[tuple[str, str]] = []
        self.masked = _QUOTATION.sub(self._mask, text).strip()

    def _mask(self, match: re.Match[str]) -> str:
        if match["unclosed"]:
            raise DeskhandError("A quotation is opened and never closed. Add the closing quote.")
        inside = match[match.lastgroup or 0]
        self._found.append((match[0], inside.replace('""', '"') if match.lastgroup == "double" else inside))
        return chr(_FIRST + len(self._found) - 1)

    def text(self, masked: str) -> str:
        """What these words stand for: the inside of a lone quotation, or else the words as they were written."""
        if is_quoted(masked):
            return self._found[ord(masked) - _FIRST][1]
        written = re.sub(QUOTED, lambda mark: self._found[ord(mark[0]) - _FIRST][0], masked)
        has_inner_quotes = is_quoted(masked[:1]) and written[0] == masked[-1] == '"'
        return written[1:-1] if has_inner_quotes else written


def is_quoted(masked: str) -> bool:
    return re.fullmatch(QUOTED, masked) is not None
