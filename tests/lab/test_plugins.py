import functools
import gc
import json
import re
import shlex
import sys
import textwrap
import threading
from collections import OrderedDict, defaultdict, deque, namedtuple
from pathlib import Path
from types import MappingProxyType, SimpleNamespace

import numpy as np
import pytest
from policies.plugins.fingerprint import fingerprint

import experiments
from policies import below, continue_trial, plugin, try_move
from policies.loading import load_policy
from policies.plugins import source
from sim.catalog import find_game

pytestmark = pytest.mark.compiled
OTHERS = ["random"] * 3
EXAMPLES = Path(__file__).parents[2] / "examples"


def write(name, source):
    Path(name).write_text(textwrap.dedent(source))
    return name


def at_random(view, moves, context):
    return below(context.stream, len(moves))


def digest(game, policy, games=200, **options):
    return experiments.run(game, policy, *OTHERS, games=games, **options).digest


@pytest.mark.parametrize("game", ["evolution", "megafauna"])
def test_a_compiled_plug_in_that_plays_at_random_plays_the_same_games_as_random(game):
    assert not load_policy(find_game(game), at_random).holds_the_gil
    assert digest(game, at_random) == digest(game, "random:gift=none")


def test_one_that_numba_cannot_compile_runs_in_processes_with_a_warning(caplog):
    def uncompilable(view, moves, context):
        return int(re.sub(r"\D", "", f"#{below(context.stream, len(moves))}"))

    assert digest("evolution", uncompilable, 40, jobs=2) == digest("evolution", at_random, 40)
    assert "uncompilable runs interpreted" in caplog.text
    assert "sub" in caplog.text


def test_helpers_parameters_and_memory_work_without_decorators(dinolab):
    write("helper.py", "def last(moves):\n    return len(moves) - 1\n")
    write(
        "bot.py",
        """
        import helper
        PARAMETERS = {"patience": 3}

        def is_tired(context):
            context.memory[0] += 1
            return context.memory[0] > context.params.patience

        def choose(view, moves, context):
            return helper.last(moves) if is_tired(context) else 0

        def first(view, moves, context):
            return 0
        """,
    )

    def played(policy):
        outcome = dinolab(f"run evolution {policy} random --games 20 --json")
        assert "interpreted" not in outcome.err
        return outcome.json["digest"]

    assert played("bot.py:patience=999") == played("bot.py:first") != played("bot.py")
    assert played("bot.py --jobs 2 --backend processes") == played("bot.py:choose:patience=3")
    assert "nearest is 'patience'" in dinolab("run evolution bot.py:patiense=1 random").err
    assert "a whole number" in dinolab("run evolution bot.py:patience=0.5 random").err


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("return len(moves)", "not an index"),
        ("return -1", "answered -1"),
        ("return 0.5", "answered 0.5"),
        ("return 1 // (view.round - 2)", "ZeroDivisionError"),
        ("return view.rows[99].count", "IndexError"),
        ("raise ValueError('no idea')", "ValueError: no idea"),
        ("return view.deck.count", "no attribute 'deck'"),
    ],
)
def test_a_failure_names_the_policy_its_line_and_the_command_that_repeats_it(dinolab, line, told):
    write(
        "bad.py",
        f"def choose(view, moves, _):\n    if view.round == 2:\n        {line}\n    return 0\n",
    )
    failed = dinolab("run evolution bad.py random random --games 30 --set lake.start=4")
    again = dinolab("", *shlex.split(failed.err.splitlines()[-1])[1:])
    for outcome in (failed, again):
        assert outcome.status == 2
        assert "Traceback" not in outcome.err
        assert all(words in outcome.err for words in ("policy bad.py", told, f"line 3: {line}"))


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("def choose(view, moves, context:\n", "line 1"),
        ("import no_such_module\n", "line 1: import no_such_module"),
        ("def chose(view, moves, context):\n    return 0\n", "nearest is 'chose'"),
        ("def choose(view):\n    return 0\n", "(view, moves, context)"),
        ("PARAMETERS = {'a': 'b'}\ndef choose(v, m, c):\n    return 0\n", "must be a number"),
    ],
)
def test_a_file_that_cannot_be_a_policy_is_refused(dinolab, source, told):
    outcome = dinolab(f"run evolution {write('bad.py', source)} random")
    assert (outcome.status, told in outcome.err) == (2, True)


def test_changed_code_is_never_mistaken_for_the_old(dinolab):
    write("weights.py", "CHOICE = 0\n")
    write(
        "bot.py",
        "from weights import CHOICE\ndef choose(view, moves, context):\n    return CHOICE\n",
    )
    command = "run evolution bot.py random --games 20 --out mine"
    assert (
        dinolab(command).status == dinolab(command).status == dinolab("replay mine 3").status == 0
    )
    write("weights.py", "CHOICE = 1\n")
    assert "has changed" in dinolab(command).err
    assert "moved or changed" in dinolab("replay mine 3").err


