"""Read one cell that tells how a game ended, in numbers or in words."""

import re

from commands.files.results.cells import words
from commands.files.results.cells.scores import RETYPE, has_sets, is_number, read_score_cell, with_sets_counted
from commands.files.results.outcomes.outcome import CHESS, RowOutcome
from ledger.errors import BadInput
from ledger.words.scores import TypedScore, typed_points, typed_score
from ledger.words.text import key, plain, quoted

_NUMBER = r"[0-9]+(?:[.,][0-9]+)?"
_SCORE_IN_WORDS = re.compile(rf"(?:^|[ (])({_NUMBER}(?: ?[-:] ?{_NUMBER})+)(?:$|[ )])")


def read_cell(game: RowOutcome, field: str, text: str) -> None:
    """Read a cell that tells of the whole game: a winner, a score, a bye or a forfeit."""
    word = key(text).rstrip(".!") if len(text) > 1 else key(text)
    if (side := game.side_named(text)) is not None:
        game.set_winners(text, {side})
        game.winner_name = game.winner_name or text
    elif word in words.UNPLAYED or (word == "v" and field == "score"):
        if field == "result" and game.points and len(word) > 3:
            if any(game.points):
                raise BadInput(f"the row has a score, but says {quoted(text)}.", "Clear one of the two.")
            game.points = None  # the zeros only fill the cells
    elif words.BYE.fullmatch(word) or word.endswith(" a bye"):
        game.bye = True
    elif word.replace(" ", "") == "-/-" or word in words.BOTH_FORFEIT:
        game.forfeits |= game.all
    elif (tight := word.replace(" ", "")) in words.FIRST_FORFEITS | words.SECOND_FORFEITS:
        game.forfeits.add(1 if tight in words.SECOND_FORFEITS else 0)
    elif word in words.BOTH_LOST or (word == "lost" and game.habits.layout.exported):
        game.set_winners(text, set())
    elif is_number(text) or word in ("x", "х"):
        _read_lone_number(game, field, text)
    elif len(game.sides) == 2 and has_sets(text):
        _read_phrase(game, field, text)
    elif score := read_score_cell(text, game.habits.score_dates, len(game.sides)):
        take_score(game, field, text, score)
    else:
        _read_phrase(game, field, text)


def _read_lone_number(game: RowOutcome, field: str, text: str) -> None:
    """Read a cell of one number or an X, as in chess (1, ½, 0) or on a football coupon (1, X, 2)."""
    seen = game.habits.seen[field]
    pools = field == "winner" or bool(seen & {"x", "х"})  # 1, X and 2, as on a football coupon
    number = typed_points([text])
    if not number:
        if not seen & {"1", "2"}:
            raise BadInput(f"{quoted(text)} could be a draw, or a game not played.", "Write draw, or clear it.")
        game.set_winners(text, None)
    elif pools and "0" not in seen and number.points[0] - 1 in game.seats:
        game.set_winners(text, {game.seats.index(int(number.points[0]) - 1)})
    elif not pools and field in game.habits.chess and len(game.sides) == 2:
        _read_words(game, field, text, CHESS[number.points[0]])
    else:
        raise BadInput(
            f"{quoted(text)} is one number, not a score.",
            f'{RETYPE} If 1 and 2 say which side won, add --column "winner=HEADER".',
        )


def take_score(game: RowOutcome, field: str, text: str, score: TypedScore) -> None:
    """Note a score that stood in one cell, unless the columns leave its order in doubt."""
    points, layout = score.points, game.habits.layout
    if len(points) == 3 and len(game.sides) == 2 and max(points) <= 5:
        if not any(points):
            game.warnings.append("0-0-0 was read as a draw. If the game wasn't played, clear it.")
        points = points[:2]  # games won, lost and drawn
    if layout.backwards and points != points[::-1]:
        raise BadInput(
            f"the score {quoted(text)} could start with either side, given the order of the columns.",
            'Name the side whose number comes first with --column "player=HEADER", and the other with '
            '--column "opponent=HEADER".',
        )
    if points == (0, 0) and "white" in layout.roles and field in game.habits.chess:
        game.warnings.append("0-0 was read as a loss for both, as in chess.")
        game.set_winners(text, set())
    else:
        game.set_score(text, TypedScore(points, score.doubt))


