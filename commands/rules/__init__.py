"""Pure deciders, by game and topic: a state and an order in, events and breaches out."""
