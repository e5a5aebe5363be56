"""Times whole commands against an empty Typer command, and prints the table of docs/figures.md.

python -m benchmarks.run [WORD]…, where each word names a group of rows, such as `house`.
"""

import compileall
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

from PIL import Image

from benchmarks.campaign import play_lines
from benchmarks.chats import MESSAGES, SETUP, chats
from benchmarks.ground import write_ground
from benchmarks.house import (
    ENTRIES,
    RULES,
    house_lines,
    write_actions,
    write_roster,
    write_runaway,
    write_sweep,
)
from benchmarks.swiss import FIELDS, eight_rounds
from tests.support import processes
from tests.support.desk import OpenedDesk
from tests.support.givens import league
from tests.support.oversized import CASES
from tests.support.processes import CAMPAIGN

ROOT = Path(__file__).parent.parent
FLOOR = "import typer\napp = typer.Typer()\n@app.command()\ndef empty() -> None: ...\napp()"
YEAR, LONG, HUGE = 700, 11_000, 100_000
EARLY = ["correct", "2", "join Red --capital B2", "--reason", "no mine", "--conflicts", "keep"]
STRIKE = ["correct", "2", "--void", "--reason", "never played", "--conflicts", "void"]

Row = tuple[str, str, str, str]


def timed(words: list[str], folder: Path) -> float:
    start = perf_counter()
    subprocess.run(words, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return perf_counter() - start


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def keep(self, name: object, lines: list[str]) -> None:
        """As NAME.play, and as the ledger NAME.kept."""
        if not (self.folder / f"{name}.kept").exists():
            (self.folder / f"{name}.play").write_text("\n".join(lines))
            self._run([CAMPAIGN, "record", f"{name}.play", "--file", f"{name}.kept"])

    def keep_campaigns(self, *counts: int) -> None:
        lines = play_lines(max(counts))
        for count in counts:
            self.keep(count, lines[:count])

    def _run(self, words: list[str]) -> float:
        return timed(words, self.folder)

    def seconds(self, name: object, words: list[str], runs: int) -> tuple[float, float]:
        """The best times of the command and of the floor, run by turns: noise only ever adds to a time."""
        times, floors, ledger = [], [], self.folder / "work.campaign"
        for _ in range(runs):
            ledger.unlink(missing_ok=True)
            if words[0] != "record":
                shutil.copy(self.folder / f"{name}.kept", ledger)
            times.append(self._run([CAMPAIGN, *(word.format(name) for word in words), "--file", ledger.name]))
            floors.append(self._run([sys.executable, "-c", FLOOR]))
        return min(times), min(floors)

    def printed(self, module: str, *words: str) -> float:
        return float(subprocess.check_output([sys.executable, "-m", module, *words], cwd=ROOT))

    def megabytes(self, count: int, *words: str) -> float:
        # A child starts with its parent's peak, so a small process in between does the measuring.
        probe = (
            "import resource, subprocess, sys;"
            "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
            "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
        )
        command = [sys.executable, "-c", probe, CAMPAIGN, *words, "--file", f"{count}.kept"]
        return int(subprocess.check_output(command, cwd=self.folder)) / (
            1e6 if sys.platform == "darwin" else 1e3
        )


def everyday(bench: Bench) -> Iterator[Row]:
    bench.keep_campaigns(YEAR, LONG)
    for title, count, words, most, runs in (
        ("`status`", YEAR, ["status"], 1.5, 21),
        ("Recording one order", YEAR, ["gain", "Red", "1", "relics"], 1.5, 21),
        ("Correcting entry 2", YEAR, EARLY, 2.5, 11),
        ("The HTML report", YEAR, ["export", "report.html"], 2.8, 11),
        ("`score`", LONG, ["score"], 2, 11),
        ("`audit`", LONG, ["audit"], 9, 7),
        ("The HTML report", LONG, ["export", "report.html"], 10, 7),
        ("`record`", LONG, ["record", "{}.play"], 25, 3),
    ):
        time, floor = bench.seconds(count, words, runs)
        ratio = f"{time / floor:.1f} × the floor of {floor:.3f} s"
        yield f"{title}, {count:,} entries", f"{time:.2f} s", ratio, f"{most} ×"


def finished_report(bench: Bench) -> Iterator[Row]:
    bench.keep("finished", [*play_lines(YEAR)[: YEAR - 1], "finish"])
    time, floor = bench.seconds("finished", ["export", "report.html"], 11)
    ratio = f"{time / floor:.1f} × the floor of {floor:.3f} s"
    yield f"The HTML report with highlights, {YEAR} entries", f"{time:.2f} s", ratio, "2.8 ×"


def club_records(bench: Bench) -> Iterator[Row]:
    """Each ledger is recorded afresh, since copies of one campaign would count once."""
    names = [f"year{number}" for number in range(20)]
    lines = play_lines(YEAR)[:YEAR]
    for name in names:
        bench.keep(name, lines)
    words = [CAMPAIGN, "records", *(f"{name}.kept" for name in names), "--out", "hall.html"]
    runs = [(timed(words, bench.folder), timed([sys.executable, "-c", FLOOR], bench.folder)) for _ in range(7)]
    time, floor = map(min, zip(*runs, strict=True))
    ratio = f"{time / floor:.1f} × the floor of {floor:.3f} s"
    yield f"`records` as a page, {len(names)} ledgers of {YEAR} entries", f"{time:.2f} s", ratio, "10 ×"


def film(bench: Bench) -> Iterator[Row]:
    lines = play_lines(YEAR, "10x8")
    turn_ends = [number for number, line in enumerate(lines, 1) if line == "end-turn"]
    bench.keep("film", lines[: turn_ends[11]])
    time, floor = bench.seconds("film", ["export", "season.gif"], 5)
    ratio = f"{time / floor:.1f} × the floor of {floor:.3f} s"
    yield "A film of 12 turns on 80 tiles", f"{time:.2f} s", ratio, "25 ×"


def desk_clicks(bench: Bench) -> Iterator[Row]:
    """From sending a form until the next page has arrived."""
    bench.keep_campaigns(YEAR)
    times, floors = [], []
    with OpenedDesk(bench.folder) as desk:
        for _ in range(21):
            shutil.copy(bench.folder / f"{YEAR}.kept", bench.folder / "desk.campaign")
            start = perf_counter()
            page = desk.ask("/c/desk/record", line="gain Red 1 relics", seen=YEAR, back="/c/desk/")
            times.append(perf_counter() - start)
            assert f"Entry {YEAR + 1}:" in page
            floors.append(timed([sys.executable, "-c", FLOOR], bench.folder))
    time, floor = min(times), min(floors)
    ratio = f"{time / floor:.1f} × the floor of {floor:.3f} s"
    yield f"A click at the desk, {YEAR} entries", f"{time:.2f} s", ratio, "1.5 ×"


def house_rules(bench: Bench) -> Iterator[Row]:
    shutil.copy(RULES, bench.folder)
    for size in ("20x10", "50x40"):
        bench.keep(size, house_lines(size))
    # With a little more gold, every later entry is judged again.
    early = ["correct", "7", "--add", "gain Red 1 gold", "--reason", "a gift", "--conflicts", "keep"]
    for title, words, most in (
        ("`status`", ["status"], 1.5),
        ("Recording one order", ["gain", "Red", "1", "gold"], 1.5),
        ("A correction at entry 7", early, 5),
    ):
        (time, floor), (more, _) = bench.seconds("20x10", words, 21), bench.seconds("50x40", words, 5)
        ratio = f"{time / floor:.2f} × the floor of {floor:.3f} s"
        yield f"{title}, 20 house rules, 200 tiles, {ENTRIES:,} entries", f"{time:.2f} s", ratio, f"{most} ×"
        yield "The same on 2,000 tiles", f"{more:.2f} s", f"{more / time:.1f} × its time on 200", "12 ×"
    trial = ["try-rules", "--campaigns", "1", "--turns", "50"]
    (less, _), (more, _) = (bench.seconds(size, trial, 1) for size in ("20x10", "50x40"))
    yield "`try-rules`, 50 turns on 2,000 tiles", f"{more:.2f} s", f"{more / less:.1f} × its time on 200", "6 ×"


def costly_ground(bench: Bench) -> Iterator[Row]:
    for size in ("20x10", "50x40"):
        bench.keep(f"ground{size}", write_ground(bench.folder, size))
    for title, words, most in (("`status`", ["status"], 1.5), ("The page", ["export", "page.html"], 3)):
        (time, floor), (more, _) = (
            bench.seconds("ground20x10", words, 21),
            bench.seconds("ground50x40", words, 5),
        )
        ratio = f"{time / floor:.2f} × the floor of {floor:.3f} s"
        yield f"{title}, a step formula, 200 tiles, 30 armies", f"{time:.2f} s", ratio, f"{most} ×"
        yield "The same on 2,000 tiles", f"{more:.2f} s", f"{more / time:.1f} × its time on 200", "12 ×"


def large_rules(bench: Bench) -> Iterator[Row]:
    page = ["export", "page.html"]
    for title, write, few, words in (
        ("The page, {:,} units under `sum_of`", write_roster, 300, page),
        ("`record`, {:,} units", write_roster, 300, ["record", "{}.play"]),
        ("`new`, {:,} actions", write_actions, 500, ["record", "{}.play"]),
        ("The page, {:,} actions", write_actions, 500, page),
        ("`end-turn`, taking each of {:,} tiles", write_sweep, 200, ["end-turn"]),
    ):
        times = []
        for count in (few, 10 * few):
            name = f"{write.__name__}{count}"
            bench.keep(name, write(bench.folder, count))
            times.append(bench.seconds(name, words, 3)[0])
        less, more = times
        yield title.format(10 * few), f"{more:.2f} s", f"{more / less:.1f} × its time for {few}", "12 ×"
    bench.keep("runaway", write_runaway(bench.folder))
    times = []
    for _ in range(5):
        start = perf_counter()
        assert processes.run("do", "Red", "a", "--file", str(bench.folder / "runaway.kept")).returncode == 1
        times.append(perf_counter() - start)
    yield "Refusing an order of over 100,000 effects", f"{min(times):.2f} s", "", "2 s"


def replay(bench: Bench) -> Iterator[Row]:
    bench.keep_campaigns(HUGE)
    pairs = [
        (
            bench.printed("benchmarks.replay", str(bench.folder / f"{HUGE}.kept")),
            bench.printed("benchmarks.library_replay", str(bench.folder / "library.db"), str(HUGE)),
        )
        for _ in range(11)
    ]
    ours, theirs = map(min, zip(*pairs, strict=True))
    yield (
        f"Replay, {HUGE:,} entries",
        f"{ours:.2f} s",
        f"{ours / theirs:.2f} × eventsourcing's {theirs:.2f} s",
        "0.2 ×",
    )
    yield f"Memory for `score`, {HUGE:,} entries", f"{bench.megabytes(HUGE, 'score'):.0f} MB", "", "150 MB"


def growth(bench: Bench) -> Iterator[Row]:
    bench.keep_campaigns(LONG, 10 * LONG)
    for words in (["record", "{}.play"], ["score"], ["audit"], EARLY, STRIKE, ["export", "report.html"]):
        (less, _), (more, _) = (bench.seconds(count, words, 3) for count in (LONG, 10 * LONG))
        ratio = f"{more / less:.1f} × its {less:.2f} s for {LONG:,}"
        title = "Striking out a player" if words is STRIKE else f"`{words[0]}`"
        yield f"{title}, {10 * LONG:,} entries", f"{more:.2f} s", ratio, "12 ×"


def fixture_lists(bench: Bench) -> Iterator[Row]:
    def seconds(rows: int) -> tuple[float, float]:
        """To import a fixture list for 74 players, and then to fill it in."""
        ledger = bench.folder / "fixtures.campaign"
        ledger.unlink(missing_ok=True)
        bench._run([CAMPAIGN, "new", "Fixtures", "--rules", "league", "--file", ledger.name])
        games = [f"{n // 37 + 1},Club {n % 74},Club {(n + 1 + n // 74 % 73) % 74}," for n in range(rows)]
        times = []
        for score in ("", "2-1"):
            (bench.folder / "fixtures.csv").write_text(
                "\n".join(["Round,Home,Away,Score", *(game + score for game in games)])
            )
            times.append(
                bench._run([CAMPAIGN, "import", "results", "fixtures.csv", "--join", "--file", ledger.name])
            )
        return times[0], times[1]

    (new, less), (_, more) = (
        map(min, zip(*(seconds(rows) for _ in range(3)), strict=True)) for rows in (800, 8_000)
    )
    yield (
        "Filling in 800 fixtures",
        f"{less:.2f} s",
        f"{less / new:.1f} × the {new:.2f} s to import them",
        "3 ×",
    )
    yield "Filling in 8,000 fixtures", f"{more:.2f} s", f"{more / less:.1f} × its time for 800", "12 ×"


def swiss_round(bench: Bench) -> Iterator[Row]:
    for players, most in ((200, 5), (1_000, 25)):
        for number, field in enumerate(FIELDS):
            name = f"swiss{players}-{number}"
            eight_rounds(players, field).save(bench.folder / f"{name}.kept")
            (time, _), (status, _) = (bench.seconds(name, [word], 3) for word in ("pair", "status"))
            ratio = f"{time / status:.1f} × `status`"
            yield f"The ninth round of {players:,} players, {field}", f"{time:.2f} s", ratio, f"{most} ×"


def long_chat(bench: Bench) -> Iterator[Row]:
    bench.keep("chat", SETUP)
    times = {}
    for form, text in chats():
        (bench.folder / "chat.txt").write_bytes(text.encode())
        times[form] = bench.seconds("chat", ["import", "chat", "chat.txt"], 3)[0]
    form = max(times, key=times.__getitem__)
    yield (
        f"A chat of {MESSAGES:,} messages, the slowest of {len(times)} forms",
        f"{times[form]:.2f} s",
        form,
        "5 s",
    )


def picture_cost(bench: Bench) -> Iterator[Row]:
    """`status` on the same year, with and without a picture of nearly the most bytes that are kept."""
    folder = bench.folder
    noise = Image.frombytes("RGB", (300, 225), Random(1).randbytes(300 * 225 * 3))
    noise.resize((4000, 3000), Image.Resampling.BICUBIC).save(folder / "photo.jpg")
    first, *rest = play_lines(YEAR)
    times: dict[str, list[float]] = {"plain": [], "painted": []}
    for name, option in (("plain", ""), ("painted", " --picture photo.jpg")):
        (folder / f"{name}.play").write_text("\n".join([first + option, *rest]))
        timed([CAMPAIGN, "record", f"{name}.play", "--file", f"{name}.kept"], folder)
    for _ in range(41):
        for name, found in times.items():
            found.append(timed([CAMPAIGN, "status", "--file", f"{name}.kept"], folder))
    plain, painted = map(min, times.values())
    ratio = f"{painted / plain:.2f} × its {plain:.3f} s without"
    yield f"`status` with a picture, {YEAR} entries", f"{painted:.3f} s", ratio, "1.1 ×"


def slowest_refusal(bench: Bench) -> Iterator[Row]:
    folder, times = bench.folder, {}
    for number, (case, (command, _)) in enumerate(CASES.items()):
        (folder / str(number)).mkdir()
        with chdir(folder / str(number)):
            league().save(Path("x.campaign"))
            words, start = command(), perf_counter()
            assert processes.run(*words, limits={"AS": 10**9}).returncode == 2
            times[case] = perf_counter() - start
    case = max(times, key=times.__getitem__)
    yield f"The slowest of {len(times)} refusals of oversized input", f"{times[case]:.2f} s", case, "2 s"


GROUPS = {
    "refusals": slowest_refusal,
    "picture": picture_cost,
    "fixtures": fixture_lists,
    "swiss": swiss_round,
    "chat": long_chat,
    "everyday": everyday,
    "finished": finished_report,
    "records": club_records,
    "film": film,
    "desk": desk_clicks,
    "house": house_rules,
    "ground": costly_ground,
    "large": large_rules,
    "replay": replay,
    "growth": growth,
}

if __name__ == "__main__":
    if unknown := [word for word in sys.argv[1:] if word not in GROUPS]:
        sys.exit(f"No rows are called {unknown[0]}. Choose from: {', '.join(GROUPS)}.")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for package in ("ledger", "projections", "commands", "campaigns"):
        compileall.compile_dir(ROOT / package, quiet=1)  # as an install does
    with TemporaryDirectory() as folder:
        print("| Work | Measured | Ratio | At most |\n| --- | ---: | --- | ---: |")
        bench = Bench(Path(folder))
        for word in sys.argv[1:] or GROUPS:
            for row in GROUPS[word](bench):
                print(f"| {' | '.join(row)} |", flush=True)