def _read_phrase(game: RowOutcome, field: str, text: str) -> None:
    """Read a cell such as `Red won 2-1`, `1-0 ff`, `2-1 (aet)` or `home win`."""
    word = re.sub(r"^\(([0-9]+)\) (.*) \(([0-9]+)\)$", r"\2 (\1-\3 pens)", key(text).rstrip("!"))
    if (shoot_out := words.SHOOT_OUT.search(word)) and len(game.sides) == 2:
        first, second = (int(each) for each in shoot_out.groups() if each)
        game.set_winners(text, None if first == second else {1 if second > first else 0})
        word = word[: shoot_out.start()]
        game.notes.append(f"on penalties, {first}-{second}")
    word, extra_time = words.EXTRA_TIME.subn(" ", word) if re.search("[0-9]", word) else (word, 0)
    if extra_time:
        game.notes.append("after extra time" if shoot_out else text)
    forfeit = words.FORFEIT.search(word)
    if forfeit:
        game.forfeit, word = True, word.replace(forfeit[0], " ", 1)
    word = _without_half_time(word.strip())
    if len(game.sides) == 2 and not extra_time:
        word = with_sets_counted(word).strip()
    found = _SCORE_IN_WORDS.search(word)
    rest = " ".join((word.replace(found[0], " ", 1) if found else word).split()).strip(" ,.:-")
    if found and re.search("[0-9] ?[-:] ?[0-9]", rest):
        raise BadInput(f"{quoted(text)} is not a score, but several.", "Write only the one that counts.")
    if found and (score := typed_score(found[1])):
        take_score(game, field, text, score)
    if forfeit and field != "winner" and not forfeit[1] and (side := game.find_side(rest)) is not None:
        if forfeit[2]:  # a walkover beside a name could be either side's
            game.forfeits.add(side)
    elif rest:
        _read_words(game, field, text, rest)
        if found and game.points and len(game.sides) == 2 and game.winners and game.leaders():
            game.points = game.points if game.winners == game.leaders() else game.points[::-1]
    elif (
        forfeit
        and "поражение" in forfeit[0]
        and "player" in game.habits.layout.roles
        and not (found or game.verdict_cell or game.points)
    ):
        game.forfeits.add(0)


def _read_words(game: RowOutcome, field: str, text: str, word: str) -> None:
    """Read the words that are left of a cell once its score is taken out, such as `draw` or `Red won`."""
    seen, roles = game.habits.seen.get(field, set()), game.habits.layout.roles
    word = word if game.side_named(word) is not None else words.DEGREE.sub("", word)
    word = "loss" if word == "п" and "в" in seen else word
    who, _, verb = word.rpartition(" ")
    lead, _, whom = word.replace(" for ", " ").replace(": ", " ").partition(" ")
    if (side := game.find_side(word)) is not None:
        game.set_winners(text, {side})
    elif "attacker" in roles and (word == "a" or (word == "d" and (field == "winner" or "a" in seen))):
        raise BadInput(
            f"{quoted(text)} could be the {'attacker or away' if word == 'a' else 'defender or a draw'}.",
            "Write attacker, defender or draw in full.",
        )
    elif word in words.DRAWN:
        game.set_winners(text, None)
    elif word in words.WON:
        if not game.winner_name:  # a name says more than "won"
            game.set_winners(text, {0})
    elif word in words.LOST:
        if word in ("conceded", "resigned") and (game.has_verdict or game.points):
            game.notes.append(text)
        else:
            game.set_loser(text, 0)
    elif (verb in words.WON and (side := game.find_side(who)) is not None) or (
        lead in words.WON and (side := game.find_side(whom)) is not None
    ):
        game.set_winners(text, {side})
    elif verb in words.LOST and (side := game.find_side(who)) is not None:
        game.set_loser(text, side)
    elif game.has_verdict:
        game.notes.append(text)  # such as "massacre", beside the winner
    elif field == "score" or re.search("[0-9] ?[-:/] ?[0-9]", text):
        raise BadInput(f"{quoted(text)} is not a score or a result.", "Write it as 13-7, draw, or who won.")
    else:
        name = who if who and verb in words.WON else word
        start = plain(text).casefold().find(name)
        game.winner_name = plain(text)[start : start + len(name)] if start >= 0 and name != key(text) else text


def _without_half_time(word: str) -> str:
    match = re.fullmatch(r"([0-9]+) ?[-:] ?([0-9]+) *\((?:ht:? ?)?([0-9]+) ?[-:] ?([0-9]+)(?: ?ht)?\)", word)
    if match and int(match[3]) <= int(match[1]) and int(match[4]) <= int(match[2]):
        return f"{match[1]}-{match[2]}"
    return word
