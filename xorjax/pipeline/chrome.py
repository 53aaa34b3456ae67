"""The colours and the words that a web page puts around its clips."""

from xorjax.export.web_page import Chrome
from xorjax.recipe.output import Output
from xorjax.recipe.theme import build_theme, hex_code


def chrome_for(output: Output) -> Chrome:
    """In the theme and the words of `output`. A format that is no web page gets no labels."""
    theme = build_theme(output.theme)
    colours = map(hex_code, (theme.background, theme.text, theme.accent))
    return Chrome._make([*colours, output.words.language.replace("_", "-"), _labels(output)])


def english_controls(output: Output) -> list[str]:
    """The keys of those labels that the translation in `output` lacks."""
    return output.words.english_among(_labels(output).values(), "")


def _labels(output: Output) -> dict[str, str]:
    table = output.file_format.controls
    return output.words.controls(table) if table else {}
