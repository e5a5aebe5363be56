"""Import a list of fixtures, for the first time or again after it has grown."""

from collections import Counter
from typing import Literal

from commands.app.requests import Request, SheetImport
from commands.app.session import PlacedRequests, Session
from commands.app.sheets.comparing import ImportRow
from commands.app.sheets.fixtures import FixtureMatcher
from commands.app.sheets.games import FIXTURE, ArrangedGame
from commands.app.sheets.matching import Rounds, row_numbers
from commands.app.sheets.reading import SheetReading
from commands.rules.core.pairing.fixtures import refuse_in_map_campaign
from ledger.errors import LedgerError, Refused, raise_all
from ledger.schema.core.orders import Battle, Group, Join, Pair
from ledger.schema.entries import SheetRow
from ledger.schema.ids import PlayerId
from ledger.words.text import key, one_line, quoted, some

Fate = Literal[
    "new", "arranged before", "withdrawn", "moved", "with a result", "with a bye", "of past rounds",
    "of a later season", "of the knockout", "of players who have left",
]  # fmt: skip
_IF_NEW = "If they are new games, add --new."


class FixtureImporter(SheetReading):
    """Turns a sheet's rows into the orders that join its players, group them and arrange their games."""

    def __init__(self, session: Session, request: Request, work: SheetImport) -> None:
        refuse_in_map_campaign(session.state)
        super().__init__(session, request, work)
        self.now, self.calendar = self.past.now, session.state.rules.calendar
        self.left = {sheet.name for sheet in session.state.players.sheets.values() if sheet.left}
        Rounds(self.past, self.calendar.turns).assign(self.rows, [], as_numbered=True)
        self.matcher = FixtureMatcher(self.past, self.rows)
        self._match(all_new=work.answer == "new")
        self.fates = {row: self._fate(row) for row in self.rows}
        self._remark()

    def _match(self, all_new: bool) -> None:
        """Find the fixture that each row already has, even if it has since been moved or withdrawn."""
        matcher, rows = self.matcher, self.rows
        timeless = {row: None for row in rows if not row.turn}
        for row in timeless:
            row.turn = self.now
        matcher.match_by_round(rows)
        if all_new:
            return
        rounds = {row.turn for row in rows}

        def stands(_: ImportRow, each: ArrangedGame) -> bool:
            return each.turn[0] == self.now[0] and not each.is_dropped

        def was_its_own(row: ImportRow, each: ArrangedGame) -> bool:
            return bool(each.step.source) and (each.turn == row.turn or row in timeless)

        def has_lost_its_row(row: ImportRow, each: ArrangedGame) -> bool:
            return bool(each.step.source) and stands(row, each) and each.turn in rounds

        matcher.match(timeless, stands)
        matcher.match(rows, lambda row, each: each.turn[0] == self.now[0] and was_its_own(row, each))
        matcher.match(rows, has_lost_its_row)

    def _fate(self, row: ImportRow) -> Fate:
        assert row.turn
        if row.result.played:
            return "with a bye" if row.result.bye else "with a result"
        if row.turn < self.now:
            return "of past rounds"
        if any(side & self.left for side in row.game.lineup):
            return "of players who have left"
        if fixture := self.matcher.fixture_of.get(row):
            has_moved = fixture.is_open and row.result.turn and row.turn != fixture.turn
            return "withdrawn" if fixture.is_dropped else "moved" if has_moved else "arranged before"
        if row.result.is_knockout and self.past.knockout_turn:
            return "of the knockout"
        return "of a later season" if row.turn[0] > self.now[0] else "new"

    def _rows(self, fate: Fate) -> list[ImportRow]:
        return [row for row, its in self.fates.items() if its == fate]

    def _remark(self) -> None:
        remarks = self.session.remarks
        if timeless := [row for row in self._rows("new") if not row.game.round]:
            remarks.append(
                f"The games of {row_numbers(timeless)} are for this turn. A column Round spreads them."
            )
        named = {row.result.round_name: row.turn for row in self._rows("new")}
        if turns := [f"{quoted(name)} is turn {turn[1]}" for name, turn in named.items() if name and turn]:
            remarks.append(f"Rounds with names come after the numbered ones: {some(turns)}.")
        repeats = (row for row in self._rows("arranged before") if not row.game.round)
        if earlier := [row for row in repeats if self.matcher.fixture_of[row].turn != self.now]:
            remarks.append(f"The games of {row_numbers(earlier)} were arranged for other turns. {_IF_NEW}")
        if withdrawn := self._rows("withdrawn"):
            remarks.append(f"The games of {row_numbers(withdrawn)} were withdrawn, and stay so. {_IF_NEW}")
        for row in self._rows("moved"):
            remarks.append(
                f"Warning: row {row.result.row} has moved, but its game stays in turn "
                f"{self.matcher.fixture_of[row].turn[1]}. To move it, `unpair` it and import the sheet again. "
                "If it is another game, add --new."
            )
        if later := self._rows("of a later season"):
            remarks.append(
                f"Warning: this season ends before {row_numbers(later)}. Import the sheet again then."
            )
        self.warn_of_finals(self._rows("new"))

    def batches(self) -> list[PlacedRequests]:
        """List what is to be recorded, or refuse the rows whose games can't be arranged."""
        lines = [(f"{self.sheet.path}, {name}", self.request.part(Join(name))) for name in self.names.joining]
        errors: list[LedgerError] = []
        for name, players in self._groups(errors).items():
            lines.append((f"{self.sheet.path}, {name}", self.request.part(Group(name, tuple(players)))))
        seasons = self.calendar.seasons
        for row in self._rows("of a later season"):
            if row.turn and row.result.turn and seasons and row.turn[0] > seasons:
                hint = 'Make room first: campaign change-rules --set calendar.turns=N --reason "more rounds"'
                error = Refused(f"the campaign ends before round {row.game.round} (rule C2).", hint)
                raise error.at(self.sheet.place(row.result.row))
        for row in sorted(self._rows("new"), key=lambda row: row.turn or self.now):
            assert isinstance(row.order, Battle) and row.turn
            place, sides = self.sheet.place(row.result.row), row.order.sides
            if len(sides) > 2:
                hint = "Delete the row. `battle` or `import results` records such a game once it is played."
                errors.append(Refused("a fixture is between two players (rule P1).", hint).at(place))
                continue
            request = self.request.part(Pair(sides[0], sides[1], row.turn[1]))
            request.source = SheetRow(
                one_line(self.sheet.path.name), row.result.row, sides, FIXTURE, row.game.round
            )
            request.note = row.result.note or request.note
            lines.append((place, request))
        raise_all(errors, "Nothing was recorded.")
        return [lines]

    def _groups(self, errors: list[LedgerError]) -> dict[str, list[PlayerId]]:
        """List the players whose group the sheet changes. One who was promoted has their latest."""
        latest: dict[str, ImportRow] = {}
        for row in sorted(self.rows, key=lambda row: row.turn or self.now):
            if not row.result.group or row.result.is_knockout or self.fates[row] == "of a later season":
                continue
            for player in (player for side in row.game.lineup for player in sorted(side)):
                other, latest[player] = latest.get(player, row), row
                if (other.turn or self.now) >= self.now and _group_key(other) != _group_key(row):
                    groups = f"{quoted(row.result.group)}, but in {quoted(other.result.group or '')}"
                    message = f"{player} is in {groups} in row {other.result.row} (rule P2)."
                    hint = (
                        'Clear the cell of a game between groups, or leave groups out with --column "group=".'
                    )
                    errors.append(Refused(message, hint).at(self.sheet.place(row.result.row)))
        present = {sheet.name: sheet.group for sheet in self.session.state.players.sheets.values()}
        spellings: dict[str, str] = {}
        changes: dict[str, list[PlayerId]] = {}
        for player, row in latest.items():
            if player not in self.left and key(present.get(player) or "") != _group_key(row):
                name = spellings.setdefault(_group_key(row), row.result.group or "")
                changes.setdefault(name, []).append(PlayerId(player))
        playing = {player: None for row in self._rows("new") for side in row.game.lineup for player in side}
        if latest and (loose := [each for each in playing if each not in latest and not present.get(each)]):
            self.session.remarks.append(f"Warning: the sheet gives no group to {some(loose)}.")
        return changes

    def summary(self) -> str:
        """Sum up what became of every row."""
        fates = Counter[str]({"new": 0})
        fates.update(self.fates.values())
        return self.rows_read(", ".join(f"{count} {fate}" for fate, count in fates.items()))


def _group_key(row: ImportRow) -> str:
    return key(row.result.group or "")
