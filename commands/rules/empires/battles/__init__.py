"""Decides a battle on the map, from its challenge to its spoils (E9, E10, E12, E16, E19)."""
