"""Matches up the two sides' results and postponements, which count only when both have sent them."""

from collections.abc import Iterator

from msgspec import Struct, structs

from commands.app.chat.grammar import Confirmation, Intent, Proposal, ReportedResult
from commands.app.chat.lines import ChatLine
from commands.rules.core.chat_orders import AT_TILE
from ledger.schema.core.events import BattleFought
from ledger.schema.core.orders import Battle, Challenge
from ledger.schema.entries import Step
from ledger.schema.ids import PlayerId
from ledger.schema.records import Order
from ledger.words.language import phrase, tr
from projections.state.campaign import State

REPLACED = phrase("a later one replaces it.")


class PendingOrder(Struct, eq=False):
    """A pending order is one to try, with the lines that ask for it."""

    order: Order
    lines: list[ChatLine]
    lacks: str = ""  # the other side's word, without which it is only checked
    next_oldest: list[ChatLine] = []  # the reports that its `!confirm` answers instead, if this one is refused

    @property
    def index(self) -> int:
        return self.lines[-1].index


class _RecordedResult(Struct, eq=False):
    """The ledger already has this result, and `vouched` lists who reported or confirmed it."""

    step: Step
    fought: BattleFought
    vouched: set[PlayerId]
    reported: int = -1  # the index of the line that first vouched for it

    def agrees(self, report: ReportedResult) -> bool:
        fought, tile = self.fought, self.step.order.tile if isinstance(self.step.order, Battle) else None
        outcome = report.winner in fought.winners if report.winner else fought.outcome == "drawn"
        return (
            outcome
            and _compatible(report.points, tuple(sorted(fought.points)))
            and _compatible(report.order.tile, tile)
        )

    def is_open_to(self, player: PlayerId, opponent: PlayerId | None) -> bool:
        """Tell whether the player fought in this battle, and has yet to report or confirm it."""
        return player not in self.vouched and {player, opponent or player} <= set(self.fought.sides)


class _OpenReport(Struct, eq=False):
    """An open report still lacks the other side's word."""

    line: ChatLine
    report: ReportedResult
    dispute: str = ""


def _compatible(one: object, other: object) -> bool:
    """Tell whether two values are equal, or one of them wasn't given."""
    return not one or not other or one == other


def _results_in(steps: list[Step]) -> list[_RecordedResult]:
    return [
        _RecordedResult(step, event, {PlayerId(each.player) for each in step.sent})
        for step in sorted(steps, key=lambda step: step.struck)
        for event in step.events
        if isinstance(event, BattleFought) and event.outcome != "unplayed" and (step.sent or not step.struck)
    ]


def _merged(first: Battle, second: Battle) -> Battle:
    """Combine both sides' reports of one battle, keeping each detail that either gave."""
    scored = first if first.score or not second.score else second
    return structs.replace(scored, name=first.name or second.name, tile=first.tile or second.tile)


