"""Decides the orders of any campaign with a map: tiles, their owners and their buildings."""
