"""Matches up the two sides' results and postponements, which count only when both have sent them."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from msgspec import Struct, structs

from commands.app.chat.grammar import Confirmation, Intent, Proposal, ReportedResult
from commands.app.chat.inbox import ChatLine, LineFate, turn_start
from commands.rules.core.chat_orders import AT_TILE, CONFIRMATION
from commands.rules.engine.game import ChatOrder
from commands.rules.games import CHAT_ORDERS
from ledger.schema.core.events import BattleFought
from ledger.schema.core.orders import Battle, Challenge
from ledger.schema.entries import Step
from ledger.schema.ids import PlayerId
from ledger.schema.records import Order
from ledger.storage.history import History
from ledger.words.language import phrase, tr
from ledger.words.scores import points_of, score_text
from projections.state.campaign import State

REPLACED = phrase("a later one replaces it.")


class PendingOrder(Struct, eq=False):
    """A pending order is one to try, with the lines that ask for it."""

    order: Order
    lines: list[ChatLine]
    lacks: str = ""  # the other side's word, without which it is only checked
    next_oldest: list[ChatLine] = []  # the reports that its `!confirm` answers instead, if this one is refused

    @property
    def line(self) -> ChatLine:
        """Return the first line, whose player gives the order and whose fate is the order's."""
        return self.lines[0]

    @property
    def form(self) -> ChatOrder:
        return CHAT_ORDERS[self.line.sent.verb]

    def end(self, fate: LineFate, why: str = "", entry: int | None = None) -> None:
        for line in self.lines:
            line.end(fate, why, entry)


class _RecordedResult(Struct, eq=False):
    """The ledger already has this result, and `vouched` lists who reported or confirmed it."""

    step: Step
    fought: BattleFought
    vouched: set[PlayerId]
    lines: list[ChatLine] = []  # those that vouched for it

    @property
    def reported(self) -> int:
        """Return the number of the line that first vouched for it."""
        return self.lines[0].number if self.lines else 0

    @property
    def tile(self) -> str | None:
        return self.step.order.tile if isinstance(self.step.order, Battle) else None

    def vouch(self, line: ChatLine) -> None:
        self.vouched.add(line.player)
        self.lines.append(line)

    def agrees(self, report: ReportedResult) -> bool:
        fought = self.fought
        outcome = report.winner in fought.winners if report.winner else fought.outcome == "drawn"
        return (
            outcome
            and _compatible(report.points, tuple(sorted(fought.points)))
            and _compatible(report.order.tile, self.tile)
        )

    def is_open_to(self, player: PlayerId, opponent: PlayerId | None) -> bool:
        """Tell whether the player fought in this battle, and has yet to report or confirm it."""
        return player not in self.vouched and {player, opponent or player} <= set(self.fought.sides)


class _OpenReport(Struct, eq=False):
    """An open report still lacks the other side's word."""

    line: ChatLine
    report: ReportedResult


def _compatible(one: object, other: object) -> bool:
    """Tell whether two values are equal, or one of them wasn't given."""
    return not one or not other or one == other


def _results_in(steps: Iterable[Step], known: list[ChatLine], unplayed: bool = False) -> list[_RecordedResult]:
    """List the results among the steps, with who has vouched for each. A struck one counts if it was sent."""
    results = [
        _RecordedResult(step, event, {PlayerId(each.player) for each in step.sent})
        for step in sorted(steps, key=lambda step: step.struck)
        for event in step.events
        if isinstance(event, BattleFought)
        and (unplayed or event.outcome != "unplayed")
        and (step.sent or not step.struck)
    ]
    by_entry = {each.step.number: each for each in results}
    for line in known:
        if line.entry in by_entry:
            by_entry[line.entry].vouch(line)
    return results


def _figures(battle: Battle, sides: tuple[PlayerId, ...]) -> dict[str, str]:
    """Return a report's figures, with their numbers in the order of these sides."""
    step = 1 if battle.sides == sides else -1
    return {name: score_text(points_of(text)[::step]) for name, text in (battle.figures or {}).items()}


def _merged(first: Battle, second: Battle) -> Battle:
    """Combine both sides' reports of one battle, keeping each detail that either gave."""
    scored = first if first.score or not second.score else second
    figures = _figures(second, scored.sides) | _figures(first, scored.sides)
    name, tile = first.name or second.name, first.tile or second.tile
    return structs.replace(scored, name=name, tile=tile, figures=figures or None)


