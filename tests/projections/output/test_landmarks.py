"""The map shows roads, support, tags that score and a team's land."""

from projections.output.pictures.posters import svg
from projections.output.terminal.maps import draw_map
from projections.state.moments import locate
from projections.views.games import overlay
from projections.views.land.landmarks import landmarks, road_links
from projections.views.reports.gathering import gather
from tests.support.givens import facing
from tests.support.table import Table

MAP = "tile,terrain,tags\nA1,open,road\nA2,paved road,port\nA3,open,\nA4,open,road\nA5,open,ore\nA6,open,inn"
RULES = """extends = "territories"
teams.share_land = true
counts = { harbours = "tiles(port)", wealth = "2 * harbours + tiles(city)", beds = "tiles(inn)" }
score = { wealth = 1, gold = 1 }
tracks.gold = {}
triggers.dig = { on = "turn-end", each = "own tile", where = "tile.has(ore)", do = ["gain 1 gold"] }
"""


def country(folder):
    (folder / "land.csv").write_text(MAP)
    (folder / "club.toml").write_text(RULES)
    joins = "join Red --tile A1 --team North\njoin Blue --tile A2 --team North"
    return Table(f"new T --rules club.toml --map land.csv\n{joins}", folder)


def picture(table):
    return svg(gather(locate(table.history, None)))


def in_a_terminal(table):
    return "\n".join(
        "".join(text for text, _ in line) for line in draw_map(table.state, overlay(table.state), 80)
    )


def test_a_road_joins_bordering_tiles_that_have_the_tag_in_any_way(tmp_path):
    table = country(tmp_path)
    assert road_links(table.state.land.board, landmarks(table.state).roads) == [("A1", "A2")]
    assert 'class="road"' in picture(table)
    assert "Roads join: A1, A2, A3, A4." in in_a_terminal(table.play("mark Road --tile A3"))


def test_only_tags_that_reach_the_score_are_shown(tmp_path):
    table = country(tmp_path)
    assert landmarks(table.state).scoring == {"port": {"A2"}, "ore": {"A5"}}
    assert "port (scores)" in picture(table)
    assert "ore (scores): A5." in in_a_terminal(table)


def test_open_ground_has_no_sign(tmp_path):
    table = country(tmp_path)
    assert ">op<" not in picture(table)
    assert "no sign: open" in in_a_terminal(table)


def test_a_team_s_land_has_one_outline_and_one_colour(tmp_path):
    drawn = picture(country(tmp_path))
    assert drawn.count('class="empire"') == 1
    assert "#2563b8" not in drawn


def test_support_is_drawn_for_its_turn():
    table = facing("Red 1 D4", "empires.banners=true").play("next-phase\nsupport Red 1 D3")
    assert ">support<" in picture(table)
    assert "Support: Red, D4 → D3." in in_a_terminal(table)
    assert "Support" not in in_a_terminal(table.play("end-turn"))
