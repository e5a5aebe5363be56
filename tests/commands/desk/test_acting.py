"""Recording from a form: its notice, a refusal, a ruling, a stale page, and Undo."""


def test_an_order_is_recorded_and_shown_as_its_command(desk, campaign):
    campaign("new Cup --rules league")
    campaign("join Red Blue")
    assert "<select" in desk.get("/c/Cup/order?line=battle").text
    page = desk.post("/c/Cup/record", {"--score": "3-1"}, line="battle", argument=["Red", "Blue"]).text
    assert "Entry 4:" in page
    assert "campaign battle Red Blue --score 3-1" in page
