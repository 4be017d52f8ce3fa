"""The speed harness at a tiny size. Nothing here depends on how long anything takes."""

from dataclasses import replace

import pandas as pd
import pytest

from benchmarks.speed import columns, peers, scaling, timing, wide
from benchmarks.speed.contests import CONTESTS
from benchmarks.speed.warehouse import warehouse
from benchmarks.speed.works import Work

LEAVE_ONE_OUT = next(contest for contest in CONTESTS if contest.name == "leave_one_out")


@pytest.fixture(autouse=True)
def _one_run_each(monkeypatch):
    monkeypatch.setattr(timing, "MOST_RUNS", 1)


def printed_rows(capsys):
    header, _, *rows = [line.strip("|").split("|") for line in capsys.readouterr().out.splitlines() if "|" in line]
    return [{name.strip(): cell.strip() for name, cell in zip(header, row, strict=True)} for row in rows]


def test_peers_that_give_the_same_numbers_agree(capsys):
    assert peers.report([LEAVE_ONE_OUT], rows=500) == []

    rows = printed_rows(capsys)
    assert [(row["Peer"], row["Agree"]) for row in rows] == [("category_encoders", "yes"), ("tuned Polars", "yes")]
    assert int(rows[0]["Scans"]) > 0


def test_peers_that_give_other_numbers_are_reported(capsys):
    leaky = replace(LEAVE_ONE_OUT, work=LEAVE_ONE_OUT.work.having({"holdout": "none"}))

    assert len(peers.report([leaky], rows=500)) == 2
    assert {row["Agree"] for row in printed_rows(capsys)} == {"**no**"}


@pytest.mark.parametrize("theirs", [{"a": [0.5, 0.250001]}, {"a": [0.5, None]}, {"a": [0.5, 0.25], "b": [0, 1]}])
def test_one_wrong_cell_or_an_extra_column_is_a_disagreement(theirs):
    assert peers.disagreement(pd.DataFrame({"a": [0.5, 0.25]}), pd.DataFrame(theirs), tolerance=1e-9)


def test_wide_times_each_step_and_puts_the_worst_gap_first(capsys):
    assert wide.report(["count"], wide.STEPS, ["integers"], ["duckdb-sql", "duckdb-polars"], 500, patience=60) == 0

    rows = printed_rows(capsys)
    gaps = [float(row["Worst gap"].rstrip("x")) for row in rows]
    assert sorted(row["Step"] for row in rows) == wide.STEPS
    assert gaps == sorted(gaps, reverse=True)


def test_every_width_is_timed_on_every_route(monkeypatch):
    monkeypatch.setattr(columns, "WIDTHS", [1, 2])
    monkeypatch.setattr(columns, "RUNS", 1)

    timings = dict(columns.timings(100, {"5-fold mean": scaling.WORKS["5-fold mean"]}))

    assert {"transform", "5-fold mean, command line", "5-fold mean, Polars frame"} < set(timings)
    assert {len(seconds) for seconds in timings.values()} == {2}


def test_the_hand_written_yardstick_gives_each_levels_mean():
    work = Work("target")
    with warehouse(500) as house:
        rows = house.connection.sql("FROM train ORDER BY id").df()
        means = house.connection.sql(columns.by_hand(work)).order("id").df()

    for name in work.columns:
        assert list(means[name]) == pytest.approx(list(rows.groupby(name, dropna=False).y.transform("mean")))
