"""Which column of a table each input's symbol stands for."""

from xorjax.data.dataset import Dataset
from xorjax.views.parts.notation import input_name
from xorjax.views.parts.plane_words import is_symbol
from xorjax.words.text import Text

ON_THE_AXES = 2  # inputs


def columns_to_explain(data: Dataset) -> list[Text]:
    """Each symbol of `data` with its column's name, where there are more than a plane's axes can name."""
    if data.inputs <= ON_THE_AXES:
        return []
    names = [input_name(data, index) for index in range(data.inputs)]
    return [name for name in names if not is_symbol(name)]
