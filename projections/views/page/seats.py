"""Gathers what each player sees on picking their name. In this data, tiles and players go by number."""

from collections.abc import Iterable, Iterator

from msgspec import Struct, structs

from ledger.schema.core.events import RulesChanged
from ledger.schema.ids import PlayerId, TileId
from ledger.words.language import keyword, term, tr
from ledger.words.text import counted
from ledger.words.titles import capitalised, count_label, label
from projections.state.campaign import State
from projections.state.core.open_games import Fixture, OpenGame
from projections.state.counts import counted_events
from projections.state.house.evaluator import Evaluator
from projections.state.moments import Moment, TurnPoint
from projections.state.numbers import Number, tidy
from projections.state.score import score_line
from projections.views.core.fixtures import fixtures_of
from projections.views.core.rounds import round_and_delay
from projections.views.core.standings import game_facts
from projections.views.disputes.why import row_changes
from projections.views.game import Json
from projections.views.games import overlay
from projections.views.house.in_words.rulebook import plain_action
from projections.views.land.overlay import Piece
from projections.views.offers import Offer, PlayerAgenda, Present, chat_line, chat_term, chat_word
from projections.views.page.written_orders import WrittenOrder, written_orders
from projections.views.queries import players_view
from projections.views.reports.model import Report, ScoreRow
from projections.views.telling import concerns, long_date

_MOST_LATER = 5  # of one player's games; the page has a table of them all

Account = dict[str, list[tuple[int, Number]]]  # by row: an entry, and the points that it brought


class Accounts(Struct):
    state: State  # as the report's standings are judged
    before: dict[PlayerId, dict[str, Number]]  # the rows as the period began
    during: dict[PlayerId, Account]


class Seats:
    def __init__(
        self, report: Report, accounted: Accounts, present: Present | None, ranks: dict[str, int]
    ) -> None:
        self.report, self.accounted, self.present, self.ranks = report, accounted, present, ranks
        self.state = accounted.state
        frame = report.chapters[-1].frame
        self.drawn = frame.overlay if frame else overlay(self.state)
        self.counts = {row.player: each for row, each in zip(report.score, report.counts, strict=True)}
        self.later = _later_games(self.state) if present and not self.state.calendar.ending else {}
        self.standings = dict(_standings(report))

    def data(self) -> list[Json]:
        scores = {row.player: row for row in self.report.score}
        views = zip(self.state.players.sheets, players_view(self.state), strict=True)
        return [_filled(self._seat(player, view, scores[view["player"]])) for player, view in views]

    def actions(self) -> list[str]:
        """Say what the club's actions do: all that a player may choose, and those that are owed."""
        rules, offered = self.state.rules, {offer.action for offer in self._all_offers()}
        names = (name for name, action in rules.actions.items() if name in offered or not action.must_be_owed)
        texts = ("\n".join(plain_action(name, rules)).replace(term(name), label(name), 1) for name in names)
        return [*map(capitalised, texts)]

    def figures(self) -> list[Json]:
        """List the figures that a result may carry, each with the words that lead up to its numbers."""
        names = self.state.rules.figures
        options = (f"{keyword('--figure')} {chat_word(chat_term(name, names))}=" for name in names)
        return [
            {"label": capitalised(label(name)), "option": option}
            for name, option in zip(names, options, strict=True)
        ]

    def result_example(self) -> str:
        """Write a result with its score and figures, if any player could report one."""
        if not any(offer.result for offer in self._all_offers()):
            return ""
        return " ".join([chat_line("won"), "… 13-7", *(f"{each['option']}3-1" for each in self.figures())])

    def written_orders(self, player: PlayerId) -> list[WrittenOrder]:
        return written_orders(self.state, player, self._agenda(player))

    def _all_offers(self) -> Iterator[Offer]:
        return (offer for player in self.state.players.sheets for offer in self._agenda(player).offers)

    def _agenda(self, player: PlayerId) -> PlayerAgenda:
        return (self.present and self.present.players.get(player)) or PlayerAgenda()

    def _seat(self, player: PlayerId, view: Json, score: ScoreRow) -> Json:
        own, present = self.report.arms[player], self.present
        agenda = self._agenda(player)
        games = enumerate(present.games if present else ())
        return {
            "id": player,
            "name": own.name,
            "word": chat_word(own.name),
            "letter": own.letter,
            "colour": own.colour,
            "standing": self.standings[score.player],
            "go": bool(present and present.go == player),
            "tasks": agenda.tasks,
            "purse": list(self._purse(player)),
            "facts": list(game_facts(view | {"handle": None}, self.state.rules).items()),
            "armies": [self._army(each, agenda) for each in self.drawn.pieces if each.player == player],
            "games": [(at, self._game(game, player)) for at, game in games if player in game.sides],
            "later": [self._later_game(each, player) for each in self.later.get(player, [])[:_MOST_LATER]],
            "bye": self._bye(player),
            "offers": [*map(self._offer, agenda.offers)],
            "dear": agenda.too_dear,
            "score": list(self._score(player, score)),
        }

    def _tiles(self, tiles: Iterable[TileId]) -> str:
        return runs(self.ranks[tile] for tile in tiles)

    def _seats(self, players: Iterable[PlayerId]) -> str:
        return runs(self.report.arms[player].seat for player in players)

    def _purse(self, player: PlayerId) -> Iterator[tuple[str, str, int]]:
        state = self.state
        for resource in state.purses:
            title = tr("To spend: {what}", what=label(resource))
            yield resource, title, state.purse(player, resource).available
        for track in state.rules.tracks:
            yield track, capitalised(count_label(track)), state.players.level(player, track)

    def _army(self, piece: Piece, agenda: PlayerAgenda) -> Json:
        army = {"number": piece.number, "label": piece.label, "tile": self.ranks[piece.tile]}
        unrolled, steps = agenda.unrolled.get(piece.number, ()), agenda.steps.get(piece.number)
        army |= _filled({"ordered": piece.number in agenda.ordered})
        return army | _filled({"unrolled": self._tiles(unrolled), "steps": steps and counted(steps, "step")})

    def _game(self, game: OpenGame, player: PlayerId) -> str:
        others = self.state.names.listing(side for side in game.sides if side != player)
        parts = [tr("Against {players}", players=others) if others else tr("Your fight")]
        parts += [game.tile] if game.tile else []
        parts += [round_and_delay(game.fixture, self.state)] if game.fixture else []
        if game.postponed:
            parts.append(
                tr("postponed until {day}", day=long_date(game.until)) if game.until else tr("postponed")
            )
        return " · ".join(parts)

    def _later_game(self, fixture: Fixture, player: PlayerId) -> tuple[int, str]:
        """Give the opponent's seat, and the game in words."""
        (other,) = set(fixture.sides) - {player}
        game = OpenGame(fixture.sides, fixture.game.tile, fixture=fixture)
        return self.report.arms[other].seat, self._game(game, player)

    def _bye(self, player: PlayerId) -> str:
        has_bye = self.present and self.report.idle and player in self.state.players.byes_this_turn
        return tr("You have a bye in this round.") if has_bye else ""

    def _offer(self, offer: Offer) -> Json:
        fields = structs.asdict(offer)
        fields |= {"tiles": self._tiles(offer.tiles), "opponents": self._seats(offer.opponents)}
        fields["steps"] = offer.steps and counted(offer.steps, "step")
        fields["then"] = [*map(self._offer, offer.then)]
        return _filled(fields) | ({} if offer.game is None else {"game": offer.game})

    def _score(self, player: PlayerId, score: ScoreRow) -> Iterator[Json]:
        before, during = self.accounted.before.get(player, {}), self.accounted.during.get(player, {})
        counts = self.counts[score.player]
        for row in score.rows | during:
            if before.get(row) or row in during:
                title = capitalised(count_label(row))
                found = {"title": title, "points": score.rows.get(row, 0), "entries": during.get(row, [])}
                each = self.state.rules.score.get(row, 1)
                sum_ = f"{counts[row]} × {each}" if each != 1 and row in counts else ""
                yield found | _filled({"before": before.get(row), "sum": sum_})


