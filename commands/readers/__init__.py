"""Readers of the files that people bring. All text comes in through `files`, so all get the same care."""
