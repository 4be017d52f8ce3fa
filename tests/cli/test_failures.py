import os
import pty
import resource
import signal
import time
from pathlib import Path

import duckdb
import pytest

BAD_TARGET = "id,city,y\n1,Oslo,1\n2,Rome,maybe\n"
OUTPUTS = ["-o", "out.csv", "--save-encodings", "e.json"]


def make_rows(name, count, levels=1000):
    duckdb.execute(
        f"COPY (SELECT i AS id, 'c' || i % {levels} AS city, i % 3 AS y FROM range({count}) t(i)) TO '{name}'"
    )


def start_long_run(shell, **options):
    """One that would take minutes."""
    make_rows("big.parquet", 400_000)
    entries = [{"type": "catboost", "columns": "city", "name": f"c{n}"} for n in range(150)]
    shell.spec(*(entry | {"holdout": {"type": "ordered", "seed": n}} for n, entry in enumerate(entries)))
    before = shell.files()
    return before, shell.start("fit-transform", "spec.yaml", "--source", "big.parquet", *OUTPUTS, **options)


def read_until(terminal, words):
    seen = b""
    while words not in seen:
        seen += os.read(terminal, 4096)
    return seen.decode()


def test_exit_codes_tell_a_bad_spec_from_a_failed_run(shell):
    assert "cannot read the file" in shell.refusal(1, "fit-transform", "spec.yaml", "--source", "absent.csv")
    assert "no DuckDB database" in shell.refusal(1, "fit-transform", "spec.yaml", "--source", "t", "--db", "no.duckdb")
    shell.spec({"type": "target", "columns": "city", "smothing": 1})
    assert shell.refusal(2, "fit-transform", "spec.yaml", "--source", "absent.csv") == (
        "Error: spec.yaml: encoders[0].smothing: `target` has no such option. Did you mean `smoothing`?\n"
    )


def test_a_failed_run_leaves_the_earlier_files_whole(shell):
    shell.write("bad.csv", BAD_TARGET)
    shell.ok("fit-transform", "spec.yaml", *OUTPUTS)
    before = shell.files()

    assert "maybe" in shell.refusal(1, "fit-transform", "spec.yaml", "--source", "bad.csv", *OUTPUTS)
    assert shell.files() == before


def test_encodings_are_not_replaced_when_the_output_cannot_be(shell):
    shell.write("e.json", "earlier")
    before = shell.files()

    message = shell.refusal(1, "fit-transform", "spec.yaml", "--save-encodings", "e.json", "-o", "absent/out.csv")

    assert "absent/out.csv: cannot write the file" in message
    assert shell.files() == before


def test_a_data_file_is_not_taken_for_a_database(shell):
    assert "not a DuckDB database" in shell.refusal(1, "fit-transform", "spec.yaml", "--db", "orders.csv", "-o", "t")


@pytest.mark.parametrize(
    ("encodings", "output"), [("earlier", "absent.out"), ("earlier", "absent/out.csv"), ("absent.fit", "earlier")]
)
def test_tables_are_replaced_together_or_not_at_all(shell, encodings, output):
    with duckdb.connect("shop.duckdb") as connection:
        connection.execute("CREATE TABLE earlier AS SELECT 'earlier'")

    shell.refusal(1, "fit-transform", "spec.yaml", "--db", "shop.duckdb", "--save-encodings", encodings, "-o", output)

    with duckdb.connect("shop.duckdb") as connection:
        assert connection.execute("FROM earlier").fetchall() == [("earlier",)]


