"""The language of house rules: formulas (H1) and effects (H6). Reading one never runs anything."""