class ResultMatcher:
    """The matcher pairs reports and confirmations, in the order in which they were sent.

    A mere confirmation is never stored, so each import finds it anew.
    """

    def __init__(self, state: State, recent: list[Step], last_turn: list[Step]) -> None:
        self.state = state
        self.claims: list[_OpenReport] = []
        self.agreed: list[tuple[PendingOrder, ReportedResult]] = []
        self.results, self.last_turn = _results_in(recent), _results_in(last_turn)

    def take(self, line: ChatLine, intent: ReportedResult | Confirmation) -> None:
        if line.was_recorded:
            self._note_recorded(line, intent)
        elif isinstance(intent, ReportedResult):
            self._report(line, intent)
        else:
            self._confirm(line, intent.opponent)

    def _note_recorded(self, line: ChatLine, intent: ReportedResult | Confirmation) -> None:
        """Take note of a line that an earlier import recorded, which replaces its player's open reports."""
        result = next((each for each in self.results if each.step.number == line.entry), None)
        if result and result.reported < 0:
            result.reported = line.index
        for opponent in result.fought.sides if result else filter(None, [intent.opponent]):
            self._withdraw(
                line.player, opponent, intent.order.tile if isinstance(intent, ReportedResult) else None
            )

    def _open_report(self, player: PlayerId, opponent: PlayerId, tile: str | None) -> _OpenReport | None:
        theirs = (
            each for each in self.claims if (each.line.player, each.report.opponent) == (player, opponent)
        )
        return next((each for each in theirs if _compatible(each.report.order.tile, tile)), None)

    def _withdraw(self, player: PlayerId, opponent: PlayerId, tile: str | None) -> None:
        """Refuse a player's open report of this battle, because a later line replaces it."""
        if earlier := self._open_report(player, opponent, tile):
            self.claims.remove(earlier)
            earlier.line.end("refused", tr(REPLACED))
            if theirs := self._open_report(opponent, player, tile):
                theirs.dispute = ""

    def _report(self, line: ChatLine, report: ReportedResult) -> None:
        """Match a report with a recorded result or with the opponent's report, or else leave it open."""
        player, opponent, name = line.player, report.opponent, self.state.name
        self._withdraw(player, opponent, report.order.tile)
        theirs = self._open_report(opponent, player, report.order.tile)
        known = [
            each
            for each in self.results
            if each.is_open_to(player, opponent) and not (theirs and each.step.struck)
        ]
        if result := next((each for each in known if each.agrees(report)), None):
            self._count_as_agreeing(line, result)
        elif (
            theirs
            and theirs.report.winner == report.winner
            and _compatible(theirs.report.points, report.points)
        ):
            self.claims.remove(theirs)
            both = structs.replace(theirs.report, points=theirs.report.points or report.points)
            self.agreed.append(
                (PendingOrder(_merged(theirs.report.order, report.order), [theirs.line, line]), both)
            )
        else:
            self.claims.append(claim := _OpenReport(line, report))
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

    def _count_as_agreeing(self, line: ChatLine, result: _RecordedResult) -> None:
        result.reported = result.reported if result.vouched else line.index
        result.vouched.add(line.player)
        line.end("undone" if result.step.struck else "agrees", entry=result.step.number)

    def _confirm(self, line: ChatLine, opponent: PlayerId | None) -> None:
        """Apply a `!confirm` to the oldest report that awaits it. A disputed one is confirmed only by name."""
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
            self._count_as_agreeing(line, result)
        elif claims:
            self.claims.remove(claim := claims[0])
            self._withdraw(line.player, claim.line.player, claim.report.order.tile)
            others = [each.line for each in claims[1:]]
            self.agreed.append(
                (PendingOrder(claim.report.order, [claim.line, line], next_oldest=others), claim.report)
            )
        elif any(each.report.opponent == line.player for each in self.claims) and not opponent:
            line.end("refused", tr("you reported otherwise. To accept their report after all, add their name."))
        else:
            line.end("refused", tr("no report of the other side is waiting for it."))

    def _comes_late(self, lines: list[ChatLine], report: ReportedResult) -> bool:
        """Count the lines as confirming a result of the last turn if they fit one, and say if they did.

        That one may be confirmed already, so both sides' word is a new game unless the score is the same.
        """
        for result in self.last_turn:
            is_open = all(result.is_open_to(line.player, report.opponent) for line in lines)
            is_same = len(lines) == 1 or (report.points and result.fought.points)
            if is_open and is_same and result.agrees(report):
                for line in lines:
                    self._count_as_agreeing(line, result)
                return True
        return False

    def tasks(self, trusting: bool, to_play: list[set[PlayerId]]) -> Iterator[PendingOrder]:
        """Yield the results to try, and refuse the disputed ones. `to_play` has the sides of games to come."""
        self.last_turn = [each for each in self.last_turn if set(each.fought.sides) not in to_play]
        yield from (task for task, report in self.agreed if not self._comes_late(task.lines, report))
        for claim in self.claims:
            if claim.dispute:
                claim.line.end("refused", claim.dispute)
            elif not self._comes_late([claim.line], claim.report):
                lacks = tr("{player} has yet to confirm it", player=self.state.name(claim.report.opponent))
                yield PendingOrder(claim.report.order, [claim.line], "" if trusting else lacks)


def _agreed_proposals(state: State, asked: list[tuple[ChatLine, Proposal]]) -> Iterator[PendingOrder]:
    """Pair each proposal with the opponent's. One with no partner is only checked, and then waits."""
    waiting: list[tuple[ChatLine, Proposal]] = []

    def take(player: PlayerId, opponent: PlayerId, intent: Proposal) -> tuple[ChatLine, Proposal] | None:
        for line, other in waiting:
            tiles = intent.options.get(AT_TILE.field), other.options.get(AT_TILE.field)
            if (
                (line.player, other.opponent) == (player, opponent)
                and type(other.order) is type(intent.order)
                and _compatible(*tiles)
            ):
                waiting.remove((line, other))
                return line, other
        return None

    for line, intent in asked:
        if earlier := take(line.player, intent.opponent, intent):
            earlier[0].end("refused", tr(REPLACED))
        if line.was_recorded:
            continue
        if theirs := take(intent.opponent, line.player, intent):
            yield PendingOrder(
                structs.replace(intent.order, **(theirs[1].options | intent.options)), [theirs[0], line]
            )
        else:
            waiting.append((line, intent))
    for line, intent in waiting:
        yield PendingOrder(
            intent.order, [line], tr("{player} has yet to ask for it too", player=state.name(intent.opponent))
        )


def pending_orders(
    state: State, intents: list[tuple[ChatLine, Intent]], results: ResultMatcher, trusting: bool
) -> list[PendingOrder]:
    """List the orders to try, as they were sent. One that takes both sides stands where the second was sent."""
    for line, intent in intents:
        if isinstance(intent, ReportedResult | Confirmation):
            results.take(line, intent)
    asked = [(line, intent) for line, intent in intents if isinstance(intent, Proposal)]
    own = (PendingOrder(intent, [line]) for line, intent in intents if isinstance(intent, Order))
    to_play = [set(each.sides) for each in state.open_games.waiting.values()]
    for line, intent in intents:
        if isinstance(intent, Challenge) and (opponent := state.players.called(intent.opponent)):
            to_play.append({line.player, opponent})
    agreed = [*results.tasks(trusting, to_play), *_agreed_proposals(state, asked)]
    return sorted([*own, *agreed], key=lambda task: task.index)
