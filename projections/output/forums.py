"""Writes a report as text for a forum or a wiki, in Markdown or BBCode."""

import re
from collections.abc import Callable, Iterator
from html import escape
from urllib.parse import quote

from ledger.words.language import phrase, tr
from projections.views.reports.model import Fact, Report, StoryLine
from projections.views.reports.sections import sections
from projections.views.table import Table

KEEP_THE_SEAL = phrase(
    "Keep this seal. With it, anyone can check later that the history up to here was not rewritten."
)
# A link ends before a sentence's own marks, and has only whole pairs of brackets.
_LINK = re.compile(r"""\b((?:https?://|www\.)(?:[^\s<>"«»()]|\([^\s<>"()]*\))+(?<![.,;:!?'…]))""", re.I)


def _told(line: StoryLine) -> str:
    return (f"({line.narrated.mark}) " if line.narrated.mark else "") + line.narrated.text


def _around_links(text: str, words: Callable[[str], str], link: Callable[[str], str]) -> str:
    """Escape a text's words and links apart. A link stays whole, with URL codes for any markup."""
    return "".join(
        link(re.sub(r"[\[\]|`\\]", lambda sign: quote(sign[0]), piece)) if at % 2 else words(piece)
        for at, piece in enumerate(_LINK.split(text))
    )


def _md(text: str) -> str:
    return _around_links(
        text,
        lambda words: re.sub(r"([\\`*_\[\]|#~$])", r"\\\1", escape(words, quote=False)),
        lambda url: f"<https://{url}>" if url.lower().startswith("www.") else f"<{url}>",
    )


def _md_paragraph(text: str) -> str:
    """Escape a paragraph, so that a name at its start doesn't begin a list."""
    return re.sub(r"^([0-9]*)([-+.)])", r"\1\\\2", _md(text))


def _md_table(section: Table) -> Iterator[str]:
    yield f"| {' | '.join(map(_md, section.headings))} |"
    yield f"| {' | '.join('---:' if column.numeric else '---' for column in section.columns)} |"
    yield from (f"| {' | '.join(map(_md, row))} |" for row in section.rows)


def _md_fact(fact: Fact, links: dict[int | str, str]) -> str:
    cited = ", ".join(links.get(entry, str(entry)) for entry in fact.cited)
    return f"- **{_md(fact.title)}** — {_md(fact.told)}" + (f" ({fact.entries_label} {cited})" if cited else "")


def markdown(report: Report, picture: str | None) -> str:
    blocks = [f"# {_md(report.title)}"]
    if report.finale:
        blocks.append(f"**{_md(report.finale.headline)}**")
        links: dict[int | str, str] = {}
        for chapter in report.chapters:  # only a heading can be linked to without HTML, which forums refuse
            anchor = "-".join(re.findall(r"\w+", chapter.title.lower()))
            numbers = (line.narrated.number for line in chapter.lines)
            links.update((number, f"[{number}](#{anchor})") for number in numbers)
        for title, facts in report.finale.parts().items():
            blocks += [f"## {title}", "\n".join(_md_fact(each, links) for each in facts)]
    blocks.append(_md_paragraph(report.verdict))
    if picture:
        blocks.append(f"![{tr('The map in {turn}', turn=report.chapters[-1].title.lower())}]({quote(picture)})")
    for section in sections(report):
        blocks.append(f"## {section.title}")
        for part in section.parts():
            blocks += [part.title and f"### {_md(part.title)}", "\n".join(_md_table(part))]
        blocks.append(_md_paragraph(section.note))
        blocks.append("\n".join(f"- {_md_paragraph(remark)}" for remark in section.remarks))
    played = [chapter for chapter in report.chapters if chapter.lines]
    blocks += [f"## {tr('The story')}"] if played else []
    for chapter in played:
        lines = (f"- **{line.narrated.number}** {_md(_told(line))}" for line in chapter.lines)
        blocks += [f"### {chapter.title}", "\n".join(lines)]
    blocks += [f"## {tr('Seal')}", f"`{report.seal}`", tr(KEEP_THE_SEAL)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _bb(text: str) -> str:
    """Disarm any tag with a zero-width space, since forums share no way to escape one."""
    return _around_links(text, lambda words: re.sub(r"[\[<]", "\\g<0>\u200b", words), str)


def _bb_table(section: Table) -> Iterator[str]:
    yield "[table]"
    yield f"[tr]{''.join(f'[td][b]{_bb(title)}[/b][/td]' for title in section.headings)}[/tr]"
    yield from (f"[tr]{''.join(f'[td]{_bb(cell)}[/td]' for cell in row)}[/tr]" for row in section.rows)
    yield "[/table]"


def _bb_list(section: Table) -> Iterator[str]:
    """Write each row as a line, led by whom it is about. Each other cell gets its column's title."""
    lead = next((at for at, column in enumerate(section.columns) if column.role == "who"), None)
    yield "[list]"
    for row in section.rows:
        cells = enumerate(zip(section.headings, row, strict=True))
        facts = "; ".join(f"{_bb(title)}: {_bb(cell)}" for at, (title, cell) in cells if cell and at != lead)
        yield f"[*]{facts}" if lead is None else f"[*][b]{_bb(row[lead])}[/b] — {facts}"
    yield "[/list]"


def bbcode(report: Report, tables: bool = True) -> str:
    """Write a report in BBCode. Without `tables` it uses lists, for plain phpBB has no [table]."""
    rows = _bb_table if tables else _bb_list
    lead = f"[b]{_bb(report.finale.headline)}[/b]" if report.finale else _bb(report.verdict)
    blocks = [f"[b][u]{_bb(report.title)}[/u][/b]\n{lead}"]
    if report.finale:
        for title, facts in report.finale.parts().items():
            lines = (f"[*][b]{_bb(each.title)}[/b] — {_bb(each.text)}" for each in facts)
            blocks.append("\n".join([f"[b]{title}[/b]", "[list]", *lines, "[/list]"]))
        blocks.append(_bb(report.verdict))
    for section in sections(report):
        note = [f"[i]{_bb(section.note)}[/i]"] if section.note else []
        body = [f"[b]{section.title}[/b]"]
        for part in section.parts():
            body += [f"[u]{_bb(part.title)}[/u]", *rows(part)] if part.title else rows(part)
        blocks.append("\n".join([*body, *note, *map(_bb, section.remarks)]))
    for chapter in (each for each in report.chapters if each.lines):
        lines = (f"[*]{line.narrated.number}. {_bb(_told(line))}" for line in chapter.lines)
        blocks.append("\n".join([f"[b]{chapter.title}[/b]", "[list]", *lines, "[/list]"]))
    blocks.append(f"[b]{tr('Seal')}[/b]\n[code]{report.seal}[/code]\n{tr(KEEP_THE_SEAL)}")
    return "\n\n".join(blocks) + "\n"
