"""Name the fields of a results sheet, and recognise the headers that sheets give them."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cache, lru_cache

from msgspec import Struct

from commands.files.sheets import header_key
from ledger.errors import BadInput
from ledger.words.text import find, key, quoted

MOST_SIDES = 8
# The fields that --column takes. A third side's are player3, score3 and result3.
COLUMNS = (
    "season", "turn", "date", "player", "opponent", "winner", "loser", "result", "result2", "score", "score1",
    "score2", "draws", "forfeit", "status", "partner1", "partner2", "notes", "group",
)  # fmt: skip
SIDES = ("player", "opponent", *(f"player{number}" for number in range(3, MOST_SIDES + 1)))
SCORES = tuple(f"score{number}" for number in range(1, MOST_SIDES + 1))
RESULTS = ("result", *(f"result{number}" for number in range(2, MOST_SIDES + 1)))
SETS = tuple(f"set{number}" for number in range(1, 10))
DECISIVE = {"winner", "loser", "result", "result2", "score", "score1", "set1"}  # a sheet needs one of these
OUTCOMES = ("winner", "score", *SCORES, *RESULTS)
# Each field's names. Where a sheet has several, one before a `>` is taken over one after it.
_NAMES = {
    "season": "season|сезон",
    "turn": "turn|round|rd|rnd|turn no|round no|turn number|round number|campaign turn|matchday|ход|раунд|тур|"
    "runde|spieltag|ronde|ronda|jornada>week|wk|gameweek|matchweek|week no|week number|неделя",
    "date": "date|date played|played on|game date|match date|дата|datum|fecha>played|day|when|date time|"
    "played at|день>timestamp|отметка времени",
    "winner": "winner|winners|won by|victor|who won|winner name|winning player|победитель|кто победил|sieger>"
    "winning team|winning side",
    "loser": "loser|losers|loser name|losing player|проигравший>losing team|losing side",
    "result": "result|results|outcome|match result|game result|ftr|res|w l|w l d|w d l|win loss|результат|итог|"
    "исход|ergebnis",
    "score": "score|final score|ft|full time|ft score|match score|счёт>vp|vps|victory points",
    "draws": "draw|draws|drawn|tie|ties|is draw|ничья",
    "forfeit": "forfeit|forfeits|forfeited|forfeited by|walkover|no show|неявка",
    "status": "status|match status|game status|fixture status|статус",
    "partner": "partner|teammate|ally|напарник|партнёр|союзник",
    "notes": "notes|note|comment|comments|remarks|примечание|примечания|заметки|комментарий",
}
_GROUP = "group|pod|pool|группа|gruppe|grupo>division|div|дивизион"  # is read only from a list of fixtures
_ABBREVIATED = {
    "score1": "fthg|hg|gf|pf|goals for|points for",
    "score2": "ftag|ag|ga|pa|goals against|points against",
}
FOR_AND_AGAINST = ("for", "against")  # the first side's points and the second's, whatever they are called
_POINTS = "score|final score|счёт>vp|vps|victory points|wins|games|games won|game wins|goals|goal|td|tds|"
_POINTS += "touchdowns|sets|sets won|frames|frames won|голы>points|pts|очки"
_RESULTS = "result|outcome|результат|итог"
_NOUNS = (
    "player|p|name|игрок|участник|spieler",
    "team|команда",
    "coach|side|сторона",
    "army|faction|армия|фракция",
)
# What a side may be called, and the other words for it. The first of each pair is the first side.
ROLES = {
    "home": (0, "home|host|hosts|хозяева|хозяин|heim"),
    "away": (1, "away|visitor|visitors|visiting|guest|guests|гости|гость|gast"),
    "white": (0, "white|белые"),
    "black": (1, "black|чёрные"),
    "attacker": (0, "attacker|attacking|атакующий|нападающий"),
    "defender": (1, "defender|defending|защитник|защищающийся"),
    "challenger": (0, "challenger|претендент"),
    "challengee": (1, "challengee|challenged"),
    "player": (0, "player|your|my|игрок"),
    "opponent": (1, "opponent|opponents|opp|противник|соперник|оппонент|соперника|противника"),
    "first": (0, "first"),
    "second": (1, "second"),
    "winner": (0, "winner|winning|победителя"),
    "loser": (1, "loser|losing|проигравшего"),
}
# With one of these, a header is about something else than the side or its final score.
_OTHER_TOPIC = re.compile(
    r"\b(?:ht|half|halftime|elo|rating|rank|seed|id|odds|deck|list|race|faction|army|club|email|before|after|"
    r"primary|secondary|bonus|paint\w*|predict\w*|expected|season|league|diff\w*|cas|size|limit|first|"
    r"toss|roll ?off|initiative|(?:set|game) \d|тайм\w*|"
    r"рейтинг|фракция|армия)\b"
)
# A column with one of these tells where or what was played, so it is never offered as a side or a result.
_OCCASION = re.compile(
    r"\b(?:event|tournament|competition|scenario|mission|map|venue|location|place|city|stadium|table|board|"
    r"group|division|stage|format|mode|type|system|referee|number|no|nr|index|year|time|duration|length|minutes|"
    r"day|weekday|attendance|capacity|umpire|judge|турнир|миссия|сценарий|карта|стол)\b"
)
# Only beside these is a bare "name" a player's. Any other word may say whose it is, as in Event Name.
_OF_A_PERSON = {
    "name", "имя", "full", "last", "real", "user", "nick", "display", "screen", "discord", "what", "is", "the",
    "s", "and", "surname", "ваше", "и", "фамилия",
}  # fmt: skip
_POSITION = re.compile(r"[0-9]+|p|player|partner|mate|team|name|(?:att|off|def|goal)\w*|front|back|forward")
_SET = re.compile(
    r"(?:set|game|satz|сет|партия) ([1-9])(?: score)?|([1-9]) (?:(?:st|nd|rd|th|й) )?(?:set|satz|сет)"
)
_TIEBREAK = re.compile(r"(?:match|super)?(?:tiebreak(?:er)?|tb|тайбрейк)")


class ColumnLayout(Struct):
    """Says which column of a sheet holds each field."""

    places: dict[str, int]  # each field's column
    roles: tuple[str, ...]  # what the header calls each side
    exported: bool  # the ledger's own table of battles, whose "lost" is said of every side
    backwards: bool  # a header puts the second side before the first, and nobody has said which a score means
    numbered: tuple[int, ...]  # the positions of the sides that a header would call 1, 2 and so on

    @property
    def side_fields(self) -> list[str]:
        return [field for field in SIDES if field in self.places] or ["winner", "loser"]

    @property
    def sides(self) -> list[int]:
        """List each side's column."""
        return [self.places[field] for field in self.side_fields]


