"""Decides the orders of house rules, and runs their triggers and effects."""
