"""Writes the club's records as a hall of fame: one page, with no script, in the players' page's styles."""

from collections.abc import Sequence

from ledger.schema.ids import PlayerId
from ledger.words.language import language
from projections.output.page.writing import page_templates
from projections.state.core.players import Players, PlayerSheet
from projections.views.heraldry import heraldry
from projections.views.records import ClubNames, Records, Volume, records_tables, seated, years


def hall_of_fame(volumes: Sequence[Volume], names: ClubNames, records: Records, cautions: list[str]) -> str:
    club = Players()
    for volume in reversed(volumes):  # so that each keeps the colour of their latest campaign
        for player, name in seated(volume, names).items():
            sheet = PlayerSheet(PlayerId(name), name, volume.state.players[player].colour, {}, joined_as=name)
            club.sheets.setdefault(sheet.id, sheet)
    templates = page_templates()
    templates.globals["crests"] = {arms.name: arms for arms in heraldry(club).values()}
    tables = records_tables(volumes, names, records)
    return templates.get_template("hall.html").render(
        language=language(), years=years(volumes), tables=tables, rivals=records.rivals(), cautions=cautions
    )
