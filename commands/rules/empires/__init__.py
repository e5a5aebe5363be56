"""The map campaign, in the rulebook's order. E1, the map itself, is in `land`.

founding     E2, E15  joining, leaving and alliances
goes         E3       smallest first
phases       E4       what closes a phase, and what is owed in it
placement    E5
movement     E6 to E8, with `pace` for how far an army goes
fronts, war  E9, E10  who must fight whom, and the challenge
mines        E11
conquest     E12
expeditions  E13
postponing   E16
banners      E19
effects      H6       what a house rule can do to armies

`game` lists the deciders and joins in with the core's orders. `guide` is what `status` says.
"""
