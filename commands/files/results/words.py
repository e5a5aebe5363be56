"""List the words, in lower case, in which sheets tell how a game ended."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split("|"))


UNPLAYED = _words(
    "|-|--|---|?|*|vs|-:-|?-?|p-p|n/a|na|tbd|tba|tbc|unplayed|not played|open|lapsed|pending|scheduled|"
    "postponed|cancelled|canceled|не сыграно|не играли|перенос|перенесено|отменено"
)
DRAWN = _words("draw|drawn|drew|a draw|tie|tied|d|t|id|intentional draw|=|=-=|remis|ничья|н")
WON = _words("w|win|wins|won|winner|victory|победа|выигрыш|выиграл|победил|в")
LOST = _words(
    "l|loss|lose|loses|lost|loser|defeat|conceded|concedes|resigned|resigns|поражение|проигрыш|проиграл"
)
BOTH_LOST = _words("double loss|both lose|both lost|all lose|all lost|l-l|l/l|loss-loss|обоюдное поражение")
BOTH_FORFEIT = _words("-/-|- -|0f-0f|ff-ff|f-f|0-0 ff|double forfeit|double ff|double no show|обоюдная неявка")
FIRST_FORFEITS = _words("-/+|-:+|--+|- +|-+|0f-1f|0-1f|0f|fl")
SECOND_FORFEITS = _words("+/-|+:-|+--|+ -|+-|1f-0f|1-0f|1f|fw")
YES = _words("yes|y|true|x|1|да|истина|✓|✔")
NO = _words("no|n|false|0|нет|ложь") | UNPLAYED

# In a status column, a dash or a question mark says nothing.
CALLED_OFF = frozenset(word for word in UNPLAYED if len(word) > 3) | _words(
    "tbd|tba|tbc|ppd|upcoming|planned|fixture|not started|not yet played|to be played|to play|rescheduled|"
    "called off|abandoned|suspended|void|voided|in progress|abgesagt|verschoben|geplant|не сыгран|не сыграна|"
    "перенесен|перенесён|перенесена|отменен|отменён|отменена|запланирован|запланирована|запланировано"
)
FINISHED = _words(
    "played|complete|completed|finished|final|done|ft|full time|confirmed|ok|сыгран|сыграна|сыграно"
)

# These are a bye only beside a result.
UNPAIRED = re.compile(r"\W*(?:not paired|unpaired|no pairing|nicht ausgelost|без пары)\W*")
HALF_BYE = re.compile(r"\W*(?:half|1[/⁄]2|½|0?[.,]5)[- ]?(?:point |pt )?bye\W*")
ZERO_BYE = re.compile(r"\W*(?:zero|0)[- ]?(?:point |pt )?bye\W*")
BYE = re.compile(
    r"\W*(?:(?:full[- ]point |pairing[- ]allocated )?bye(?: week| round| ?#?[0-9]{1,2})?|free(?: win)?|"
    r"no opponent|spielfrei|freilos|бай|пропуск|"
    rf"свободен|выходной|нет соперника)\W*|{UNPAIRED.pattern}|{HALF_BYE.pattern}|{ZERO_BYE.pattern}"
)
# One who didn't come.
ABSENT = (
    r"ff|f/f|forfeit(?:s|ed)?(?: the match)?|no[- ]?show|default(?:s|ed)|"
    r"неявка|тп|тех(?:н?\.|ническое)? ?поражение"
)
# These may be said of either side.
WALKOVER = r"w/o|w\.o\.?|wo|walk[- ]?over|default|awarded|awd\.?|тех(?:н?\.|ническая)?(?= ?победа)|тех\."
FORFEIT = re.compile(rf"\(?(?:\b(by|via|on) )?(?<![^\W\d])(?:({ABSENT})|{WALKOVER})(?![^\W\d])\)?")
RETIRED = re.compile(r"\b(?:ret|retd|retired|отказ)\b")
DEGREE = re.compile(r"^(?:major|minor|crushing|decisive|solid|marginal|narrow|close|total|heroic|match) ")
EXTRA_TIME = re.compile(r"\(?(?<![^\W\d])(?:a\.?e\.?t|e\.?t|o\.?t|after extra time|д\.?в|от)\b\.?\)?")
_PENALTIES = r"(?:on )?(?:pens?|penalties|pso|p|so|(?:по )?пен(?:альти)?)\.?"
SHOOT_OUT = re.compile(
    rf"[(,] ?(?:{_PENALTIES}:? ?([0-9]+)[-:]([0-9]+)|([0-9]+)[-:]([0-9]+) ?{_PENALTIES})\)?$"
)
