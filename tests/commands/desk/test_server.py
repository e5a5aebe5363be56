"""`campaign open`: where it listens, and how it ends."""

import gc
import signal
import socket
import sys
from pathlib import Path

import pytest

from commands.cli.shell.dispatch import open_desk
from ledger.storage import store
from tests.support.desk import OpenedDesk


@pytest.fixture(autouse=True)
def cup(own_folder, campaign):
    campaign("new Cup --rules league")


def test_what_the_desk_has_answered_survives_a_kill(campaign):
    with OpenedDesk(".") as desk:
        assert "Entry 2" in desk.ask("/c/Cup/record", line="join Red", seen=1, back="/c/Cup/")
    assert len(store.read(Path("Cup.campaign"))) == 2
    campaign("audit")


def test_quit_ends_the_process():
    with OpenedDesk(".") as desk:
        assert "The desk is closed" in desk.ask("/quit", back="/")
        assert (desk.process.wait(20), desk.process.stderr.read()) == (0, "")


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C can't be sent to one process")
def test_ctrl_c_ends_it_quietly():
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background ignores it
    with OpenedDesk(".") as desk:
        signal.signal(signal.SIGINT, inherited)
        desk.process.send_signal(signal.SIGINT)
        assert (desk.process.wait(20), desk.process.stderr.read()) == (0, "")


def test_it_listens_on_this_computer_alone_with_one_thread_and_collects_garbage(monkeypatch):
    def create_server(app, sockets, threads):
        with sockets[0] as listener:
            assert (listener.getsockname()[0], threads) == ("127.0.0.1", 1)
        raise InterruptedError

    monkeypatch.setattr("commands.desk.server.create_server", create_server)
    usual = gc.get_threshold()
    gc.set_threshold(2_000_000)  # as every command starts
    try:
        with pytest.raises(InterruptedError):
            open_desk(Path(), None, None)
        assert gc.get_threshold()[0] <= 50_000
    finally:
        gc.set_threshold(*usual)


def test_a_port_in_use_and_a_missing_folder_are_explained(campaign):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Give another --port" in campaign(f"open --no-browser --port {taken.getsockname()[1]}", 2).err
    assert "no port 70000" in campaign("open --no-browser --port 70000", 2).err
    assert "no folder" in campaign("open nowhere/deeper --no-browser", 2).err


def test_a_new_folder_is_made():
    with OpenedDesk("club") as opened:
        assert Path("club").is_dir()
        assert "club, so it has been made" in opened.process.stderr.readline()
