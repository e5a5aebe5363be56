"""What may import what, where import-linter can't say it."""

import ast
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]


def modules_in(root):
    paths = (path for top in ("ledger", "projections", "commands") for path in (root / top).rglob("*.py"))
    return {
        ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__"): path for path in paths
    }


def imported_by(path, modules):
    """Imports inside functions and under TYPE_CHECKING count too."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import, which this test can't follow"
            names = (f"{node.module}.{each.name}" for each in node.names)
            yield from (name if name in modules else node.module for name in names)


def circle_in(root):
    modules = modules_in(root)
    try:
        TopologicalSorter({name: set(imported_by(path, modules)) for name, path in modules.items()}).prepare()
    except CycleError as error:
        return error.args[1][::-1]
    return []


def test_no_modules_import_each_other_in_a_circle():
    assert circle_in(ROOT) == []


def test_a_circle_is_found_even_through_a_function_or_an_annotation(tmp_path):
    (tmp_path / "ledger").mkdir()
    (tmp_path / "ledger/a.py").write_text("def f():\n    from ledger import b\n")
    (tmp_path / "ledger/b.py").write_text("if TYPE_CHECKING:\n    from ledger.a import f\n")
    assert set(circle_in(tmp_path)) == {"ledger.a", "ledger.b"}
