"""The colours and the words that a web page puts around its clips."""

from xorjax.export.web_page import Chrome
from xorjax.recipe.output import Output
from xorjax.recipe.theme import build_theme, hex_code
from xorjax.words import Words


def chrome_for(output: Output) -> Chrome:
    """In the theme and the words of `output`. A format that is no web page gets no labels."""
    theme = build_theme(output.theme)
    words = output.new_words()
    colours = map(hex_code, (theme.background, theme.text, theme.accent))
    return Chrome._make([*colours, words.language.replace("_", "-"), _labels(output, words)])


def english_controls(output: Output) -> list[str]:
    """The keys of those labels that the translation in `output` lacks."""
    words = output.new_words()
    return words.english_among(_labels(output, words).values(), "")


def _labels(output: Output, words: Words) -> dict[str, str]:
    table = output.file_format.controls
    return words.controls(table) if table else {}
