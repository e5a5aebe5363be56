"""People's files. All text comes in through `text`, so all get the same care."""
