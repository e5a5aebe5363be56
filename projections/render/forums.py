"""A report as text to post: Markdown, or BBCode for a forum."""

import re
from collections.abc import Iterator
from html import escape
from urllib.parse import quote

from projections.reports.layout import Section
from projections.reports.model import Line, Report
from projections.reports.sections import sections

KEEP_THE_SEAL = "Keep this seal. With it, anyone can check later that the history so far was not rewritten."


def _told(line: Line) -> str:
    return (f"({line.narrated.mark}) " if line.narrated.mark else "") + line.narrated.text


def _md(text: str) -> str:
    return re.sub(r"([\\`*_\[\]|#~$])", r"\\\1", escape(text, quote=False))


def _md_paragraph(text: str) -> str:
    """A name at the start of a line must not begin a list."""
    return re.sub(r"^([0-9]*)([-+.)])", r"\1\\\2", _md(text))


def _md_table(section: Section) -> Iterator[str]:
    yield f"| {' | '.join(map(_md, section.columns))} |"
    yield f"| {' | '.join('---:' if numeric else '---' for numeric in section.numeric)} |"
    yield from (f"| {' | '.join(map(_md, row))} |" for row in section.rows)


def markdown(report: Report, picture: str | None) -> str:
    blocks = [f"# {_md(report.title)}", _md_paragraph(report.verdict)]
    if picture:
        blocks.append(f"![The map in {report.chapters[-1].title.lower()}]({quote(picture)})")
    for section in sections(report):
        blocks += [f"## {section.title}", "\n".join(_md_table(section)), _md_paragraph(section.note)]
        blocks.append("\n".join(f"- {_md_paragraph(remark)}" for remark in section.remarks))
    played = [chapter for chapter in report.chapters if chapter.lines]
    blocks += ["## The story"] if played else []
    for chapter in played:
        lines = (f"- **{line.narrated.number}** {_md(_told(line))}" for line in chapter.lines)
        blocks += [f"### {chapter.title}", "\n".join(lines)]
    blocks += ["## Seal", f"`{report.seal}`", KEEP_THE_SEAL]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _bb(text: str) -> str:
    """Forums share no way to escape a tag, but none reads one with a zero-width space in it."""
    return text.replace("[", "[\u200b").replace("<", "<\u200b")


def _bb_table(section: Section) -> Iterator[str]:
    yield "[table]"
    yield f"[tr]{''.join(f'[td][b]{_bb(title)}[/b][/td]' for title in section.columns)}[/tr]"
    yield from (f"[tr]{''.join(f'[td]{_bb(cell)}[/td]' for cell in row)}[/tr]" for row in section.rows)
    yield "[/table]"


def bbcode(report: Report) -> str:
    blocks = [f"[b][u]{_bb(report.title)}[/u][/b]\n{_bb(report.verdict)}"]
    for section in sections(report):
        note = [f"[i]{_bb(section.note)}[/i]"] if section.note else []
        title = f"[b]{section.title}[/b]"
        blocks.append("\n".join([title, *_bb_table(section), *note, *map(_bb, section.remarks)]))
    for chapter in (each for each in report.chapters if each.lines):
        lines = (f"[*]{line.narrated.number}. {_bb(_told(line))}" for line in chapter.lines)
        blocks.append("\n".join([f"[b]{chapter.title}[/b]", "[list]", *lines, "[/list]"]))
    blocks.append(f"[b]Seal[/b]\n[code]{report.seal}[/code]\n{KEEP_THE_SEAL}")
    return "\n\n".join(blocks) + "\n"
