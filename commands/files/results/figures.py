"""Read the columns of a results sheet that hold the rules' figures, such as Home fouls (H7)."""

from collections.abc import Iterable, Sequence

from commands.files.results.cells.words import UNPLAYED
from commands.files.results.columns.headers import FOR_AND_AGAINST, side_of_figure
from commands.files.results.result import Result, ResultSheet
from commands.files.sheets import header_key
from ledger.errors import BadInput, LedgerError
from ledger.words.scores import typed_points, typed_score
from ledger.words.text import key, listing, quoted


def add_figures(sheet: ResultSheet, results: Sequence[Result], names: Iterable[str]) -> list[LedgerError]:
    """Give each game the figures that its row holds, and return an error for each that can't be read."""
    errors: list[LedgerError] = []
    for name in names:
        columns = _columns_of(name, sheet)
        if not columns:
            continue
        cells = {
            seat: dict(zip((number for number, _ in sheet.table.body), sheet.table.column(at), strict=True))
            for seat, at in columns.items()
        }
        sheet.note_figure(name, columns)
        for result in results:
            if result.played and not result.bye:
                try:
                    _add_figure(result, name, cells)
                except BadInput as error:
                    errors.append(error.at(sheet.place(result.row)))
    return errors


def _columns_of(name: str, sheet: ResultSheet) -> dict[int, int]:
    """Find the figure's column for each side, by the side's position."""
    header, layout = sheet.table.header, sheet.layout
    bare = [at for at, text in enumerate(header) if header_key(text) == header_key(name)]
    if len(bare) == len(layout.sides):  # the same header again is the next side's
        return {layout.sides.index(side): at for side, at in zip(sorted(layout.sides), bare, strict=True)}
    columns = {0: bare[0]} if bare else {}
    for at, text in enumerate(header):
        if not (side := side_of_figure(text, name)):
            continue
        number = side.seat
        if side.role in layout.roles:
            columns[layout.roles.index(side.role)] = at
        elif side.role in FOR_AND_AGAINST:
            columns[number] = at
        elif (side.role in ("winner", "loser")) == ("winner" in layout.roles) and number < len(layout.sides):
            columns[layout.numbered[number]] = at
        else:
            raise BadInput(
                f"{sheet.path}: {quoted(text)} holds the figure {name}, but not plainly for one of the sides.",
                f"Head its columns {listing(quoted(f'{header[each]} {name}') for each in layout.sides)}.",
            )
    return columns


def _add_figure(result: Result, name: str, cells: dict[int, dict[int, str]]) -> None:
    texts = [cells.get(seat, {}).get(result.row, "") for seat in result.seats or range(len(result.sides))]
    if result.mirror and list(cells) == [0]:  # each player's row gives their own
        texts[1] = cells[0][result.mirror]
    if all(key(text) in UNPLAYED for text in texts):
        return
    whole = typed_score(texts[0], len(texts)) if list(cells) == [0] else None
    figure = whole or typed_points(["0" if key(text) in UNPLAYED else text for text in texts])
    if not figure or len(figure.points) != len(texts) or (len(cells) == 1 and not (whole or result.mirror)):
        raise BadInput(
            f"{listing(map(quoted, filter(None, texts)))} doesn't give each side's {name}.",
            f'Give each side a column of numbers, such as "Home {name}" and "Away {name}", or write 3-1.',
        )
    result.figures[name] = figure.text
