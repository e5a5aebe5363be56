"""The rules are pure deciders: each takes a state and an order, and yields events and breaches."""
