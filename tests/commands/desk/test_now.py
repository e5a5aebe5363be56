"""The Now screen: rounds, scores, buttons, chats, sheets and the post."""

import html
import re
from io import BytesIO
from pathlib import Path

import pytest

from commands.app.campaign import Campaign
from tests.support.stand_in import TOKEN, StandIn

NOW = "/c/Club/"
EIGHT = ["Red", "Blue", "Green", "Gold", "Black", "White", "Grey", "Iron Hands"]
SECRET = """new Club --size 6x5 --set empires.secret=true --set empires.armies=2
join Red --capital B2
join Blue --capital E3
place Red C2 B2
place Blue D2 E3
roll-moves --dice 2,2,2,2"""


@pytest.fixture
def play(campaign):
    return lambda lines: [campaign(line) for line in lines.splitlines()]


@pytest.fixture
def club(play):
    play("new Club --rules league\njoin Red Blue Green Gold")


def entries(name="Club"):
    return [(step.order, step.events) for step in Campaign(Path(f"{name}.campaign")).history.steps()]


def text(response):
    return html.unescape(response.text)


def links(response, to):
    return [html.unescape(each) for each in re.findall(rf'href="([^"]*/{to}\?[^"]*)"', response.text)]


def result(desk, scores=("", ""), sides=("Red", "Blue"), **fields):
    return text(desk.post(f"{NOW}result", line="battle", argument=list(sides), score=list(scores), **fields))


def test_a_league_runs_from_an_empty_folder_as_on_the_command_line(tab, campaign):
    def score(first, second):
        tab.keyboard.type(first)
        tab.keyboard.press("Enter")
        tab.keyboard.type(second)
        with tab.expect_navigation():
            tab.keyboard.press("Enter")

    tab.fill("[name=name]", "Club")
    tab.fill("[name=players]", "\n".join(EIGHT))
    tab.check("[name=rules][value=league]")
    tab.get_by_role("button", name="Start", exact=True).click()
    tab.click("text=Pair next round")
    tab.click("a:text('WhatsApp')")
    tab.click("[data-copy]")
    tab.wait_for_selector(".copied")
    assert tab.evaluate("navigator.clipboard.readText()") == campaign("post --for whatsapp").out.rstrip("\n")

    tab.get_by_label("Score: Grey").fill("9")  # typed early, and kept while other games are saved
    tab.get_by_label("Score: Red").focus()
    score("13", "7")
    score("4", "4")
    tab.click("text=Pair next round")  # which waits for the score that is typed but not saved
    assert tab.is_visible("#unsaved")
    tab.locator(".outcomes summary").first.click()
    with tab.expect_navigation():
        tab.click("text=Forfeit: Black")
    tab.keyboard.press("Enter")
    tab.keyboard.type("-2")
    with tab.expect_navigation():
        tab.keyboard.press("Enter")
    with tab.expect_navigation():
        tab.keyboard.press("Enter")  # with nothing left to score, the focus is on "Pair next round"
    assert tab.inner_text("#games h2") == "Round 2"
    tab.wait_for_selector(".game .box:focus")

    typed = [
        "new Club --rules league",
        *(f"join '{name}'" for name in EIGHT),
        "pair",
        "battle Red Blue --score 13-7",
        "battle Green Gold --score 4-4",
        "battle Black White --forfeit Black",
        "battle Grey 'Iron Hands' --score 9:-2",
        "end-turn",
        "pair",
    ]
    for line in typed:
        campaign(f"{line} --file typed.campaign")
    assert entries()[1:] == entries("typed")[1:]  # the first holds each campaign's own id
    assert entries()[0][0].rules == entries("typed")[0][0].rules


@pytest.mark.parametrize(
    ("fields", "command"),
    [
        ({"outcome": "--winner 1"}, "battle Red Blue --winner Blue"),
        ({"outcome": "--winner 0", "scores": ("3", "3")}, "battle Red Blue --winner Red --score 3-3"),
        ({"outcome": "--draw"}, "battle Red Blue --draw"),
        ({"outcome": "--unplayed"}, "battle Red Blue --unplayed"),
        ({"scores": ("-6", " 2 ")}, "battle Red Blue --score -6:2"),
    ],
)
def test_a_games_form_becomes_its_command(desk, club, fields, command):
    assert f"campaign {command}<" in result(desk, **fields)
    assert len(entries()) == 6


@pytest.mark.parametrize("scores", [("", ""), ("13", ""), ("", "13-7"), ("13-7", "2"), ("x", "2")])
def test_a_score_that_is_not_a_number_for_each_side_records_nothing(desk, club, scores):
    assert "notice refused" in result(desk, scores)
    assert len(entries()) == 5


