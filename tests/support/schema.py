"""Lists all that an entry can hold in a format: python -m tests.support.schema 2"""

import sys

import msgspec
from msgspec import inspect, structs

from ledger.schema.entries import Entry
from ledger.schema.formats import marks_of, structs_in


def _since(kind):
    return since if isinstance(since := getattr(kind, "since", 1), int) else 1


def _shape(info, format, newer_values):
    if isinstance(info, inspect.Metadata):
        return _shape(info.type, format, newer_values)
    if isinstance(info, inspect.StructType):
        return info.tag or "{" + info.cls.__name__ + "}"
    if isinstance(info, inspect.LiteralType):
        return "|".join(repr(each) for each in info.values if each not in newer_values)
    if isinstance(info, inspect.UnionType):
        tagged = [each for each in info.types if getattr(each, "tag", None)]
        shapes = (_shape(each, format, newer_values) for each in info.types)
        return "tagged" if tagged else "|".join(sorted(filter(None, shapes)))
    parts = [getattr(info, name, None) for name in ("item_type", "key_type", "value_type")]
    inner = [_shape(each, format, newer_values) for each in (*parts, *getattr(info, "item_types", ())) if each]
    return type(info).__name__.removesuffix("Type").lower() + (f"[{','.join(inner)}]" if inner else "")


def _default(field):
    if field.required:
        return ""
    default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    return f" = {msgspec.json.encode(default).decode()}"


def stored_types(format):
    found, waiting = {}, [Entry]
    while waiting:
        kind = waiting.pop()
        if kind not in found and _since(kind) <= format:
            found[kind] = [
                field
                for field in structs.fields(kind)
                if not any(
                    mark.format > format and not (mark.values or mark.beyond) for mark in marks_of(field.type)
                )
            ]
            waiting += [each for field in found[kind] for each in structs_in(field.type)]
    return found


def schema(format):
    lines = []
    for kind, fields in stored_types(format).items():
        name = kind.__struct_config__.tag or "{" + kind.__name__ + "}"
        lines.append(name)
        for field in fields:
            newer = [each for mark in marks_of(field.type) if mark.format > format for each in mark.values]
            shape = _shape(inspect.type_info(field.type), format, newer)
            for mark in marks_of(field.type):
                if mark.beyond and mark.format > format:
                    shape = "|".join(sorted(shape.replace("str", "|".join(map(repr, mark.beyond))).split("|")))
            lines.append(f"{name}.{field.encode_name}: {shape}{_default(field)}")
    return "\n".join(sorted(lines)) + "\n"


if __name__ == "__main__":
    sys.stdout.write(schema(int(sys.argv[1])))
