"""Words the names of a rules file, and of the calendar, as players read them."""

from ledger.words.language import phrase, term, tr, translatable

_COMPOUNDS = {
    " again": phrase("{name} again"),
    "_below_max": phrase("{name} below max"),
    "_against": phrase("{name} against"),
}


@translatable
def label(name: str) -> str:
    """Word the name of a track, a building or the like: `empire_points` reads "empire points"."""
    return term(name).replace("_", " ")


@translatable
def count_label(name: str) -> str:
    """Word the name of a score row or a tie-break, which may be made from that of a track or figure."""
    if term(name) == name:
        if name.startswith("-"):
            return "-" + count_label(name[1:])
        for ending, words in _COMPOUNDS.items():
            if name.endswith(ending):
                return tr(words, name=count_label(name.removesuffix(ending)))
    return label(name)


@translatable
def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def period_name(season: int, turn: int | None) -> str:
    if turn:
        return tr("season {season}, turn {turn}", season=season, turn=turn)
    return tr("season {season}", season=season)


def short_turn(season: int, turn: int) -> str:
    return tr("S{season}T{turn}", season=season, turn=turn)
