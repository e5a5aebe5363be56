"""Exports, backs up and audits a campaign, and runs any other command."""

from flask import Blueprint, render_template

screen = Blueprint("files", __name__)


@screen.get("/c/<ledger>/files")
def show() -> str:
    return render_template("base.html")
