"""Running typst. Everything reaches a template as JSON, so nobody's text is ever read as markup."""

import json
import re
from pathlib import Path
from typing import Any

from strikerank.errors import BadInput
from strikerank.formats.pdf.scripts import font_advice
from strikerank.model.names import listed

PAPERS = {"a4": "a4", "letter": "us-letter"}
SYSTEM_FONTS = True

_TEMPLATES = Path(__file__).parent
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_NO_GLYPH = re.compile(r'the text `"(.+?)"` could not be displayed')
_ESCAPE = re.compile(r"\\u\{([0-9a-f]+)\}")


class MissingFont(BadInput):
    """No installed font has some of the letters."""


def press(template: str, data: dict[str, Any], paper: str) -> bytes:
    if paper.casefold() not in PAPERS:
        raise BadInput(f"There is no paper called '{paper}'. Choose {listed(PAPERS, 'or')}.")
    import typst  # only printing pays for the import

    texts: list[str] = []
    inputs = {"data": json.dumps(_printable(data, texts)), "paper": PAPERS[paper.casefold()]}
    # Looked up afresh, so that a font installed after a refusal is found without a restart.
    fonts = typst.Fonts(include_system_fonts=SYSTEM_FONTS)
    try:
        # PDF/A forbids the empty box that an ordinary PDF prints for a missing letter.
        return typst.compile(
            _TEMPLATES / f"{template}.typ", font_paths=fonts, sys_inputs=inputs, pdf_standards=["a-2b"], pdf_tags=False
        )
    except typst.TypstError as error:
        if missing := "".join(_NO_GLYPH.findall(error.diagnostic)):
            raise MissingFont(font_advice(_ESCAPE.sub(lambda code: chr(int(code[1], 16)), missing), texts)) from None
        raise BadInput(f"That could not be printed: {error.message}") from error


def _printable(value: Any, texts: list[str]) -> Any:
    """With spaces for control characters, which no font has. Each text is also added to `texts`."""
    if isinstance(value, str):
        texts.append(_UNPRINTABLE.sub(" ", value))
        return texts[-1]
    if isinstance(value, dict):
        return {key: _printable(each, texts) for key, each in value.items()}
    return [_printable(each, texts) for each in value] if isinstance(value, list | tuple) else value