def has_sides(fields: Collection[str]) -> bool:
    return ("player" in fields and "opponent" in fields) or ("winner" in fields and "loser" in fields)


class HeaderMeaning(Struct, frozen=True):
    """Says which field a header stands for, and how plainly."""

    field: str  # a side's are side1, score1, result1 and so on
    rank: int = 0  # the lowest is the plainest name
    role: str = ""  # what it calls the side: home, white, a, or nothing if it only numbers it

    @property
    def is_side(self) -> bool:
        return self.field.startswith("side")

    @property
    def seat(self) -> int:
        """Return the position of the side, counted from 0."""
        return int(self.field.removeprefix("side")) - 1

    @property
    def column(self) -> str:
        """Name the field as `--column` does."""
        if self.is_side:
            return self.role if self.role in ("winner", "loser") else SIDES[self.seat]
        return "result" if self.field == "result1" else self.field


def _ranked(names: str) -> list[tuple[int, str]]:
    """Split a list of names at `|` and `>`, and give each its rank."""
    return [(rank, name) for rank, group in enumerate(names.split(">")) for name in group.split("|")]


@cache
def _sides_by_name() -> dict[str, HeaderMeaning]:
    """Map each way to point at a side, as `header_key` spells it, to that side."""
    marks = []  # each with the side's number, the name's rank and the role
    for number, letter in enumerate("abcdefgh"[:MOST_SIDES], 1):
        tags = [str(number), letter, *["one", "two", "three", "four"][number - 1 : number]]
        for rank, nouns in enumerate(_NOUNS):
            for noun in nouns.split("|"):
                own = tags[:1] if noun == "p" else tags  # PA and PF are points against and for
                marks += [(f"{noun} {tag}", number, rank, letter if tag == letter else "") for tag in own]
        marks += [(tag, number, -1, "") for tag in tags[: 2 if number < 3 else 1]]
    for role, (position, words) in ROLES.items():
        rank = {"winner": -1, "loser": -1, "first": 4, "second": 4}.get(role, 1)
        for word in words.split("|"):
            marks.append((word, position + 1, rank, role))
            for noun, lower in (("player", 0), ("team", 0), ("side", 1), ("coach", 2)):
                marks.append((f"{word} {noun}", position + 1, rank if rank < 0 else rank + lower, role))
    return {header_key(mark): HeaderMeaning(f"side{number}", rank, role) for mark, number, rank, role in marks}


