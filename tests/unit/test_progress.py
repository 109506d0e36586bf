import pytest

from rhizoflow.progress import track


@pytest.mark.parametrize(("costs", "left"), [((), "0:00:40"), ((1, 1, 2, 4), "0:02:00")])
def test_the_time_left_follows_the_costs_and_leaves_out_setting_up(
    monkeypatch, caplog, costs, left
):
    clock = iter([0, 600, 620, 621, 622])
    monkeypatch.setattr("rhizoflow.progress.time", type("Clock", (), {"monotonic": clock.__next__}))
    assert list(track("abcd", 4, "Work", costs)) == list("abcd")
    assert caplog.messages == [
        f"Work: 2 of 4, about {left} left",
        "Work: 4 done in 0:10:22",
    ]