def test_the_rules_figures_have_boxes(desk, play):
    Path("fouls.toml").write_text('extends = "league"\n[figures.fouls]\n')
    play("new Club --rules fouls.toml\njoin Red Blue\npair")
    assert 'aria-label="fouls: Blue"' in desk.get(NOW).text
    result(desk, ("2", "1"), data={"figure fouls": ["3", "0"]})
    assert entries()[-1][0].figures == {"fouls": "3-0"}


def test_only_the_earlier_of_two_games_of_the_same_sides_takes_a_score(desk, club, play):
    play("pair Red Blue\nend-turn\npair Red Blue")
    page = desk.get(NOW).text
    assert page.count('aria-label="Score: Red"') == 1
    assert "their earlier game takes its result first" in page


@pytest.mark.parametrize(
    ("given", "offered", "not_offered"),
    [
        ("note start", "Pair next round", 'name="ends_turn"'),
        ("pair", 'name="ends_turn"', "Pair those who have no game"),
        ("pair Red Blue", "Pair those who have no game", ">Next round<"),
        ("pair --round-robin", ">Next round<", "Pair next round"),
        ("pair --knockout 2", 'class="bracket"', "Pair next round"),
        (
            "change-rules --set calendar.seasons=1 --set calendar.turns=1 --reason short\npair",
            "End the last turn",
            'name="ends_turn"',
        ),
        ("finish", "Won the deciding battle", "Pair next round"),
    ],
)
def test_the_way_on_fits_the_moment(desk, club, play, given, offered, not_offered):
    play(given)
    page = desk.get(NOW).text
    assert offered in page
    assert not_offered not in page


def test_an_example_of_status_is_no_button(desk, play):
    play("new Club --rules territories --size 4x4\njoin Red Blue")
    page = desk.get(NOW).text
    assert "Play Blue for a stake" in page
    assert 'value="challenge Red Blue"' not in page.split('class="halves"')[1]


def test_a_refused_pairing_leaves_the_turn_open(desk, club, play):
    play("pair")
    assert "too few players" in desk.post(f"{NOW}round", {"--knockout": "8"}, line="pair", ends_turn=1).text
    assert len(entries()) == 6


def test_a_player_can_be_skipped_or_spend_an_amount(desk, play):
    Path("gold.toml").write_text('extends = "league"\n[tracks.gold]\nstart = 5\n')
    play("new Club --rules gold.toml\njoin Red Blue")
    page = text(desk.get(f"{NOW}?player=2"))
    assert all(f'value="{line}"' in page for line in ("skip Red", "leave Red", "spend Red ___ gold"))
    assert "campaign spend Red 3 gold<" in desk.post(f"{NOW}amount", line="spend Red ___ gold", amount=3).text


def test_sheets_are_previewed_one_by_one_and_a_reading_is_a_button(desk, club):
    odd = BytesIO(b"Alpha,Beta,X,Y\nRed,Blue,3,1\nBlue,Green,2,2\nGreen,Red,0,5\n")
    plain = BytesIO(b"Player,Opponent,Score\nGold,Teal,1-0\n")
    asked = desk.post(f"{NOW}bring", kind="results", file=[(odd, "odd one.csv"), (plain, "plain.csv")])
    assert "Red v Blue, 3-1, Red won" in asked.text
    preview = desk.get(links(asked, "preview")[0])
    assert "Would be entry 6: Red beats Blue" in preview.text
    assert len(entries()) == 5

    form = preview.text[preview.text.index("<main") :]
    line, back = (
        html.unescape(re.search(f'name="{each}" value="([^"]*)"', form)[1]) for each in ("line", "back")
    )
    second = desk.post(f"{NOW}record", line=line, back=back)
    assert len(entries()) == 8
    assert "Teal joins" in desk.get(links(second, "preview")[0]).text


@pytest.mark.parametrize("line", ["end-turn", "advance --close --note", "advance --close"])
def test_a_preview_records_nothing(desk, club, line):
    assert desk.get(f"{NOW}preview", query_string={"line": line}).status_code in (200, 404)
    assert len(entries()) == 5


def test_a_pasted_chat_is_previewed_and_its_answer_heads_the_post(desk, club):
    preview = desk.post(
        f"{NOW}bring", kind="chat", pasted="Red: !won Blue 13-7\r\nBlue: !confirm\r\nGold: !wun"
    )
    assert 'value="advance uploads/pasted.txt"' in preview.text
    assert len(entries()) == 5
    page = text(desk.post(f"{NOW}advance", line="advance uploads/pasted.txt", switch="--close"))
    assert [order.command for order, _ in entries()[5:]] == ["battle", "end-turn"]
    assert "2 recorded and 1 refused" in page.partition('id="message-1"')[2]


def test_each_message_of_a_long_post_has_its_copy(desk, club, play):
    play("\n".join(f"note '{'word ' * 190}'" for _ in range(5)))
    assert "Copy message 3 of 3" in desk.get(f"{NOW}?post=discord").text