def _later_games(state: State) -> dict[PlayerId, list[Fixture]]:
    """Find each player's fixtures of later turns, the soonest first."""
    found: dict[PlayerId, list[Fixture]] = {}
    for fixture in fixtures_of(state):
        if fixture.is_open and not state.open_games.is_due(fixture.game):
            for player in fixture.sides:
                found.setdefault(player, []).append(fixture)
    return found


def _standings(report: Report) -> Iterator[tuple[str, str]]:
    """Yield each player's name, and where they stand in their group."""
    for group, rows in report.shown_by_group():
        ranked = sum(1 for row in rows if row.rank)
        for row in rows:
            rank = tr("Rank {rank} of {players}", rank=row.rank, players=ranked) if row.rank else tr("Has left")
            yield row.player, " · ".join(filter(None, [group, rank, tr("Total: {total}", total=row.total)]))


def _filled(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value}


def runs(numbers: Iterable[int]) -> str:
    """Write numbers as ranges, such as `0-4 7 9-10`, which keeps a map or a league to a few bytes."""
    found: list[list[int]] = []  # each run's first and last
    for number in sorted(numbers):
        if found and found[-1][1] == number - 1:
            found[-1][1] = number
        else:
            found.append([number, number])
    return " ".join([str(first) if first == last else f"{first}-{last}" for first, last in found])


def accounts(report: Report, moment: Moment, period: TurnPoint | None) -> Accounts:
    """Find the entries that make up each row of each player's score, in one walk for all players."""
    told = {line.narrated.number for chapter in report.chapters for line in chapter.lines}
    steps = list(moment.end_of(period).steps())
    start = next((at for at, step in enumerate(steps) if step.number in told), len(steps))
    state = State().fold(steps[:start])
    rows = _rows(state, state.players.sheets)
    found = Accounts(state, dict(rows), {})
    counted = {RulesChanged, *counted_events(state)}
    for step in steps[start:]:
        rules = state.fold([step]).rules
        # A club's formula may turn on anything. Any other count changes only for those whom an entry names.
        by_formula = rules.counts and not rules.counts.keys().isdisjoint(rules.score)
        if step.struck or not (by_formula or counted.intersection(map(type, step.events))):
            continue
        players: Iterable[PlayerId] = state.players.sheets
        if not by_formula and RulesChanged not in map(type, step.events):
            players = map(PlayerId, concerns(step, PlayerId) & state.players.sheets.keys())
        for player, now in _rows(state, players).items():
            if now != rows.get(player):
                for row, change in row_changes(rows.get(player, {}), now).items():
                    found.during.setdefault(player, {}).setdefault(row, []).append((step.number, tidy(change)))
                rows[player] = now
    return found


def _rows(state: State, players: Iterable[PlayerId]) -> dict[PlayerId, dict[str, Number]]:
    evaluator = Evaluator(state) if state.rules.counts else None
    return {player: score_line(state, player, evaluator).rows for player in players}
