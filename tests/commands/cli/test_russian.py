"""With --lang ru, all that players read is Russian, and nothing else changes."""

import re
import shutil
from pathlib import Path

import pytest
from msgspec import to_builtins

from ledger.storage import store
from ledger.words.language import speaking
from projections.views.core.sentences import KEPT, retold
from tests.commands.app.test_chat import at_war, rolled, send
from tests.support.simulator import Simulation
from tests.test_releases import LEDGERS

COMMANDS = r"`[^`]*`|campaign .*|(?:Было|Стало): .*|\((?:set-|gain|move)[^)]*\)|--[a-z-]+"
NOT_PROSE = re.compile(COMMANDS + r"|\b[0-9a-f-]{16,}|SHA-256|\]\(.*?\)")  # and seals, digests and links


def words(text):
    return set(re.findall(r"[a-z]{3,}", text.lower()))


def typed_by_people(value):
    """The words in an entry's order, notes and names, but for the rules, which are ours to translate."""
    if isinstance(value, dict):
        ours = ("rules", "type", "events", "track", "action", "building", "terrain", "resource")
        return set().union(*(typed_by_people(each) for name, each in value.items() if name not in ours))
    if isinstance(value, list | tuple):
        return set().union(*map(typed_by_people, value))
    return words(value) if isinstance(value, str) else set()


@pytest.mark.parametrize("name", ["badlands", "league", "monastery"])
def test_a_ledger_of_the_first_release_reads_in_russian(name, campaign):
    ledger = next(path for path in LEDGERS if path.match(f"format-1/{name}.ledger"))
    shutil.copy(ledger, "old.campaign")
    own = typed_by_people(to_builtins(list(store.read(ledger))))
    player = campaign("score --json").json["table"][0]["player"]
    lines = ["log", "status", "status --at 9", "score", "players", "seasons", f'why "{player}"', "post"]
    texts = [campaign(f"{line} --lang ru").out for line in lines]
    campaign("export report.md --lang ru")
    texts.append(Path("report.md").read_text(encoding="utf-8"))
    assert words(NOT_PROSE.sub("", "\n".join(texts))) - own == set()


@pytest.mark.parametrize("seed", [1, 6, 7])
def test_what_is_stored_does_not_depend_on_the_language(seed):
    def stored(code):
        with speaking(code):
            log = Simulation(seed, checked=False).play(60).table.history.log
        # Entry 1 holds the campaign's random id, and so does each correction of it.
        return [[step.events for step in (entry, *entry.revisions) if step.number > 1] for entry in log]

    assert stored("ru") == stored("en")


def test_the_flag_comes_before_the_environment_and_that_before_the_setting(campaign, monkeypatch):
    campaign("new Club --rules league --set language=ru")
    assert "Новый игрок: Red." in campaign("join Red").out
    assert "Red joins." in campaign("log --lang en").out
    monkeypatch.setenv("CAMPAIGN_LANG", "en_GB.UTF-8")
    assert "Red joins." in campaign("log").out
    assert "Новый игрок: Red." in campaign("log --lang RU").out
    assert "en or ru" in campaign("log --lang xx", status=2).err


def test_a_change_of_language_can_be_undone_and_an_unknown_one_is_refused(campaign):
    campaign("new Club --rules league")
    assert "en or ru" in campaign("change-rules --set language=xx --reason vote", status=2).err
    campaign("change-rules --set language=ru --reason vote")
    assert "Сезон 1, ход 1" in campaign("log").out
    campaign("undo")
    assert "Season 1, turn 1" in campaign("log").out


def test_json_and_tables_are_the_same_in_any_language(sample, campaign):
    sample("badlands")
    for line in ("status --at 40", "score", "show 40", "why C3"):
        assert campaign(f"{line} --json --lang ru").json == campaign(f"{line} --json").json
    for code in ("en", "ru"):
        campaign(f"export {code}.csv --table log --season 1 --lang {code}")
    assert Path("ru.csv").read_bytes() == Path("en.csv").read_bytes()


def test_a_refusal_is_in_russian_and_the_ruling_that_passes_it_is_stored_in_english():
    table = rolled()
    with speaking("ru"):
        assert not words(NOT_PROSE.sub("", table.refuses("move Red 1 F5", "E7"))) - {"red"}
        assert "правило E7" in table.says("move Red 1 F5 --force ладно")
    assert table.history.log.entry(table.entries).events[-1].message.isascii()


def test_orders_are_typed_in_russian_whatever_the_language():
    assert send(rolled(), "Red: !Ход армии 1 в С4.\nRed: !стоять все") == ["move Red 1 C4", "hold Red"]
    table = at_war().play("roll-mines Red --dice 6")
    with speaking("ru"):
        recorded = send(table, "Red: !трачу 100 золота\nBlue: !ничья с Red\nRed: !подтверждаю\nRed: !хад 1 C4")
    assert recorded == ["spend Red 100 gold", "battle Blue Red --draw"]
    assert "Приказы: принято 3 и отклонено 1." in table.reply
    assert words(table.reply) == {"red", "blue"}


def test_a_ruling_that_the_ledger_worded_is_retold_around_the_referees_reason():
    stored = f"Agreed. {KEPT.format(entry=12)} wrong {{sheet}}"
    assert retold(stored) == stored
    with speaking("ru"):
        assert retold(stored) == "Agreed. Оставлено в силе после исправления в записи 12: wrong {sheet}"


def test_a_warning_is_in_russian(campaign):
    campaign("new Club --rules league --set language=ru")
    campaign("join Red")
    campaign("join Blue")
    assert "Внимание: запись 4: Приказы от Blue не будут" in campaign("handle Red Blue").out


def test_a_correction_stores_english_too():
    table = rolled().play("move Red 1 C4")
    with speaking("ru"):
        table.play(f"correct {table.entries} 'move Red 1 F5 --force agreed' --reason slip")
    assert table.history.step(table.entries - 1).events[-1].message.isascii()
