"""Shows where play stands, and what may be done."""

from flask import Blueprint, render_template

screen = Blueprint("now", __name__)


@screen.get("/c/<ledger>/")
def show() -> str:
    return render_template("base.html")
