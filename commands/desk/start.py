"""Lists the folder's campaigns, and starts new ones."""

from flask import Blueprint, render_template

screen = Blueprint("start", __name__)


@screen.get("/")
def campaigns() -> str:
    return render_template("base.html")
