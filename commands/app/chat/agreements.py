"""Results and postponements, which take the word of both sides."""

from collections.abc import Iterator

from msgspec import Struct, structs

from commands.app.chat.grammar import Confirmation, Intent, Proposal, ReportedResult
from commands.app.chat.lines import Line
from commands.rules.core.chat_orders import AT_TILE
from ledger.schema.core.events import BattleFought
from ledger.schema.core.orders import Battle, Challenge
from ledger.schema.entries import Step
from ledger.schema.ids import PlayerId
from ledger.schema.records import Order
from ledger.words.language import phrase, tr
from projections.state.campaign import State

REPLACED = phrase("a later one replaces it.")


class Task(Struct, eq=False):
    """An order to try, and the lines that ask for it."""

    order: Order
    lines: list[Line]
    lacks: str = ""  # the other side's word, without which it is only checked
    next_oldest: list[Line] = []  # the reports that its `!confirm` answers instead, if this one is refused

    @property
    def index(self) -> int:
        return self.lines[-1].index


class _Result(Struct, eq=False):
    """One that the ledger has."""

    step: Step
    fought: BattleFought
    vouched: set[PlayerId]
    reported: int = -1  # the index of the line that first vouched for it

    def agrees(self, report: ReportedResult) -> bool:
        fought, tile = self.fought, self.step.order.tile if isinstance(self.step.order, Battle) else None
        outcome = report.winner in fought.winners if report.winner else fought.outcome == "drawn"
        return (
            outcome and _alike(report.points, tuple(sorted(fought.points))) and _alike(report.order.tile, tile)
        )

    def is_open_to(self, player: PlayerId, opponent: PlayerId | None) -> bool:
        return player not in self.vouched and {player, opponent or player} <= set(self.fought.sides)


class _Claim(Struct, eq=False):
    """A report that still lacks the other side's word."""

    line: Line
    report: ReportedResult
    dispute: str = ""


def _alike(one: object, other: object) -> bool:
    """What only one of them gives is no disagreement."""
    return not one or not other or one == other


def _results_in(steps: list[Step]) -> list[_Result]:
    return [
        _Result(step, event, {PlayerId(each.player) for each in step.sent})
        for step in sorted(steps, key=lambda step: step.struck)
        for event in step.events
        if isinstance(event, BattleFought) and event.outcome != "unplayed" and (step.sent or not step.struck)
    ]


def _merged(first: Battle, second: Battle) -> Battle:
    scored = first if first.score or not second.score else second
    return structs.replace(scored, name=first.name or second.name, tile=first.tile or second.tile)


