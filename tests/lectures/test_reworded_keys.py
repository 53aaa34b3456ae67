from pathlib import Path

import pytest

from xorjax.lectures.plan import plan


@pytest.fixture
def talk():
    Path("talk.toml").write_text(
        '[[chapter]]\ntitle = "A line fails"\n[[chapter]]\ntitle = "Recap"\nlines = "First this\\nThen that"'
    )
    return Path("talk.toml")


def test_a_misspelt_key_is_reported_with_its_nearest_match(talk, caplog):
    plan(talk, {"captions": {"lecture": {"A lien fails": "Una recta no basta", "Zzz": "Otro"}}})
    misspelt, unknown = caplog.messages
    assert "'A lien fails' is not in this lecture. Did you mean 'A line fails'?" in misspelt
    assert "'Zzz'" in unknown


def test_keys_of_chapters_that_were_not_picked_are_not_reported(talk, caplog):
    words = {"lecture": {"A line fails": "Una recta no basta", "Recap": "Repaso", "Then that": "Luego eso"}}
    assert [part.starts for part in plan(talk, {"captions": words}, "1").parts] == ["Una recta no basta"]
    assert not caplog.messages