def _are_alike(one: ReportedResult, other: ReportedResult) -> bool:
    """Tell whether the two sides' reports agree, in the outcome and in any score or figure that both give."""
    ours, theirs = (_figures(each.order, one.order.sides) for each in (one, other))
    same_figures = all(_compatible(numbers, theirs.get(name)) for name, numbers in ours.items())
    return one.winner == other.winner and _compatible(one.points, other.points) and same_figures


def _has_only_confirmed(player: PlayerId, lines: list[ChatLine]) -> bool:
    verbs = {line.sent.verb for line in lines if line.player == player}
    return bool(verbs) and verbs.issubset(CONFIRMATION.verbs)


def _was_sent_before(report: ChatLine, confirmation: ChatLine) -> bool:
    return bool(report.at and confirmation.at and report.at <= confirmation.at)


def _was_edited_after(report: ChatLine, confirmation: ChatLine) -> bool:
    """Tell whether a report may have read otherwise when it was confirmed."""
    confirmed_at = confirmation.edited_at or confirmation.at
    return report.edited and not (report.edited_at and confirmed_at and report.edited_at <= confirmed_at)


class ResultMatcher:
    """The matcher pairs the waiting reports and confirmations, with each other and with recorded results."""

    def __init__(
        self, history: History, state: State, since: datetime | None, known: list[ChatLine], turn: int
    ) -> None:
        self.history, self.state, self.turn, self.start = history, state, turn, turn_start(history)
        self.claims: list[_OpenReport] = []
        self.edited: list[_OpenReport] = []
        self.agreed: list[tuple[PendingOrder, ReportedResult]] = []
        # A later turn's fixture is not owed yet, so a late word on the first leg doesn't settle the second.
        self.owed = [set(each.sides) for each in state.open_games.due()]

        place = history.timeline.index(self.start.number)
        # On the map a report can only settle a battle that is owed, so the last turn's don't matter.
        before = place if state.rules.has_armies else history.timeline.index(turn_start(history, 1).number)
        earlier = [step for step in history.steps(0, place) if step.at >= since] if since else []
        self.this_turn = _results_in(history.steps(place), known)
        self.earlier = _results_in(earlier, known)
        shared = {each.step.number: each for each in self.earlier}
        last_turn = _results_in((step for step in history.steps(before, place) if not step.struck), known)
        self.last_turn = [shared.get(each.step.number, each) for each in last_turn]

    def match(self, intents: dict[ChatLine, Intent]) -> None:
        """Take the reports and confirmations among these lines, in the order in which they were sent."""
        for line, intent in intents.items():
            if isinstance(intent, Challenge) and (opponent := self.state.players.called(intent.opponent)):
                self.owed.append({line.player, opponent})
        self.earlier = [each for each in self.earlier if set(each.fought.sides) not in self.owed]
        self.last_turn = [each for each in self.last_turn if set(each.fought.sides) not in self.owed]
        reports = {line: each for line, each in intents.items() if isinstance(each, ReportedResult)}
        self._close_reports(reports, [line for line in intents if line.is_waiting])
        self.edited = [_OpenReport(line, each) for line, each in reports.items() if line.edited]
        for line, intent in intents.items():
            if isinstance(intent, ReportedResult) and line.is_waiting:
                self._report(line, intent)
            elif isinstance(intent, Confirmation) and line.is_waiting:
                self._confirm(line, intent.opponent)
            elif line.fate == "recorded":
                self._withdraw_before(line)

    def _close_reports(self, reports: dict[ChatLine, ReportedResult], waiting: list[ChatLine]) -> None:
        """End each waiting report whose game has had a result since, or that has waited too long."""
        oldest = min((line.judged_after for line in reports if line.is_waiting), default=len(self.history.log))
        steps = (self.history.step(number) for number in self.history.timeline if number > oldest)
        results = _results_in((step for step in steps if not step.struck), [], unplayed=True)
        confirmations = {line.answers: line for line in waiting}
        for line, report in reports.items():
            if not line.is_waiting:
                continue
            if result := next((each for each in results if self._settles(each, line, report)), None):
                if result.agrees(report):
                    same = (each for each in self.this_turn + self.last_turn if each.step == result.step)
                    self._count_as_agreeing(line, next(same, result))
                else:
                    line.end("refused", tr("entry {entry} has settled this game.", entry=result.step.number))
            elif line.turn + 1 < self.turn and not self._awaits_a_game({line.player, report.opponent}):
                line.end("refused", tr("it was not agreed by the end of the next turn."))
            if not line.is_waiting and (confirmation := confirmations.get(line.number)):
                confirmation.end(line.fate, line.why, line.entry)

    def _awaits_a_game(self, sides: set[PlayerId]) -> bool:
        return sides in self.owed or bool(self.state.open_games.between(sides))

    def _settles(self, result: _RecordedResult, line: ChatLine, report: ReportedResult) -> bool:
        """Tell whether a result is that of a report's game, and was recorded while the report waited."""
        sides, tile = {line.player, report.opponent}, report.order.tile
        games = self.state.open_games.waiting.values()
        return (
            result.step.number > line.judged_after
            and sides <= set(result.fought.sides)
            and _compatible(tile, result.tile)
            and not any(tile and game.tile == tile and set(game.sides) == sides for game in games)
        )

    def _results_for(self, line: ChatLine, opponent: PlayerId | None) -> list[_RecordedResult]:
        """List the recorded results that a line could be about. Only an old line is about an old turn's."""
        is_old = line.at is not None and line.at < self.start.at
        results = [*self.earlier, *self.this_turn] if is_old else self.this_turn
        return [each for each in results if each.is_open_to(line.player, opponent)]

    def _withdraw_before(self, recorded: ChatLine) -> None:
        """Refuse the open report that a player's later line replaces, where that line is already recorded."""
        for result in self.this_turn:
            if result.step.number == recorded.entry:
                for opponent in result.fought.sides:
                    self._withdraw(recorded.player, opponent, result.tile)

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

    def _dispute(self, claim: _OpenReport) -> str:
        """Say what an open report disagrees with, if anything."""
        line, opponent = claim.line, claim.report.opponent
        name = self.state.name(opponent)
        if self._open_report(opponent, line.player, claim.report.order.tile):
            return tr("it disagrees with what {player} reported. Agree on it, and send it again.", player=name)
        for result in self._results_for(line, opponent):
            if opponent in result.vouched and not result.step.struck:
                disagrees = phrase("it disagrees with entry {entry}, which {player} reported.")
                return tr(disagrees, entry=result.step.number, player=name)
        return ""

    def _report(self, line: ChatLine, report: ReportedResult) -> None:
        """Match a report with a recorded result or with the opponent's report, or else leave it open."""
        self._withdraw(line.player, report.opponent, report.order.tile)
        theirs = self._open_report(report.opponent, line.player, report.order.tile)
        known = (each for each in self._results_for(line, report.opponent) if not (theirs and each.step.struck))
        if self._has_open_game(line, report):  # then it can only be the second word on another's report
            known = (each for each in known if each.vouched)
        if result := next((each for each in known if each.agrees(report)), None):
            self._count_as_agreeing(line, result)
        elif theirs and _are_alike(theirs.report, report):
            self.claims.remove(theirs)
            both = structs.replace(theirs.report, points=theirs.report.points or report.points)
            task = PendingOrder(_merged(theirs.report.order, report.order), [theirs.line, line])
            self.agreed.append((task, both))
        else:
            self.claims.append(_OpenReport(line, report))

    def _has_open_game(self, line: ChatLine, report: ReportedResult) -> bool:
        games = self.state.open_games
        due = filter(games.is_due, games.between((line.player, report.opponent)))
        return any(_compatible(report.order.tile, game.tile) for game in due)

    def _count_as_agreeing(self, line: ChatLine, result: _RecordedResult) -> None:
        result.vouch(line)
        line.end("undone" if result.step.struck else "agrees", entry=result.step.number)

    def _confirm(self, line: ChatLine, opponent: PlayerId | None) -> None:
        """Apply a `!confirm` to the oldest report that awaits it. A disputed one is confirmed only by name."""

        def is_meant(claim: _OpenReport) -> bool:
            is_theirs = claim.line.player == opponent if opponent else not self._dispute(claim)
            return claim.report.opponent == line.player and is_theirs

        # A report that was edited later has not been taken yet, but it was there to be confirmed.
        taken = {each for task, _ in self.agreed for each in task.lines} | {each.line for each in self.claims}
        edited_later = [
            each
            for each in self.edited
            if each.line.is_waiting and each.line not in taken and _was_sent_before(each.line, line)
        ]
        claims = [each for each in [*self.claims, *edited_later] if is_meant(each)]
        if edited_later:
            claims.sort(key=lambda each: each.line.at or each.line.taken)
        if line.answers:
            claims = [each for each in claims if each.line.number == line.answers]
        known = [each for each in self._results_for(line, opponent) if each.vouched]
        known = [each for each in known if not (claims and each.step.struck)]
        result = min(known, key=lambda each: each.reported, default=None)
        if result and not (claims and claims[0].line.number < result.reported):
            self._count_as_agreeing(line, result)
        elif claims and (claims[0] in edited_later or _was_edited_after(claims[0].line, line)):
            line.end("refused", tr("their report was edited. To agree with it, send the result yourself."))
        elif claims:
            self.claims.remove(claim := claims[0])
            self._withdraw(line.player, claim.line.player, claim.report.order.tile)
            line.answers = claim.line.number
            others = [each.line for each in claims[1:] if not _was_edited_after(each.line, line)]
            task = PendingOrder(claim.report.order, [claim.line, line], next_oldest=others)
            self.agreed.append((task, claim.report))
        elif not opponent and any(each.report.opponent == line.player for each in self.claims):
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

    def _repeats_confirmation(self, claim: _OpenReport) -> bool:
        """Count an unanswered report with a result that its player has confirmed, and say if it fits one."""
        line, report = claim.line, claim.report
        sides = {line.player, report.opponent}
        agreed = [(task, each) for task, each in self.agreed if {each.opponent, task.line.player} == sides]
        if self.owed.count(sides) > len(agreed) or self._open_report(report.opponent, line.player, None):
            return False  # they have another game
        for task, theirs in agreed:
            is_same = _are_alike(theirs, report) and _compatible(theirs.order.tile, report.order.tile)
            if is_same and _has_only_confirmed(line.player, task.lines):
                task.lines.insert(1, line)  # the `!confirm` stays last, to be passed on if this is refused
                return True
        for result in self.this_turn:
            is_same = sides == set(result.fought.sides) and result.agrees(report) and not result.step.struck
            if is_same and _has_only_confirmed(line.player, result.lines):
                self._count_as_agreeing(line, result)
                return True
        return False

    def tasks(self, trusting: bool) -> Iterator[PendingOrder]:
        """Yield the results to try. A disputed report is not tried, and goes on waiting."""
        self.claims = [claim for claim in self.claims if not self._repeats_confirmation(claim)]
        yield from (task for task, report in self.agreed if not self._comes_late(task.lines, report))
        for claim in self.claims:
            if dispute := self._dispute(claim):
                claim.line.end("waiting", dispute)
            elif not self._comes_late([claim.line], claim.report):
                lacks = tr("{player} has yet to confirm it", player=self.state.name(claim.report.opponent))
                yield PendingOrder(claim.report.order, [claim.line], "" if trusting else lacks)


