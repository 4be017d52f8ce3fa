"""Each construct of the planner's subset gives the same value in Python and in dbt's Jinja."""

import dataclasses
import importlib
import itertools
import sys
from textwrap import dedent, indent

import pytest
from dbt_common.exceptions import CompilationError

from sqlenc.dbt.translator import Untranslatable, translate
from sqlenc.errors import SpecError
from tests.dbt.jinja import load_macros

SIBLING = '''
from dataclasses import dataclass, field

LIMIT = 3
NOTE = f"at most {LIMIT}"
TABLE = {"a": [1, None], "b": {"c": True}}

@dataclass(frozen=True, kw_only=True)
class Box:
    name: str
    """An attribute's docstring."""
    items: list = field(default_factory=list)
    values: dict = field(default_factory=dict)
    size: int = LIMIT

def pad(text, width=LIMIT, *, fill, loop="!"):
    return text + fill * (width - len(text)) + loop

def note(log, value):
    log.append(value)
    return value

def over(size):
    return size - LIMIT

def twice(items):
    return items + items

def sign(size):
    return "some" * size if size else pad("", fill="-")

def noted_before(log, value):
    return [note(log, "first"), value, value and note(log, "last")]

def depth(items):
    return depth(items[1:]) + 1 if items else 0

def _own():
    return "the sibling's"

def theirs():
    return _own()
'''
HEADER = """
import json
from dataclasses import replace
from sqlenc.planner.host import byte_length, digest, fail, matches, substitute
from .sibling import LIMIT, NOTE, TABLE, Box, depth, note, noted_before, over, pad, sign, theirs, twice

def _own():
    return "mine"

def run(n, word, words, table):
"""
FAIL = "{% macro host__fail(message) %}{{ exceptions.raise_compiler_error(message) }}{% endmacro %}"
SERIAL = itertools.count()


def arguments():
    return 7, " O'Hare ", ["b", "A", "a", "B", ""], {"x": 1, "items": 2}


@pytest.fixture
def module_of(tmp_path, monkeypatch):
    """Import a module whose function `run` has this body."""
    monkeypatch.syspath_prepend(tmp_path)

    def make(body, after=""):
        package = tmp_path / f"sample{next(SERIAL)}"
        package.mkdir()
        (package / "sibling.py").write_text(SIBLING)
        (package / "main.py").write_text(HEADER + indent(dedent(body).strip(), "    ") + after, encoding="utf-8")
        importlib.invalidate_caches()
        return importlib.import_module(f"{package.name}.main")

    return make


def in_jinja(module, fixed=None):
    sibling = sys.modules[f"{module.__package__}.sibling"]
    macros = translate(module, fixed or {}) | translate(sibling, fixed or {})
    return load_macros(*macros.values(), FAIL)["main__run"](*arguments())


def assert_same(module):
    expected = module.run(*arguments())
    actual = in_jinja(module)
    if dataclasses.is_dataclass(expected):
        assert actual == dataclasses.asdict(expected)
    else:
        assert repr(actual) == repr(expected)