def test_send_is_offered_only_with_an_address_which_is_never_served(desk, club):
    assert "Send the post" not in desk.get(f"{NOW}?post=text").text
    chat = StandIn()
    try:
        Path("Club.campaign.webhook").write_text(chat.discord)
        pages = desk.get(f"{NOW}?post=text").text + desk.post(f"{NOW}send").text
    finally:
        chat.close()
    assert "Send the post to Discord" in pages
    assert TOKEN not in pages
    assert len(chat.chat) == 2  # the post and its picture


def test_a_maps_post_has_its_picture(desk, play):
    play(SECRET)
    assert desk.get(f"{NOW}post.png").data.startswith(b"\x89PNG")


def test_the_screen_and_the_preview_are_the_same_whatever_the_secret_order(desk, play):
    def seen(order):
        Path("Club.campaign").unlink(missing_ok=True)
        play(SECRET)
        preview = desk.post(f"{NOW}bring", kind="chat", pasted=f"Red: !{order}")
        done = desk.post(f"{NOW}advance", line="advance uploads/pasted.txt")
        assert "Record this" in preview.text
        assert "Orders are in from Red" in done.text
        pages = preview.text + done.text + desk.get(f"{NOW}?post=text&player=2").text
        return re.sub(r"Seal: \S+", "", pages)

    assert seen("move 1 D1") == seen("hold 1")


def test_a_refused_sheet_that_was_pasted_can_be_mended(desk, club):
    sheet = "Player\tOpponent\tScore\nRed\tTeal\t1-0"
    assert f"{sheet}</textarea>" in desk.post(f"{NOW}bring", kind="results", pasted=sheet).text
    assert (
        "<textarea" not in desk.post(f"{NOW}bring", kind="results", pasted=sheet.replace("Teal", "Blue")).text
    )


def test_a_chats_preview_says_what_an_order_is(desk, club):
    assert "begin with !" in desk.post(f"{NOW}bring", kind="chat", pasted="Red: I beat Blue").text


def test_a_stale_score_stays_out_of_the_unarranged_game(tab, club, play):
    play("pair")
    tab.goto(tab.url.partition("/new")[0].rstrip("/") + NOW)
    play("battle Red Blue --score 2-0")
    tab.get_by_label("Score: Red").fill("0")
    tab.get_by_label("Score: Blue").fill("7")
    with tab.expect_navigation():
        tab.keyboard.press("Enter")
    assert tab.is_visible(".notice.stale")
    assert tab.input_value("#unarranged select >> nth=0") == ""


def test_the_standings_have_short_headings(desk, club, play):
    play("battle Red Blue --score 2-0")
    assert 'title="Played">P</th>' in desk.get(NOW).text


def test_a_campaign_that_is_over_takes_no_chat(desk, club, play):
    play("pair --knockout 2\nbattle Red Blue --score 2-0")
    assert 'id="bring"' not in desk.get(NOW).text


def test_secret_orders_pasted_as_a_sheet_are_not_shown_again(desk, play):
    play(SECRET)
    page = desk.post(f"{NOW}bring", kind="results", pasted="Red: hello\nRed: !move 1 D1").text
    assert "notice refused" in page
    assert "move 1 D1" not in page


def test_a_result_leads_to_its_entry(desk, club, play):
    play(
        "pair Red Blue\npair Green Gold\nbattle Red Blue 1-0\nundo\nbattle Green Gold 2-0\nbattle Red Blue 3-0"
    )
    first = re.search(r'class="game played" href="([^"]+)"', desk.get(NOW).text)[1]
    page = desk.get(first)
    assert "/entry/" in page.request.path and 'value="3-0"' in page.text


@pytest.mark.parametrize("scores", [("13-7", "0"), ("ten", "2"), ("1:2", "3")])
def test_a_box_that_holds_no_number_is_explained_as_a_box(desk, club, scores):
    before, page = entries(), result(desk, scores)
    assert f'"{scores[0]}" is not a number' in page and "in each side's box" in page
    assert entries() == before


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_preview_has_no_words_that_are_for_a_terminal(desk, play, language):
    play(f"new Club --rules league --set language={language}\njoin Red Blue")
    sheet = "Home,Away,Score\nRed,{},1-0"
    pasted = [("chat", "Red: !won Blue"), ("results", sheet.format("Blue")), ("results", sheet.format("Teal"))]
    for kind, paste in pasted:
        page = text(desk.post(f"{NOW}bring", kind=kind, pasted=paste)).rpartition("<details><summary>")[0]
        assert "panel preview" in page and not re.search("Dry run|Пробн|--join", re.sub("<[^>]*>", "", page))


def test_figures_of_a_game_not_played_are_explained_as_boxes(desk, play):
    Path("fouls.toml").write_text('extends = "league"\n[figures.fouls]')
    play("new Club --rules fouls.toml\njoin Red Blue")
    page = result(desk, outcome="--unplayed", **{"figure fouls": ["1", "2"]})
    assert "Empty their boxes first" in page and "Leave out --figure" not in page
