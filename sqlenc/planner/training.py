"""The training rows, parsed and checked once for all supervised features."""

from sqlenc.planner.chance import hashed_columns, hashed_turns, id_number_sql
from sqlenc.planner.checks import row_refusals, table_refusals
from sqlenc.planner.draft import Draft, add_cte, add_guard, column_sql, free_name, passes
from sqlenc.planner.host import matches
from sqlenc.planner.layout import aliased, case, select, when
from sqlenc.planner.records import Holdout, Training
from sqlenc.planner.reserved import RESERVED
from sqlenc.planner.roles import lacks_target, outcome_sql, stated_ids, weight_sql
from sqlenc.planner.turns import holdouts_in_use, orders_each_row, supervised_features, turn_sql, uses_id

OWN_WORDS = (
    "(y|n|weight|id_number|given|fold|turn|moment|level|level_number|total|spread|position|pooled|pool_n|latest|column"
    "|row_id|code|prior_mean|table_n|table_total)(_[0-9]+|_parent|_key)*"
)
MOST_INLINED = 12
"""With more columns, reading the source for each would make a large plan."""
TURN_WORDS = {"kfold": "fold", "time": "moment"}
HASH_NOTE = "-- The hash is plain arithmetic, so that it is the same on every engine and as the table grows.\n"


def aliases_for(columns: list[str]) -> dict[str, str]:
    """A column keeps its name, unless that needs quotes or could be taken for one of the query's own."""
    aliases = {}
    for index, column in enumerate(list({column: True for column in columns})):
        is_taken = matches(OWN_WORDS, column) or f" {column} " in RESERVED
        aliases[column] = column if matches("[a-z][a-z0-9_]*", column) and not is_taken else f"column_{index + 1}"
    return aliases


def named(columns: dict[str, str], word: str, sql: str) -> str:
    """The name of the column that holds this SQL, added if it is new."""
    twins = [name for name in columns if name.startswith(word)]
    same = [name for name in twins if columns[name] == sql]
    name = same[0] if same else f"{word}_{len(twins) + 1}" if twins else word
    columns[name] = sql
    return name


def is_worth_storing(draft: Draft, holdout: Holdout, columns: int) -> bool:
    """Whether storing the training rows costs less than working out their turns at each reading."""
    if holdout.own_folds:
        return columns > 2
    # Rows that wait for their levels' numbers would be held in memory. All others stream.
    return holdout.type == "kfold" or (orders_each_row(draft, holdout) and not draft.dialect.prefers_joins)


def add_training(draft: Draft) -> Training:
    target, holdouts = draft.target, holdouts_in_use(draft)
    keys = [column for feature in supervised_features(draft) for column in feature.columns + feature.parents]
    keys.extend([column for each in holdouts if each.type == "kfold" and not each.own_folds for column in each.columns])
    keys.extend(draft.job.id if any(orders_each_row(draft, holdout) for holdout in holdouts) else [])
    ids = stated_ids(draft) if uses_id(draft) else []
    aliases = aliases_for([*keys, target.column, *ids, *[column for each in holdouts for column in each.columns]])

    outcomes = [f"y_{index}" for index in range(len(target.labels))] if target.has_classes else ["y"]
    read = {name: outcome_sql(draft, index) for index, name in enumerate(outcomes)}
    if draft.job.spec.weight is not None:
        read["weight"] = case([when(lacks_target(draft), "0")], weight_sql(draft))
    passed = [*list({aliases[column]: True for column in keys}), *list(read)]
    turns, turn_names, row_turns = {}, {}, {}
    columns: dict[str, str] = {}
    for holdout in holdouts:
        row_turns[holdout.key] = turn_sql(draft, holdout)
        hashed = hashed_columns(draft, holdout)
        if hashed:
            number = named(read, "id_number", id_number_sql(draft, hashed))
            sqls = hashed_turns(draft, holdout, number, f"{outcomes[0]} IS NULL")
        else:
            sqls = [named(read, "given", sql) for sql in row_turns[holdout.key]]
        turns[holdout.key] = sqls
        turn_names[holdout.key] = [named(columns, TURN_WORDS.get(holdout.type, "turn"), sql) for sql in sqls]

    items = [column_sql(draft, name) + ("" if alias == name else f" AS {alias}") for name, alias in aliases.items()]
    is_stored = len(keys) > MOST_INLINED or any(is_worth_storing(draft, each, len(keys)) for each in holdouts)
    sql = select(items + aliased(read), f"FROM {draft.source}")
    parsed = add_cte(draft, "parsed", sql, "" if is_stored else draft.dialect.inlined)
    refusals = row_refusals(draft, aliases, outcomes[0], turns)
    where = f"\nWHERE {passes(refusals)}" if refusals else ""
    sql = select(passed + aliased(columns), f"FROM {parsed}{where}")
    note = HASH_NOTE if "id_number" in read else ""
    table = add_cte(draft, "training", note + sql, draft.dialect.shared if is_stored else draft.dialect.inlined)
    training = Training(
        table=table,
        aliases=aliases,
        outcomes=outcomes,
        weight="weight" if "weight" in read else "",
        turns=turn_names,
        row_turns=row_turns,
        is_stored=is_stored,
    )
    add_guard(draft, free_name(draft.taken, "checks"), table_refusals(draft, training), [], table)
    return training