EXPRESSIONS = r"""
[None, True, False, 1.5, -2, 1e-07, "", (1,), (1, "a")]
['"', "'", "'\"", '\\"', "\\", "\n\r\t\0", "東京😀", "{{ x }} {% y %} {# z #}", "%} }}", "\u2028"]
[LIMIT, NOTE, TABLE, TABLE["b"]["c"]]
[n + 2 * 3, (n + 2) * 3, n - (2 - 1), n / 2, n // 2, -n // 2, n % 4, -n % 4, 2 * (n % 4), -(-n), -(n + 1)]
[2**n, -(2**n), (-2) ** n, 2**3**2, (2**3) ** 2, 2 * n**2, n**-1, abs(-n), -abs(n)]
[f"{n}", f"{n + 1}{n * 2}", f"a{None}b{True}", f"", f"{n}" + "x", f"{n}x" * 2, f"{'a' if n else 'b'}!", f"{{{n}}}"]
[n and word, 0 and n, n or 0, "" or word, not n, not n == 7, (not n) == 7, not (n and 0), (n or 0) and 0]
[1 < n < 9, 1 < n < 3, 9 > n >= 7 != 8, (1 < n) == True, 1 < len(words) <= 5]
[n is None, n is not None, n is True, (n > 1) is True, n is None if n else 1, 0 or n is None if n else 1]
["a" in words, "c" not in words, "x" in table, "keys" in table, "Ha" in word, n in (6, 7), (n is None) in [False]]
[1 if n else 2, (1 if n else 2) + 1, 1 if 0 else 2 if n else 3, (1 if 0 else 2) if n else 3]
1 if (0 if n else 1) else 2
[words[0], words[-1], words[1:], words[:2], words[1:-1], words[:], word[n - 5 :], table["items"], (words + ["z"])[5]]
[words[::-1], word[::-1]]
[[*words, "z", "y", *table, *range(2)], [*words], []]
[{**table, "x": 3, n: 4}, {"x": 0, **table, **{"y": 1}}, {**table}, table, {}, {"a": {"b": 1}}]
[len(words), str(n), str(1.5), int("12"), int(2.9), int(-2.9), float("1e3"), float(n)]
[bool(words), bool(""), dict(table)]
[min(words[:4]), max(words), min(n, 3), max(n, 3, 9), max([], default=n), min([0], default=n), sum([n, 1]), sum([])]
[sorted(words), sorted([10, 9]), sorted(table), sorted(words, reverse=True), list(reversed(words)), list("ab")]
[round(2.5), round(3.5), round(n / 3), round(n / 3, 2), list(range(1, n, 2)), list(zip(words, range(2)))]
[any(words), all(words), any([]), all([]), any([0]), all([1]), any(w == "a" for w in words), all(w for w in words)]
[[isinstance(v, str), isinstance(v, bool), isinstance(v, int), isinstance(v, float)] for v in ["", True, 1, 1.0, None]]
[[isinstance(v, list), isinstance(v, dict), not isinstance(v, int | float | str)] for v in ["", True, 1.0, [], {}]]
["-".join(words), "".join(w for w in words), word.split("'"), word.split(), word.split("a", 1), word.replace("a", "")]
[word.strip(), word.lstrip(), word.rstrip(" e"), word.lower(), word.upper(), "ß".upper(), word.count("a")]
[word.startswith(" O"), word.endswith(("x", " ")), words.index("a"), table.get("y"), table.get("y", n)]
[list(table.items()), list(table.values()), list(table.keys())]
[a + b for a in words if a for b in words if b != a if b]
[[w * i for i in range(2)] for w in words]
{key: [value for _ in range(value)] for key, value in table.items()}
[[n for n in range(n)], n]
[f"{i}{w}{j}" for i, w in enumerate(words, 1) for j, _ in enumerate(w)]
[i + v for i, (k, v) in enumerate(table.items(), start=2)]
[[w[0] for w in words] if not n else 0, 0 if n else [w[0] for w in words], [w for w in words] if n else [1]]
[not n and [w[9] + "" for w in words], n or [w[9] + "" for w in words], n and [w for w in words] and 3]
[b.items for b in [Box(name="a", items=[1]), Box(name="b")]]
Box(name=word)
replace(Box(name=word, values=table), name="z", size=n)
[Box(name=word).name, Box(name="", items=words).items, Box(name="").values, Box(name="").size]
[pad("a", fill="."), pad("a", 5, fill="-", loop="?"), pad(fill="_", text="b"), _own(), theirs()]
[digest("東京"), byte_length("aé東😀\n"), substitute("(a)|e", r"\1\1", word)]
[matches("a|ab", "ab"), matches("a", "ab"), matches("a", "a\n"), not matches("[0-9]+", str(n))]
""".strip().splitlines()


