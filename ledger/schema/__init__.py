"""The stored types. Their tags, fields and defaults are the file format.

An order is what the referee asked for. Its tag is its command, and its fields are named after that command's
parameters. It holds names as typed until it is recorded, and ids from then on. Events are what followed.
"""
