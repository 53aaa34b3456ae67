import numpy as np
import pytest

from xorjax.geometry.box import Box
from xorjax.views.panels.lettering import Place, Trim

UNDER = Place(Box(0, 100, 300, 300), np.array([(150.0, 90), (80, 432)]), Trim(300, 32, score_lines=1), 32)
ABOVE = Place(Box(200, 50, 900, 600), np.array([(260.0, 40), (340, 40)]), Trim(900, 32), 32)


@pytest.mark.parametrize(("start", "end"), [(UNDER, ABOVE), (ABOVE, UNDER)])
def test_scores_that_change_sides_fade_and_never_cross_the_plot(start, end):
    way = [start.towards(end, share, share) for share in np.linspace(0, 1, 21)]
    assert not any(place.plot.top < place.baselines[1, 1] < place.plot.bottom for place in way)
    assert [place.scores_shown for place in way[::10]] == [1, 0, 1]
    assert way[-1].baselines == pytest.approx(end.baselines)
