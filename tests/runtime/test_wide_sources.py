"""A spec that is built in parts gives each row its own codes, whatever the rows come from."""

import duckdb
import numpy as np
import pandas as pd
import pytest

import sqlenc
from sqlenc.runtime.engines.duck import MEMORY_LIMIT
from sqlenc.runtime.engines.embedded import Embedded

COLUMNS = [f"c{number}" for number in range(70)]
RNG = np.random.default_rng(0)
DISTINCT = pd.DataFrame({"y": RNG.random(30)} | {name: RNG.choice(list("abc"), 30) for name in COLUMNS})
ROWS = pd.concat([DISTINCT, DISTINCT[:10]], ignore_index=True)
SPEC = {
    "target": "y",
    "encoders": [
        {"type": "count", "columns": "c0", "name": "row_key"},
        {"type": "m_estimate", "columns": COLUMNS, "m": 0, "holdout": "none"},
    ],
}


def assert_encoded(encoded, rows=ROWS):
    codes = {f"{name}_m_estimate": rows.groupby(name).y.transform("mean") for name in COLUMNS}
    expected = pd.concat([rows, pd.DataFrame({"row_key": rows.groupby("c0").y.transform("size")} | codes)], axis=1)
    pd.testing.assert_frame_equal(*map(by_target, [encoded, expected]), check_dtype=False)


def by_target(frame):
    return frame.sort_values("y", ignore_index=True)


@pytest.fixture
def db():
    with duckdb.connect() as connection:
        connection.from_df(ROWS).create("stock")
        yield connection


def test_a_frame_keeps_its_order():
    encoder = sqlenc.SQLEncoder(SPEC)
    for encoded in encoder.fit_transform(ROWS), encoder.transform(ROWS):
        assert list(encoded.y) == list(ROWS.y)
        assert_encoded(encoded)


@pytest.mark.parametrize("is_rendered", [False, True], ids=["run", "rendered"])
def test_a_file_keeps_its_order(tmp_path, is_rendered):
    ROWS.to_parquet(path := tmp_path / "rows.parquet")

    result = (
        duckdb.sql(sqlenc.render(SPEC, source=path)) if is_rendered else sqlenc.SQLEncoder(SPEC).fit_transform(path)
    )

    encoded = result.df()
    assert list(encoded.y) == list(ROWS.y)
    assert_encoded(encoded)


@pytest.mark.parametrize(
    "making",
    [
        "CREATE TABLE source AS FROM stock",
        "CREATE VIEW source AS FROM stock ORDER BY RANDOM()",
        "CREATE TABLE source AS SELECT *, 1 AS RowId FROM stock",
        "CREATE TABLE source AS FROM stock; BEGIN; DELETE FROM source WHERE c1 = 'a'; INSERT INTO source FROM stock",
        "BEGIN; CREATE VIEW source AS FROM stock",
        "CREATE TABLE source AS FROM stock; SET memory_limit = 'none'",
    ],
    ids=["table", "view", "a column called rowid", "uncommitted rows", "a view in a transaction", "no memory limit"],
)
def test_equal_rows_of_a_database_are_neither_merged_nor_multiplied(db, making):
    rows = db.execute(making).table("source").df()
    encoder = sqlenc.SQLEncoder(SPEC, db=db)

    assert_encoded(encoder.fit_transform("source").df(), rows)
    assert_encoded(encoder.transform("source").df(), rows)
    assert_encoded(db.sql(sqlenc.render(SPEC, source="source", db=db)).df(), rows)


@pytest.mark.parametrize("type_name", ["target", "catboost"])
def test_held_out_codes_are_those_of_each_column_alone(db, type_name):
    db.execute("CREATE TABLE source AS SELECT rowid AS id, * REPLACE (IF(rowid = 3, NULL, y) AS y) FROM stock")
    spec = {"target": "y", "id": "id", "keep": ["id"]}

    def encoded(columns):
        encoder = sqlenc.SQLEncoder(spec | {"encoders": [{"type": type_name, "columns": columns}]}, db=db)
        return encoder.fit_transform("source").df().set_index("id").sort_index()

    alone = pd.concat([encoded([name]) for name in COLUMNS[::7]], axis=1)
    pd.testing.assert_frame_equal(encoded(COLUMNS)[list(alone)], alone, rtol=1e-12)


def test_sql_for_a_table_fails_once_a_column_hides_its_key(db):
    sql = sqlenc.render(SPEC, source="stock", db=db)
    db.execute("ALTER TABLE stock ADD COLUMN rowid INTEGER DEFAULT 1")

    with pytest.raises(duckdb.Error, match="Render this query again"):
        db.execute(sql).fetchall()


@pytest.mark.parametrize("spec", [SPEC, SPEC | {"id": "c0", "encoders": [{"type": "target", "columns": COLUMNS}]}])
def test_outputs_that_memory_could_not_hold_are_streamed(db, spec):
    db.execute("CREATE TABLE many AS SELECT stock.* FROM stock, range(2000); SET memory_limit = '100MB'")

    assert sqlenc.render(spec, source="many", db=db) == sqlenc.render(spec, source="many")
    assert sqlenc.render(spec, source="stock", db=db) != sqlenc.render(spec, source="stock")


@pytest.mark.parametrize(
    ("columns", "keep", "chosen", "megabytes"),
    [
        (COLUMNS[:1], ["y"], "", 1200),
        (COLUMNS[:1], None, "", 71 * 30),
        (COLUMNS[:48], ["y"], "", (49 + 12) * 30),
        (COLUMNS[:48], None, "500MB", 500),
    ],
)
def test_a_file_gets_memory_for_the_width_of_its_rows(tmp_path, monkeypatch, columns, keep, chosen, megabytes):
    ROWS.to_parquet(path := tmp_path / "rows.parquet")
    monkeypatch.setenv("SQLENC_MEMORY_LIMIT", chosen)
    copy, limits = Embedded.copy, []

    def noting_the_limit(engine, *arguments):
        limits.append(engine.rows(f"SELECT {MEMORY_LIMIT}")[0][0])
        copy(engine, *arguments)

    monkeypatch.setattr(Embedded, "copy", noting_the_limit)
    spec = {"keep": keep, "encoders": [{"type": "count", "columns": columns}]}
    sqlenc.SQLEncoder(spec).fit_transform(path, output=tmp_path / "encoded.parquet")

    # DuckDB shows the limit to a tenth of a GiB, rounded down.
    assert 0 <= megabytes * 10**6 - limits[-1] < 2**30 / 10


def test_rendering_needs_no_table_or_database(tmp_path, db):
    plain = sqlenc.render(SPEC, source="absent")
    db.execute("BEGIN; CREATE SCHEMA other; CREATE TABLE other.absent AS FROM stock")

    assert sqlenc.render(SPEC, source="absent", db=db) == plain
    assert len(db.table("other.absent")) == len(ROWS)
    assert sqlenc.render(SPEC, source="absent", db=tmp_path / "absent.duckdb") == plain