@cache
def _meanings() -> dict[str, HeaderMeaning]:
    """Map every known header, as `header_key` spells it, to its meaning."""
    found: dict[str, HeaderMeaning] = {}

    def add(name: str, meaning: HeaderMeaning) -> None:
        found.setdefault(name.replace(" ", "").replace("ё", "е"), meaning)

    for field, names in (_NAMES | _ABBREVIATED).items():
        for rank, name in _ranked(names):
            roles = ("home", "away") if name[-1] == "g" else FOR_AND_AGAINST
            add(name, HeaderMeaning(field, rank, dict(zip(_ABBREVIATED, roles, strict=True)).get(field, "")))
    for mark, side in _sides_by_name().items():
        if side.rank >= 0:
            add(mark, side)
            add(f"{mark} name", side)
        for field, names in (("score", _POINTS), ("result", _RESULTS), ("partner", _NAMES["partner"])):
            for place, name in _ranked(names):
                for header in (f"{mark} {name}", f"{name} {mark}", f"{mark}s {name}"):
                    add(header, HeaderMeaning(f"{field}{side.seat + 1}", place, side.role))
    for name in ("name", "team", "coach", "имя", "команда"):
        add(name, HeaderMeaning("side1", 5, "player"))
    for name in ("points", "pts", "goals", "td", "очки"):
        add(name, HeaderMeaning("score1", 3))
    return found


