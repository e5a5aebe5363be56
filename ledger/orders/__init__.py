"""Orders: what the referee asked for.

An order's tag is its command, and its fields are named after that command's parameters. It holds names
as typed until it is recorded, and ids from then on.
"""
