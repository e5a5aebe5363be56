"""Reads and audits the ledgers that make up a club's records, and settles who is who in them (Y2)."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from commands.app.audit import find_faults
from ledger.errors import BadInput, Refused, Unusable
from ledger.schema.core.events import Predecessor, Renamed
from ledger.schema.core.orders import New
from ledger.storage.marks import unmended
from ledger.storage.seals import seal_fault
from ledger.storage.store import Salvage
from ledger.words.language import tr
from ledger.words.text import key, listing, quoted, suggestion
from projections.views.records import ClubNames, Volume, seated


class Archive:
    """Holds one copy of each campaign, the oldest first. A ledger that can't be read whole is left out."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self.left_out: dict[Path, str] = {}  # with the reason
        self._paths: dict[Volume, Path] = {}
        self._faulty: set[Volume] = set()
        for path in paths:
            try:
                self._read(path)
            except Unusable as error:
                if not path.is_file():
                    raise
                self.left_out[path] = error.message
        self._longest: dict[str, Volume] = {}
        for volume in sorted(self._paths, key=lambda each: -len(each.history.log)):
            self._longest.setdefault(volume.history.log.campaign, volume)
        self.volumes = sorted(self._longest.values(), key=self._age)

    def _read(self, path: Path) -> None:
        report, history, state = find_faults(Salvage(path))
        if report.damaged or not (history and state):
            self.left_out[path] = report.faults[0].message
            return
        self._paths[volume := Volume(history, state)] = path
        if report.faults:
            self._faulty.add(volume)

    def _age(self, volume: Volume) -> tuple[object, ...]:
        started = volume.history.log.entry(1).at
        return volume.first_day, started, bool(_predecessor(volume)), self._paths[volume].stat().st_mtime_ns

    def review(self) -> Iterator[str]:
        """Note in each volume what is found about it, and yield all that the referee must be warned of."""
        for path, reason in self.left_out.items():
            yield f"{not_counted(path)} {reason}"
        for volume, path in self._paths.items():
            log, longest = volume.history.log, self._longest[volume.history.log.campaign]
            if volume is not longest:
                files = {"file": path, "other": self._paths[longest]}
                said = tr("{file} and {other} are copies of one campaign. Only {other} is counted.", **files)
                parted = log.shared_with(longest.history.log) < len(log)
                yield f"{said} {tr('Each has entries of its own: see `campaign compare`.')}" if parted else said
                continue
            volume.findings = list(self._doubts(volume))
            yield from (f"{path}: {doubt}" for doubt in volume.findings)
            if (before := _predecessor(volume)) and _campaign_of(before) not in self._longest:
                volume.findings.append(tr("It follows {name}, which is not counted here.", name=before.name))

    def _doubts(self, volume: Volume) -> Iterator[str]:
        log = volume.history.log
        if volume in self._faulty:
            yield tr("It is counted, but has faults, which `campaign audit` lists.")
        if unmended(volume.history):
            yield tr("It was mended after damage, and some of its entries are not yet put right.")
        for later in self.volumes:
            before = _predecessor(later)
            is_next = before and _campaign_of(before) == log.campaign
            if before and is_next and seal_fault(before.seal, list(log.rows()), log.campaign, False):
                yield tr(
                    "It doesn't begin from the seal that {name} holds, {seal}. "
                    "It is an older or a different copy, or its history was rewritten.",
                    name=later.name,
                    seal=before.seal,
                )

    def club_names(self, same: Sequence[str]) -> tuple[ClubNames, list[str]]:
        """Give every name its latest spelling, and join the pairs in `same`. Return any warnings too."""
        sheets = (sheet for volume in self.volumes for sheet in volume.state.players.sheets.values())
        spellings = names = {key(sheet.name): sheet.name for sheet in sheets}
        for pair in same:
            old, new = (names[key(name)] for name in _two_names(pair, spellings))
            names = {each: new if name == old else name for each, name in names.items()}
        found = (check(volume, names) for volume in self.volumes for check in (_joined_within, _renamed_apart))
        return names, list(dict.fromkeys(warning for warnings in found for warning in warnings))


def not_counted(file: object) -> str:
    return tr("{file} is damaged or can't be read, and is not counted.", file=file)


def _predecessor(volume: Volume) -> Predecessor | None:
    order = volume.history.step(1).order
    return order.follows if isinstance(order, New) else None


def _campaign_of(predecessor: Predecessor) -> str:
    return predecessor.seal.partition("-")[0]


def _two_names(pair: str, known: ClubNames) -> tuple[str, str]:
    """Read OLD=NEW. A name may itself hold an equals sign, so each place is tried."""
    readings = [(pair[:at], pair[at + 1 :]) for at, sign in enumerate(pair) if sign == "="]
    if not readings or not all(map(key, readings[0])):
        raise BadInput(f"--same takes two names, and got {quoted(pair)}.", 'For example: --same "Blue=Navy"')
    for old, new in readings:
        if key(old) in known and key(new) in known:
            return old, new
    unknown = next(name for name in readings[0] if key(name) not in known)
    message = tr("No player in these campaigns is called {name}.", name=quoted(unknown))
    raise Refused(message, suggestion(unknown, known.values()))


def _joined_within(volume: Volume, names: ClubNames) -> Iterator[str]:
    """Warn of two players of one campaign who count as one. Refuse two who were in one game."""
    called = seated(volume, names)
    for name in dict.fromkeys(called.values()):
        if (players := [each for each in called if called[each] == name])[1:]:
            facts = {"players": listing(map(volume.state.name, players)), "name": volume.name}
            if any(sum(player in players for player in game.sides) > 1 for game in volume.games):
                message = tr("{players} were in one game of {name}, so they can't be one player.", **facts)
                raise Refused(message, tr("Check the names that you join."))
            yield tr("{players} are different players in {name}, and are counted as one.", **facts)


def _renamed_apart(volume: Volume, names: ClubNames) -> Iterator[str]:
    """Warn of a renamed player whose old name, in another campaign, counts as someone else."""
    called = seated(volume, names)
    for event in (event for step in volume.history.steps() for event in step.standing_events):
        if isinstance(event, Renamed) and (old := names.get(key(event.was))) and old not in called.values():
            yield tr(
                '{old} became {new} in {name}, but they count as two. To join them: --same "{old}={new}"',
                old=old,
                new=called[event.player],
                name=volume.name,
            )