@pytest.mark.parametrize("expression", EXPRESSIONS)
def test_an_expression_has_the_same_value(module_of, expression):
    assert_same(module_of(f"return {expression}"))


BODIES = {
    "branches": """
        if n < 0:
            size = "negative"
        elif n < 5:
            return None
        elif any(w == "z" for w in words):
            size = "odd"
        elif n == 7:
            size: str = "seven"
        else:
            fail("never")
        return size
    """,
    "continue and early return": """
        seen = []
        for i, w in enumerate(words):
            if w == "A":
                continue
            double = w + w
            for letter in double:
                seen.append(f"{i}{letter}")
            if w == "B":
                return seen
        return []
    """,
    "mutation": """
        copy = {**table}
        copy["y"] = n
        copy.update({"x": 0})
        words.extend(copy)
        return [copy, table, words]
    """,
    "defaults are not shared": """
        first = Box(name="a")
        first.items.append(1)
        return Box(name="b").items
    """,
    "unpacking": """
        a, b = words[:2]
        pairs = []
        for left, right in zip(words, table):
            pairs.append([a, b, left, right])
        return pairs
    """,
    "a name used afresh in a loop": """
        out = [word]
        for w in words:
            word = w + "!"
            out.append(word)
        word = "again"
        return [out, word]
    """,
    "names that Jinja reserves": """
        loop, self, kwargs, sqlenc, true = 1, 2, 3, 4, 5
        return [[loop, self, kwargs, sqlenc, true, True, _own(), i] for i, _ in enumerate(words)]
    """,
    "order of evaluation": """
        log = []
        result = [note(log, 1), [note(log, 2) for _ in range(2)], note(log, 3), 0 and [note(log, 4) for _ in words]]
        found = any(note(log, w) == "A" for w in words)
        return [result, found, log]
    """,
    "small functions that are written out at the call": """
        log, size = [], 1
        return [2 * over(n or size), -over(size), twice(words), twice([note(log, 1)]), over(note(log, 2)), log]
    """,
    "small functions that branch, have effects or recur": """
        log = []
        early = [noted_before(log, n), noted_before(log, len(log)), noted_before(log, note(log, 0))]
        return [early, log, sign(len(words)), sign(len(log[:0])), depth(words)]
    """,
    "mappings and lists made from others": """
        more: dict = {**table, "x": 2, "self": 3}
        more.update({w: len(more) for w in words})
        more.update({w + "!": n for w in words})
        mixed = {**{w: 1 for w in words}, **table}
        flat = [c for w in [words, [n], table] if w for c in w]
        return [more, mixed, {**table, "x y": 1}, table, flat, len([w for w in words] if n else [])]
    """,
    "values built up in the variable that takes them": """
        kept = [w for w in [word, "", *words] if w]
        alias = kept
        kept = [w + "!" for w in words] if n > 0 else [*[w for w in words], *([word] if n else [])]
        kept.extend([w for w in alias if w != "A"])
        kept.extend([w for w in kept])
        copy = {**table, "z": kept}
        alias = [w * 2 for w in alias]
        return [kept, alias, copy, table]
    """,
    "no return": """
        if n < 0:
            return 1
    """,
}


@pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)
def test_statements_have_the_same_effect(module_of, body):
    assert_same(module_of(body))


def test_a_function_that_gives_text_gives_exactly_that_text(module_of):
    describe = """
        def describe(n, words) -> str:
            if n == 0:
                return ""
            for word in words:
                if len(word) == n:
                    return f" {word}\\n"
            if n < 5:
                if n == 2:
                    return "two"
                words.append("seen")
            elif n == 5:
                return {"a": {"b": "{% five"}}["a"]["b"]
            if n == 3:
                return "\\n three }} "
            else:
                size = "big" if n > 5 else "small"
            return size
    """
    assert_same(module_of("return [[describe(i, words) for i in range(7)], words]", after=dedent(describe)))


