"""A club's own rules: units, marks, triggers, actions and their effects."""