def header_words(header: str) -> str:
    """Rewrite a header as lower-case words: `homeTeam1` becomes `home team 1`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W\d])(?=\d)|(?<=\d)(?=[^\W\d])", " ", header[:200])
    return " ".join(re.findall(r"[^\W_]+", key(spaced).replace("'s", ""))).replace("ё", "е")


@lru_cache(maxsize=1024)
def plain_meaning(header: str) -> HeaderMeaning | None:
    """Look up a header as it stands, or else without its brackets."""
    if found := _meanings().get(header_key(header)):
        return found
    bare, _, bracket = header.partition("(")
    is_on_topic = bracket and not _OTHER_TOPIC.search(header_words(bracket))
    return _meanings().get(header_key(bare)) if is_on_topic else None


@lru_cache(maxsize=1024)
def loose_meanings(header: str) -> tuple[HeaderMeaning, ...]:
    """List what a header with more words around a known one might mean, the likeliest first."""
    text = header_words(header)
    words = text.split()
    if _OTHER_TOPIC.search(text) or len(words) > 12:
        return ()
    known = [
        meaning
        for length in (3, 2, 1)
        for start in range(len(words) - length + 1)
        if len(name := "".join(words[start : start + length])) > 2 or name in ("vp", "p1", "p2")
        if (meaning := _meanings().get(name))
        if name not in ("name", "имя") or _OF_A_PERSON.issuperset(words)
    ]
    sides = [each for each in known if each.is_side]
    others = [each for each in known if each not in sides]
    side = next((each for each in sides if each.role != "player"), None) or next(iter(sides), None)
    if side and any(each.field.startswith("score") for each in others):
        return HeaderMeaning(f"score{side.seat + 1}", 0, side.role), *others
    return tuple(others) if others or not side else (side,)


def sides_named(header: str) -> list[HeaderMeaning]:
    """List the sides that a long header speaks of, in its order. One after "vs" or "against" is left out."""
    words = re.split(r"\b(?:vs?|versus|against|over|beat|with|против)\b", header_words(header))[0].split()[:12]
    found: list[HeaderMeaning] = []
    while words:
        meanings = (_meanings().get("".join(words[:length])) for length in (2, 1))
        pair, single = (each if each and each.is_side else None for each in meanings)
        found += filter(None, [pair or single])
        words = words[2 if pair else 1 :]
    return found


def is_off_topic(header: str) -> bool:
    """Tell whether a header is plainly about something else than who played and how it ended."""
    text = header_words(header)
    return bool(_OTHER_TOPIC.search(text) or _OCCASION.search(text))


def side_with_id(header: str) -> HeaderMeaning | None:
    """Find the side whose id a header such as `player1_id` promises."""
    words = header_words(header).split()
    rest = [word for word in words if word != "id"]
    return _sides_by_name().get("".join(rest)) if rest != words else None


def member_of_side(header: str) -> tuple[HeaderMeaning, int] | None:
    """Find the side, and the place in it, that a header such as `player_A2` or `Home player 1` gives."""
    match = re.fullmatch(r"(.+?)(?: player| p| игрок)? ([1-4ab])(?: name)?", header_words(header))
    side = match and _sides_by_name().get(header_key(match[1]))
    if not match or not side or side.role in ("player", "opponent"):  # two opponents needn't be partners
        return None
    return side, int(match[2]) if match[2].isdigit() else "ab".index(match[2]) + 1


def is_numbered_side(header: str) -> bool:
    """Tell whether a header gives a side and then a number, as `winner2` and `Opponent 1` do."""
    match = re.fullmatch(r"(\w+) [12](?: name)?", header_words(header))
    return bool(match and any(match[1] in words.split("|") for _, words in ROLES.values()))


def team_word(header: str) -> str:
    """Return the word that may name the team in a header such as `Red attack` or `Attack red`."""
    words = [word for word in header_words(header).split() if not _POSITION.fullmatch(word)]
    return words[0] if words else ""


def side_of_figure(header: str, figure: str) -> HeaderMeaning | None:
    """Find the side for which a header such as `Home fouls` or `Fouls 2` gives this figure."""
    text, name = header_key(header_words(header)), header_key(figure)
    if not (text.startswith(name) or text.endswith(name)):
        return None
    mark = text.removeprefix(name) if text.startswith(name) else text.removesuffix(name)
    if mark in FOR_AND_AGAINST:
        return HeaderMeaning(f"side{FOR_AND_AGAINST.index(mark) + 1}", 0, mark)
    return _sides_by_name().get(mark)


def group_rank(header: str) -> int | None:
    """Tell how plainly a header such as `Pod` or `Division name` stands for the group, if it does."""
    word = re.sub(r"(?:name|no|number)$", "", header_key(header))
    return next((rank for rank, name in _ranked(_GROUP) if name == word), None)


def set_field(header: str) -> str | None:
    """Find the field of a header such as `Set 2` or `Tiebreak`."""
    if match := _SET.fullmatch(header_words(header)):
        return f"set{match[1] or match[2]}"
    return "tiebreak" if _TIEBREAK.fullmatch(header_key(header)) else None


def chosen_columns(columns: Sequence[str]) -> dict[str, str]:
    """Map each field that a `--column FIELD=HEADER` names to its header."""
    chosen = {}
    for choice in columns:
        word, equals, header = choice.partition("=")
        meaning = plain_meaning(word)
        field = find(word, COLUMNS) or (meaning and meaning.column)
        if not equals or not field:
            raise BadInput(f"{quoted(choice)} is not FIELD=HEADER.", f"FIELD is one of: {', '.join(COLUMNS)}.")
        chosen[field] = header.strip()
    return chosen


def is_exported_fixtures(header: list[str]) -> bool:
    return {"turn", "name", "group", "player_score", "opponent_score"} <= set(map(key, header))


def header_likeness(row: list[str], chosen: Mapping[str, str], fixtures: bool = False) -> int:
    """Score a row as a header. All with two sides and a result are level, so the first table is read."""
    if is_exported_fixtures(row):  # of an exported workbook, it is the table that people fill in
        return 7
    named = {header_key(header): field for field, header in chosen.items()}
    fields = []
    for text in filter(None, row[:300]):
        meaning = plain_meaning(text) or next(iter(loose_meanings(text)), HeaderMeaning(""))
        fields.append(named.get(header_key(text)) or meaning.column)
    sides = sum(field in (*SIDES, "winner", "loser") for field in fields)
    told = fixtures or any(field in (*SCORES, *RESULTS, "score", "winner") for field in fields)
    return 6 if sides > 1 and told else min(sum(map(bool, fields)), 5)