def test_a_changed_method_of_an_imported_class_is_noticed(dinolab):
    write("bot.py", "from brain import Brain\nchoose = Brain().pick\n")
    for answer, status in (("0", 0), ("0", 0), ("len(moves) - 1", 2)):
        write(
            "brain.py",
            f"class Brain:\n    def pick(self, view, moves, _):\n        return {answer}\n",
        )
        assert dinolab("run evolution bot.py random --games 2 --jobs 1 --out mine").status == status


def test_closures_that_differ_only_in_which_value_is_where_are_told_apart():
    def make(first, second, third):
        return lambda view, moves, context: (len(moves) - 1) * second + 0 * (first + third)

    assert digest("evolution", make(0, 0, 1), 8) != digest("evolution", make(0, 1, 1), 8)


def test_a_compiled_plug_in_keeps_the_arrays_that_it_was_compiled_with():
    def make():
        large, strided = np.zeros(200_000), np.zeros(8)[::2]
        held = (namedtuple("Weights", "strided")(strided), 0)

        def choose(view, moves, context):
            return int(large[len(moves)] + held[0].strided[view.seat] > 0) * (len(moves) - 1)

        return choose, large, strided

    choose, large, strided = make()
    untrained = digest("evolution", choose, 8)
    assert not load_policy(find_game("evolution"), choose).holds_the_gil
    large[:], strided[:] = 1, 1
    gc.collect()
    assert digest("evolution", make()[0], 8) == untrained


def test_numbas_own_decorators_and_types_may_be_used(dinolab):
    write(
        "bot.py",
        """
        from numba import int64, njit, vectorize

        @vectorize
        def less(number):
            return number - 1

        @njit(int64(int64))
        def last(count):
            return less(count)

        def choose(view, moves, context):
            return int64(last(len(moves)))
        """,
    )
    outcome = dinolab("run evolution bot.py random --games 2")
    assert (outcome.status, "bot.py" in outcome.err, "cannot be read" in outcome.err) == (
        0,
        False,
        False,
    )


def mark_of(data):
    return fingerprint(lambda view, moves, context: data, "")


class Table(dict):
    def best(self):
        return max(self)


def named(number):
    """A function that pickle finds by its name, as it does a notebook's."""
    exec(f"def helper(): return {number}", globals())
    return globals()["helper"]


@pytest.mark.parametrize(
    "holding",
    [
        lambda number: defaultdict(lambda: 0, {("a", 1): np.full(2, number)}),
        lambda number: defaultdict(lambda: number),
        lambda number: deque([lambda: number]),
        lambda number: [*range(2000), lambda: number],
        lambda number: SimpleNamespace(lock=threading.Lock(), weight=number),
        lambda number: MappingProxyType({"weight": number}),
        lambda number: namedtuple("Local", "weight")(number),
        lambda number: type("Constants", (), {"weight": number}),
        lambda number: functools.cache(lambda: number),
        lambda number: Table(weight=number),
        lambda number: OrderedDict(rule=named(number)),
    ],
)
def test_the_fingerprint_sees_into_what_cannot_be_hashed_whole(holding, caplog):
    assert mark_of(holding(1)) == mark_of(holding(1)) != mark_of(holding(2))
    assert not caplog.text


def test_data_that_the_fingerprint_cannot_read_is_warned_of(caplog):
    mark_of(defaultdict(int, numbers=(number for number in range(3))))
    assert "uses a generator, whose content cannot be read" in caplog.text


def test_plain_data_adds_no_digits_to_a_fingerprint():
    assert len(mark_of([np.ones(3), defaultdict(float, a=1), {"b"}, np.add])) == 20


def test_a_folder_with_only_the_outer_fingerprint_resumes_if_its_games_match(dinolab):
    write(
        "bot.py",
        """
        import collections, json, pathlib
        Q = collections.defaultdict(lambda: 0, json.loads(pathlib.Path("q.json").read_text()))
        def choose(view, moves, context):
            return Q["last"] * (len(moves) - 1)
        """,
    )

    def run(last, games):
        write("q.json", json.dumps({"last": last}))
        return dinolab(f"run evolution bot.py random --games {games} --jobs 1 --out mine")

    run(0, 2)
    assert "has changed" in run(1, 4).err
    manifest = json.loads(Path("mine/manifest.json").read_text())
    manifest["policies"][0]["fingerprint"] = manifest["policies"][0]["fingerprint"][:20]
    write("mine/manifest.json", json.dumps(manifest))
    assert "plays them differently" in run(1, 4).err
    assert "came out the same" in run(0, 2).err
    assert dinolab("replay mine 1").status == run(0, 4).status == 0


@pytest.mark.skipif(sys.platform == "win32", reason="making a link takes a privilege")
def test_a_library_is_known_through_a_link(tmp_path, monkeypatch):
    for name in ("cellar", "mine"):
        (tmp_path / name).mkdir()
    (tmp_path / "opt").symlink_to(tmp_path / "cellar")
    monkeypatch.setattr(source, "LIBRARY_FOLDERS", [tmp_path / "opt"])
    assert source._is_library(str(tmp_path / "cellar" / "heapq.py"))
    assert not source._is_library(str(tmp_path / "mine" / "heapq.py"))