@pytest.mark.parametrize("output", ["out.csv", "out.parquet"])
def test_a_full_disk_leaves_the_earlier_files_whole(shell, output):
    make_rows("big.parquet", 100_000, levels=10)
    shell.write(output, "earlier")
    shell.write("e.json", "earlier")
    before = shell.files()

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    arguments = ["--source", "big.parquet", "-o", output, "--save-encodings", "e.json"]
    process = shell.start("fit-transform", "spec.yaml", *arguments, preexec_fn=small_disk)

    message = process.communicate(timeout=60)[1].decode()
    assert process.returncode == 1
    assert output in message
    assert "too large" in message
    assert shell.files() == before


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_the_earlier_files_whole_and_a_pipe_sees_no_progress(shell, stop):
    shell.ok("fit-transform", "spec.yaml", *OUTPUTS)
    before, process = start_long_run(shell, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    while len(list(Path().glob(".*.partial"))) < 2 and process.poll() is None:
        time.sleep(0.05)
    time.sleep(1)

    process.send_signal(stop)

    assert process.communicate(timeout=60) == (b"", b"Interrupted.\n")
    assert process.returncode == 130
    assert shell.files() == before


def test_a_long_run_shows_progress_on_a_terminal(shell):
    terminal, device = pty.openpty()
    _, process = start_long_run(shell, stderr=device)
    os.close(device)
    try:
        assert "fit-transform: " in read_until(terminal, b"% done")
    finally:
        process.terminate()
        assert process.communicate(timeout=60)[0] == b""
        os.close(terminal)


def test_a_terminal_gets_a_preview_with_every_column(shell):
    shell.write("orders.csv", "id,city,y\n" + "".join(f"{n},\x1b[2Jtown{n},1\n" for n in range(100)))
    shell.spec({"type": "hashing", "columns": "city"})
    terminal, device = pty.openpty()

    process = shell.start("fit-transform", "spec.yaml", stdout=device, stderr=device)
    os.close(device)
    screen = read_until(terminal, b"keep the result")
    os.close(terminal)

    assert process.wait(timeout=60) == 0
    assert "\\x1b[2Jtown9" in screen
    assert "town10" not in screen
    assert "_7" in screen


def test_a_closed_pipe_is_quiet_and_the_encodings_are_still_saved(shell):
    make_rows("big.parquet", 50_000)
    process = shell.start("fit-transform", "spec.yaml", "--source", "big.parquet", "--save-encodings", "e.json")

    assert process.stdout.readline().startswith(b"id,city")
    process.stdout.close()

    assert (process.stderr.read(), process.wait(timeout=60)) == (b"", 0)
    assert Path("e.json").exists()


@pytest.mark.parametrize(
    "arguments",
    [
        "fit-transform spec.yaml -o orders.csv",
        "fit-transform spec.yaml -o ./folder/../orders.csv",
        "fit-transform spec.yaml -o link.csv",
        "fit spec.yaml --source orders.parquet -o orders.parquet",
        "fit-transform spec.yaml -o same.json --save-encodings same.json",
        "transform spec.yaml --encodings e.json -o e.json",
        "fit spec.json -o spec.json",
        "fit-transform spec.yaml --db shop.duckdb --source orders -o orders",
        "fit-transform spec.yaml --db shop.duckdb --source orders -o main.ORDERS",
        "fit-transform spec.yaml --db shop.duckdb --source shop.orders -o main.orders",
        'fit spec.yaml --db shop.duckdb --source shop.main.orders -o "orders"',
    ],
)
def test_writing_over_an_input_is_refused(shell, arguments):
    Path("folder").mkdir()
    Path("link.csv").symlink_to("orders.csv")
    shell.write("spec.json", Path("spec.yaml").read_bytes())
    shell.ok("fit", "spec.yaml", "-o", "e.json")
    with duckdb.connect("shop.duckdb") as connection:
        connection.execute("CREATE TABLE orders AS FROM 'orders.csv'; COPY orders TO 'orders.parquet'")
    before = shell.files()

    assert "would be lost" in shell.refusal(2, *arguments.split())
    assert shell.files() == before


def test_a_replaced_file_keeps_its_permissions_and_its_link(shell):
    shell.write("private.csv", "earlier")
    Path("private.csv").chmod(0o600)
    Path("out.csv").symlink_to("private.csv")

    shell.ok("fit-transform", "spec.yaml", "-o", "out.csv")

    assert Path("private.csv").read_text().startswith("id,city")
    assert Path("private.csv").stat().st_mode & 0o777 == 0o600


def test_one_hot_on_200_000_levels_is_refused_under_a_cap_on_memory_and_time(shell):
    make_rows("big.parquet", 200_000, levels=200_000)
    shell.spec({"type": "one_hot", "columns": "city"})

    def capped():
        resource.setrlimit(resource.RLIMIT_CPU, (15, 15))
        resource.setrlimit(resource.RLIMIT_DATA, (2**30 + os.cpu_count() * 2**26,) * 2)

    process = shell.start("fit-transform", "spec.yaml", "--source", "big.parquet", preexec_fn=capped)
    message = process.communicate(timeout=120)[1].decode()

    assert process.returncode == 2
    for cure in ("max_categories", "hashing", "target"):
        assert cure in message


def test_an_engines_error_says_which_part_of_the_call_it_is_about(shell):
    with duckdb.connect("shop.duckdb") as connection:
        connection.execute("CREATE TABLE orders AS FROM 'orders.csv'")

    message = shell.refusal(1, "fit-transform", "spec.yaml", "--db", "shop.duckdb", "--source", "order")

    assert message.startswith("Error: source: cannot read the table `order`.")
    assert "orders" in message
    assert "SELECT" not in message


def test_an_unknown_level_under_the_error_policy_is_named_with_its_column(shell):
    shell.spec({"type": "count", "columns": "city", "handle_unknown": "error"})
    shell.ok("fit", "spec.yaml", "-o", "e.json")
    shell.write("new.csv", "city\nParis\n")

    message = shell.refusal(1, "transform", "spec.yaml", "--source", "new.csv", "--encodings", "e.json")

    assert "`city`" in message
    assert "Paris" in message
    assert "Invalid Input" not in message


def test_a_run_that_outgrows_the_default_memory_gets_more(shell, monkeypatch):
    make_rows("big.parquet", 300_000, levels=300_000)
    monkeypatch.setattr("sqlenc.runtime.engines.embedded.BYTES_FOR_FILES", 2_000_000)
    monkeypatch.setattr("sqlenc.runtime.engines.embedded.BYTES_FOR_A_COLUMN", 0)

    shell.ok("fit-transform", "spec.yaml", "--source", "big.parquet", "-o", "out.parquet")

    assert duckdb.sql("SELECT COUNT(*) FROM 'out.parquet'").fetchall() == [(300_000,)]


def test_a_run_that_outgrows_the_memory_it_was_given_says_what_to_do(shell, monkeypatch):
    make_rows("big.parquet", 300_000, levels=300_000)
    monkeypatch.setenv("SQLENC_MEMORY_LIMIT", "2MB")

    assert "out of memory" in shell.refusal(1, "fit-transform", "spec.yaml", "--source", "big.parquet")
