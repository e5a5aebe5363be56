"""Looks back through history, and corrects it."""

from flask import Blueprint, render_template

screen = Blueprint("disputes", __name__)


@screen.get("/c/<ledger>/history")
def history() -> str:
    return render_template("base.html")