def test_the_compiled_modules_of_windows_are_a_library():
    assert source._is_library(str(Path(sys.base_exec_prefix, "DLLs", "_ctypes.pyd")))


def test_what_a_plug_in_prints_stays_out_of_the_json(dinolab):
    write("bot.py", "def choose(view, moves, context):\n    print('thinking')\n    return 0\n")
    outcome = dinolab("run evolution bot.py random --games 2 --json")
    assert (outcome.json["games"], "thinking" in outcome.err) == (2, True)


def test_one_that_cannot_be_sent_to_a_process_says_so(dinolab):
    write(
        "bot.py", "import threading\nL = threading.Lock()\nchoose = lambda v, m, c: 0 * L.locked()"
    )
    assert "use --jobs 1" in dinolab("run evolution bot.py random --games 2 --jobs 2").err
    assert dinolab("run evolution bot.py random --games 2 --jobs 1").status == 0


def test_a_sweep_of_one_seats_parameter_and_the_command_for_its_failure(dinolab):
    source = "PARAMETERS = {'low': 0}\ndef choose(v, m, context):\n    return context.params.low\n"
    write("bot.py", source)
    rows = dinolab("sweep evolution bot.py bot.py --vary policy2.low=0,1 --games 2 --json").json
    assert [row["policy"] for row in rows["policies"]] == ["bot.py", "bot.py (2)"] * 2
    tiny = "sweep evolution bot.py --vary players=2,3 --vary low=0,1 --games 1 --out mine --json"
    assert [row["policy.low"] for row in dinolab(tiny).json["lengths"]] == [0, 1, 0, 1]
    assert dinolab("report mine").status == 0
    failed = dinolab("sweep evolution bot.py:low=0 random --vary low=0,999 --games 2")
    assert "answered 999" in dinolab("", *shlex.split(failed.err.splitlines()[-1])[1:]).err


def test_a_run_of_a_function_replays_when_it_is_given_again(tmp_path):
    run = experiments.run("evolution", plugin(at_random, "mine"), "random", games=4, out=tmp_path)
    with pytest.raises(experiments.InputError, match="policy="):
        experiments.replay(tmp_path, 1)
    assert experiments.replay(tmp_path, 1, policy=at_random).scores == list(run.rows().score[2:4])


@pytest.mark.parametrize("game", ["evolution", "megafauna"])
def test_nothing_hidden_is_in_the_view_or_the_context(game):
    def names(cls, prefix=""):
        cls = getattr(cls, "_type_", cls) if hasattr(cls, "_length_") else cls
        for name, inner in getattr(cls, "_fields_", []):
            yield prefix + name
            yield from names(inner, f"{prefix}{name}.")

    policy = load_policy(find_game(game), at_random)
    context = dict(policy._shell_class()._fields_)["context"]
    reachable = [*names(policy.game.view), *names(context)]
    assert [name for name in reachable if name.endswith("position")] == ["stream.position"]
    secrets = [
        name for name in reachable if name.split(".")[-1] in ("deck", "hand", "state", "set_aside")
    ]
    assert set(secrets) <= {"hand", "trial.seen.hand", "rules.deck"}


def test_writing_to_the_view_the_moves_or_the_rules_changes_no_game():
    def vandal(view, moves, context):
        choice = below(context.stream, len(moves))
        view.lake, view.bag, view.hand.count, context.rules.max_size = 99, 99, 0, 1
        for seat in range(view.seats):
            view.rows[seat].count = 0
        for index in range(len(moves)):
            moves[index] = 0
        return choice

    assert digest("evolution", vandal) == digest("evolution", at_random)


def test_a_plug_in_can_try_moves_and_play_on_in_an_imagined_game():
    def checker(view, moves, context):
        seat = view.seat
        view.seats = 100  # the trial starts from the true view all the same
        assert not try_move(-1, context).is_legal
        trial = try_move(moves[0], context)
        assert trial.is_legal
        while not trial.is_over:
            trial = continue_trial(trial.moves.items[0], context)
        assert trial.seen.seat == seat
        return 0

    assert experiments.run("evolution", checker, "random", games=2).games == 2


def test_a_global_random_generator_is_warned_of(dinolab):
    write(
        "bot.py",
        "import random\ndef choose(view, moves, _):\n    return random.randrange(len(moves))\n",
    )
    assert "context.stream" in dinolab("run evolution bot.py random --games 2").err


@pytest.mark.parametrize("game", ["evolution", "megafauna"])
def test_the_worked_examples_compile_and_beat_random(game):
    bot = EXAMPLES / f"{game}_bot.py"
    assert not load_policy(find_game(game), bot).holds_the_gil
    assert experiments.run(game, bot, *OTHERS, games=400).policies.low[0] > 0.5
