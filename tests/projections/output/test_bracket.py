"""The knockout's bracket, as it is drawn."""

import re
from itertools import combinations
from xml.etree import ElementTree

import pytest

from projections.output.forums import bbcode, markdown
from projections.output.page.bracket import bracket_parts, bracket_svg
from projections.output.page.writing import page
from projections.state.moments import locate
from projections.views.core.bracket import bracket
from projections.views.reports.gathering import gather
from tests.support.table import Table


def seeded(players):
    joins = "\n".join(f'join "The <Company> & Friends of the Long Road {number}"' for number in range(players))
    return Table(f"new cup --rules league\n{joins}\npair --knockout {players}")


def cards(svg):
    """Each game's title, and the left, top, right and bottom of its card."""
    for game in ElementTree.fromstring(svg).findall("{*}g"):
        x, y = map(float, re.findall(r"[\d.]+", game.get("transform")))
        card = game.find("{*}rect")
        yield game.find("{*}text").text, (x, y, x + float(card.get("width")), y + float(card.get("height")))


@pytest.mark.parametrize("players", [2, 5, 16, 17, 64])
def test_every_game_is_drawn_once_inside_the_picture_and_covers_no_other(players):
    parts = bracket_parts(bracket(seeded(players).state))
    for width in (328, 920):
        drawn = [list(cards(bracket_svg(game, rounds, width))) for game, rounds in parts]
        titles = [title for part in drawn for title, _ in part]
        assert len(titles) == len(set(titles)) == players - 1
        for part in drawn:
            assert len(part) <= 15
            assert all(box[0] >= 0 and box[2] <= width for _, box in part)
            for (_, a), (_, b) in combinations(part, 2):
                assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


def test_the_page_draws_it_and_forums_tell_it():
    moment = locate(seeded(3).history)
    assert page(moment).count(">Semi-final, game 1</text>") == 2  # for a phone, and for wider screens and paper
    assert "winner of Semi-final, game 1" in markdown(gather(moment), None)
    assert "winner of Semi-final, game 1" in bbcode(gather(moment))
