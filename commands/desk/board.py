"""Serves the map and the monastery's stage, which can be clicked."""

from flask import Blueprint

screen = Blueprint("board", __name__)
