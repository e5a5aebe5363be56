"""The map campaign, in the rulebook's order. E1, the map itself, is in `land`.

founding     E2, E15  joining, leaving and alliances
goes         E3       smallest first
phases       E4       what closes a phase, and what is owed in it
placement    E5
movement     E6 to E8
fronts, war  E9, E10  who must fight whom, and the challenge
mines        E11
conquest     E12
expeditions  E13

`game` lists the deciders and joins in with the core's orders. `guide` is what `status` says.
"""