def _agreed_proposals(state: State, asked: dict[ChatLine, Proposal]) -> Iterator[PendingOrder]:
    """Pair each proposal with the opponent's. One with no partner is only checked, and then waits."""
    waiting: list[ChatLine] = []

    def take(player: PlayerId, opponent: PlayerId, intent: Proposal) -> ChatLine | None:
        for line in waiting:
            other = asked[line]
            tiles = intent.options.get(AT_TILE.field), other.options.get(AT_TILE.field)
            is_alike = type(other.order) is type(intent.order) and _compatible(*tiles)
            if is_alike and (line.player, other.opponent) == (player, opponent):
                waiting.remove(line)
                return line
        return None

    for line, intent in asked.items():
        if earlier := take(line.player, intent.opponent, intent):
            earlier.end("refused", tr(REPLACED))
        if not line.is_waiting:
            continue
        if theirs := take(intent.opponent, line.player, intent):
            options = asked[theirs].options | intent.options
            yield PendingOrder(structs.replace(intent.order, **options), [theirs, line])
        else:
            waiting.append(line)
    for line in waiting:
        lacks = tr("{player} has yet to ask for it too", player=state.name(asked[line].opponent))
        yield PendingOrder(asked[line].order, [line], lacks)


def pending_orders(
    state: State, intents: dict[ChatLine, Intent], results: ResultMatcher, trusting: bool
) -> list[PendingOrder]:
    """List the orders to try. One that takes both sides has both their lines."""
    results.match(intents)
    asked = {line: intent for line, intent in intents.items() if isinstance(intent, Proposal)}
    own = (PendingOrder(intent, [line]) for line, intent in intents.items() if isinstance(intent, Order))
    return [*own, *results.tasks(trusting), *_agreed_proposals(state, asked)]
