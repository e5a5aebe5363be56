"""Decides the map campaign's orders, listed here as in the rulebook. E1, the map itself, is in `land`.

founding     E2, E15  joining, leaving and alliances
goes         E3, E7   smallest first, and how far an army goes
phases       E4       what closes a phase, and what is owed in it
placement    E5
movement     E6 to E8
mines        E11
expeditions  E13
effects      H6       what a house rule can do to armies
battles/
  fronts, war  E9, E10  who must fight whom, and the challenge
  conquest     E12
  postponing   E16
  banners      E19

`game` lists the deciders and joins in with the core's orders. `advice` is what `status` and the page say.
"""