class Results:
    """The reports, as they were sent. A mere confirmation is never stored, so each import finds it anew."""

    def __init__(self, state: State, recent: list[Step], last_turn: list[Step]) -> None:
        self.state = state
        self.claims: list[_Claim] = []
        self.agreed: list[tuple[Task, ReportedResult]] = []
        self.results, self.last_turn = _results_in(recent), _results_in(last_turn)

    def take(self, line: Line, wish: ReportedResult | Confirmation) -> None:
        if line.was_recorded:
            self._pass(line, wish)
        elif isinstance(wish, ReportedResult):
            self._report(line, wish)
        else:
            self._confirm(line, wish.opponent)

    def _pass(self, line: Line, wish: ReportedResult | Confirmation) -> None:
        result = next((each for each in self.results if each.step.number == line.entry), None)
        if result and result.reported < 0:
            result.reported = line.index
        for opponent in result.fought.sides if result else filter(None, [wish.opponent]):
            self._withdraw(line.player, opponent, wish.order.tile if isinstance(wish, ReportedResult) else None)

    def _claim_of(self, player: PlayerId, opponent: PlayerId, tile: str | None) -> _Claim | None:
        theirs = (
            each for each in self.claims if (each.line.player, each.report.opponent) == (player, opponent)
        )
        return next((each for each in theirs if _alike(each.report.order.tile, tile)), None)

    def _withdraw(self, player: PlayerId, opponent: PlayerId, tile: str | None) -> None:
        if earlier := self._claim_of(player, opponent, tile):
            self.claims.remove(earlier)
            earlier.line.end("refused", tr(REPLACED))
            if theirs := self._claim_of(opponent, player, tile):
                theirs.dispute = ""

    def _report(self, line: Line, report: ReportedResult) -> None:
        player, opponent, name = line.player, report.opponent, self.state.name
        self._withdraw(player, opponent, report.order.tile)
        theirs = self._claim_of(opponent, player, report.order.tile)
        known = [
            each
            for each in self.results
            if each.is_open_to(player, opponent) and not (theirs and each.step.struck)
        ]
        if result := next((each for each in known if each.agrees(report)), None):
            self._vouch(line, result)
        elif theirs and theirs.report.winner == report.winner and _alike(theirs.report.points, report.points):
            self.claims.remove(theirs)
            both = structs.replace(theirs.report, points=theirs.report.points or report.points)
            self.agreed.append((Task(_merged(theirs.report.order, report.order), [theirs.line, line]), both))
        else:
            self.claims.append(claim := _Claim(line, report))
            if theirs:
                claim.dispute, theirs.dispute = (
                    tr(
                        "it disagrees with what {player} reported. Agree on it, and send it again.",
                        player=name(other),
                    )
                    for other in (opponent, player)
                )
            elif trusted := next((each for each in known if each.step.sent and not each.step.struck), None):
                claim.dispute = tr(
                    "it disagrees with entry {entry}, which {player} reported.",
                    entry=trusted.step.number,
                    player=name(opponent),
                )

    def _vouch(self, line: Line, result: _Result) -> None:
        result.reported = result.reported if result.vouched else line.index
        result.vouched.add(line.player)
        line.end("undone" if result.step.struck else "agrees", entry=result.step.number)

    def _confirm(self, line: Line, opponent: PlayerId | None) -> None:
        """A report that the player has disputed is confirmed only by name."""
        claims = [
            each
            for each in self.claims
            if each.report.opponent == line.player
            and (each.line.player == opponent if opponent else not each.dispute)
        ]
        known = [each for each in self.results if each.vouched and each.is_open_to(line.player, opponent)]
        known = [each for each in known if not (claims and each.step.struck)]
        result = min(known, key=lambda each: each.reported, default=None)
        if result and not (claims and claims[0].line.index < result.reported):
            self._vouch(line, result)
        elif claims:
            self.claims.remove(claim := claims[0])
            self._withdraw(line.player, claim.line.player, claim.report.order.tile)
            others = [each.line for each in claims[1:]]
            self.agreed.append((Task(claim.report.order, [claim.line, line], next_oldest=others), claim.report))
        elif any(each.report.opponent == line.player for each in self.claims) and not opponent:
            line.end("refused", tr("you reported otherwise. To accept their report after all, add their name."))
        else:
            line.end("refused", tr("no report of the other side is waiting for it."))

    def _comes_late(self, lines: list[Line], report: ReportedResult) -> bool:
        """Whether it confirms a result of the last turn.

        That one may have been confirmed already, which leaves no trace. So the word of both sides is a new
        game, unless the score is the same too.
        """
        for result in self.last_turn:
            is_open = all(result.is_open_to(line.player, report.opponent) for line in lines)
            is_same = len(lines) == 1 or (report.points and result.fought.points)
            if is_open and is_same and result.agrees(report):
                for line in lines:
                    self._vouch(line, result)
                return True
        return False

    def tasks(self, trusting: bool, to_play: list[set[PlayerId]]) -> Iterator[Task]:
        self.last_turn = [each for each in self.last_turn if set(each.fought.sides) not in to_play]
        yield from (task for task, report in self.agreed if not self._comes_late(task.lines, report))
        for claim in self.claims:
            if claim.dispute:
                claim.line.end("refused", claim.dispute)
            elif not self._comes_late([claim.line], claim.report):
                lacks = tr("{player} has yet to confirm it", player=self.state.name(claim.report.opponent))
                yield Task(claim.report.order, [claim.line], "" if trusting else lacks)


def _agreed_proposals(state: State, asked: list[tuple[Line, Proposal]]) -> Iterator[Task]:
    waiting: list[tuple[Line, Proposal]] = []

    def take(player: PlayerId, opponent: PlayerId, wish: Proposal) -> tuple[Line, Proposal] | None:
        for line, other in waiting:
            tiles = wish.options.get(AT_TILE.field), other.options.get(AT_TILE.field)
            if (
                (line.player, other.opponent) == (player, opponent)
                and type(other.order) is type(wish.order)
                and _alike(*tiles)
            ):
                waiting.remove((line, other))
                return line, other
        return None

    for line, wish in asked:
        if earlier := take(line.player, wish.opponent, wish):
            earlier[0].end("refused", tr(REPLACED))
        if line.was_recorded:
            continue
        if theirs := take(wish.opponent, line.player, wish):
            yield Task(structs.replace(wish.order, **(theirs[1].options | wish.options)), [theirs[0], line])
        else:
            waiting.append((line, wish))
    for line, wish in waiting:
        yield Task(
            wish.order, [line], tr("{player} has yet to ask for it too", player=state.name(wish.opponent))
        )


def tasks_of(state: State, wishes: list[tuple[Line, Intent]], results: Results, trusting: bool) -> list[Task]:
    """As they were sent. One that takes both sides stands where the second gave their word."""
    for line, wish in wishes:
        if isinstance(wish, ReportedResult | Confirmation):
            results.take(line, wish)
    asked = [(line, wish) for line, wish in wishes if isinstance(wish, Proposal)]
    own = (Task(wish, [line]) for line, wish in wishes if isinstance(wish, Order))
    to_play = [set(each.sides) for each in state.open_games.waiting.values()]
    for line, wish in wishes:
        if isinstance(wish, Challenge) and (opponent := state.players.called(wish.opponent)):
            to_play.append({line.player, opponent})
    agreed = [*results.tasks(trusting, to_play), *_agreed_proposals(state, asked)]
    return sorted([*own, *agreed], key=lambda task: task.index)