def test_a_failure_has_the_same_message(module_of):
    module = module_of('return [fail(f"no {w}") for w in words]')

    with pytest.raises(SpecError, match="no b"):
        module.run(*arguments())
    with pytest.raises(CompilationError, match="no b"):
        in_jinja(module)


@pytest.mark.parametrize(
    ("body", "line", "culprit"),
    [
        ("for w in words:\n    n = n + 1", 2, "n"),
        ("for w in words:\n    n = 1\nreturn n", 3, "n"),
        ("for w in words:\n    pass\nreturn w", 3, "w"),
        ("for w in words:\n    if w:\n        last = w\n    words.append(last)", 4, "last"),
        ("if n:\n    x = 1\nreturn x", 3, "x"),
        ("n += 1", 1, "n += 1"),
        ("while n:\n    pass", 1, "while n:"),
        ("for w in words:\n    break", 2, "break"),
        ("try:\n    pass\nfinally:\n    pass", 1, "try:"),
        ("return lambda: 1", 1, "lambda: 1"),
        ("return {1, 2}", 1, "{1, 2}"),
        ("return f'{n:03}'", 1, "{n:03}"),
        ("return f'{word!r}'", 1, "{word!r}"),
        ("return word.format(n)", 1, "word.format(n)"),
        ("return sorted(words, key=word)", 1, "sorted(words, key=word)"),
        ("return json.dumps(n)", 1, "json.dumps(n)"),
        ("return note", 1, "note"),
        ("return note(*words)", 1, "*words"),
        ("return pad(**table)", 1, "pad(**table)"),
        ("return Box()", 1, "Box()"),
        ("return n is word", 1, "n is word"),
        ("return 0 < note(words, 1) < 2", 1, "note(words, 1)"),
        ("return words[::2]", 1, "::2"),
        ("return isinstance(n, Box)", 1, "Box"),
        ("n.size = 1", 1, "n.size"),
    ],
)
def test_anything_else_is_refused_with_its_file_and_line(module_of, body, line, culprit):
    module = module_of(body)

    with pytest.raises(Untranslatable) as refusal:
        translate(module, {})

    assert str(refusal.value).startswith(f"{module.__file__}:{len(HEADER.splitlines()) + line}: `{culprit}`")


@pytest.mark.parametrize("size", [0, 2, "", "a", [], False])
@pytest.mark.parametrize(
    "body",
    [
        "return box.size",
        "return not box.size",
        "return [box.size or n, box.size and n, n and box.size, box.size or box.size or word, box.size and 0 or n]",
        "return note(words, 1) if box.size else words",
        "if box.size and n > 1:\n    return 1\nelif not box.size:\n    n = 2\nreturn n",
        "for each in words:\n    if box.size:\n        table[each] = 1\nreturn table",
        "if n:\n    if box.size:\n        return 1\nelse:\n    return 2\nreturn 3",
        "return size_of(box)",
    ],
)
def test_a_fixed_field_gives_pythons_value_without_being_read(module_of, body, size):
    leaf = "\ndef size_of(box):\n    return box.size or 'none'\n"
    with_field = module_of(f"box = Box(name='', size={size!r})\n{body}", after=leaf)
    without = module_of(f"box = {{}}\n{body}", after=leaf)

    assert repr(in_jinja(without, {"box.size": size})) == repr(with_field.run(*arguments()))


def test_a_branch_that_a_fixed_field_rules_out_is_not_translated(module_of):
    module = module_of("box = {}\nif box.size and n:\n    return json.dumps(n)\nreturn n")

    assert in_jinja(module, {"box.size": 0}) == 7
    with pytest.raises(Untranslatable):
        translate(module, {"box.size": 1})


def test_a_record_may_have_no_methods(module_of):
    with pytest.raises(Untranslatable, match="is not a field"):
        translate(module_of("pass", after="\nclass Thing:\n    def size(self): return 1\n"), {})
