import gc
import re
import shlex
import subprocess
import sys
import textwrap
import threading
from collections import namedtuple
from pathlib import Path
from types import ModuleType

import numpy as np
import pytest

import dinolab as lab
from dinolab import below, continue_trial, plugin, try_move
from policies.loading import load_policy
from sim import user_code
from sim.catalog import find_game
from tests.lab import PIG

OTHERS = ["random"] * 3


def write(name, source):
    Path(name).write_text(textwrap.dedent(source))
    return name


def at_random(view, moves, context):
    return below(context.stream, len(moves))


def digest(game, policy, games=200, **options):
    return lab.run(game, policy, *OTHERS, games=games, **options).digest


def test_one_that_numba_cannot_compile_runs_in_processes_with_a_warning(caplog):
    def uncompilable(view, moves, context):
        return int(re.sub(r"\D", "", f"#{below(context.stream, len(moves))}"))

    assert digest(PIG, uncompilable, 40, jobs=2) == digest(PIG, at_random, 40)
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
        outcome = dinolab(f"run pig {policy} random --games 20 --json")
        assert "interpreted" not in outcome.err
        return outcome.json["digest"]

    assert played("bot.py:patience=999") == played("bot.py:first") != played("bot.py")
    assert played("bot.py --jobs 2 --backend processes") == played("bot.py:choose:patience=3")
    assert "nearest is 'patience'" in dinolab("run pig bot.py:patiense=1 random").err
    assert "a whole number" in dinolab("run pig bot.py:patience=0.5 random").err


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("return len(moves)", "not an index"),
        ("return -1", "answered -1"),
        ("return 0.5", "answered 0.5"),
        ("return 1 // (view.turns - view.turns)", "ZeroDivisionError"),
        ("return view.banked[99]", "IndexError"),
        ("raise ValueError('no idea')", "ValueError: no idea"),
        ("return view.deck.count", "no attribute 'deck'"),
    ],
)
def test_a_failure_names_the_policy_its_line_and_the_command_that_repeats_it(dinolab, line, told):
    write(
        "bad.py",
        f"def choose(view, moves, _):\n    if view.turns > 2:\n        {line}\n    return 0\n",
    )
    failed = dinolab("run pig bad.py random random --games 30 --set faces=4")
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
    outcome = dinolab(f"run pig {write('bad.py', source)} random")
    assert (outcome.status, told in outcome.err) == (2, True)


def test_a_changed_method_of_an_imported_class_is_noticed(dinolab):
    write("bot.py", "from brain import Brain\nchoose = Brain().pick\n")
    for answer, status in (
        ("min(view.rolls, 1)", 0),
        ("min(view.rolls, 1)  # a note", 0),
        ("1", 2),
    ):
        write(
            "brain.py",
            f"class Brain:\n    def pick(self, view, moves, _):\n        return {answer}\n",
        )
        assert dinolab("run pig bot.py random --games 8 --jobs 1 --out mine").status == status


def test_closures_that_differ_only_in_which_value_is_where_are_told_apart():
    def make(first, second, third):
        return lambda view, moves, context: (len(moves) - 1) * second + 0 * (first + third)

    assert digest(PIG, make(0, 0, 1), 8) != digest(PIG, make(0, 1, 1), 8)


def test_a_compiled_plug_in_keeps_the_arrays_that_it_was_compiled_with():
    def make():
        large, strided = np.zeros(200_000), np.zeros(8)[::2]
        held = (namedtuple("Weights", "strided")(strided), 0)

        def choose(view, moves, context):
            return int(large[len(moves)] + held[0].strided[view.seat] > 0) * (len(moves) - 1)

        return choose, large, strided

    choose, large, strided = make()
    untrained = digest(PIG, choose, 8)
    assert not load_policy(find_game(PIG), choose).holds_the_gil
    large[:], strided[:] = 1, 1
    gc.collect()
    assert digest(PIG, make()[0], 8) == untrained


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
    outcome = dinolab("run pig bot.py random --games 2")
    assert (outcome.status, "bot.py" in outcome.err, "cannot be read" in outcome.err) == (
        0,
        False,
        False,
    )


def is_users_module(file):
    module = ModuleType(file.stem)
    module.__file__ = str(file)
    return user_code.is_users(module)


@pytest.mark.skipif(sys.platform == "win32", reason="making a link takes a privilege")
def test_a_library_is_known_through_a_link(tmp_path, monkeypatch):
    for name in ("cellar", "mine"):
        (tmp_path / name).mkdir()
    (tmp_path / "opt").symlink_to(tmp_path / "cellar")
    monkeypatch.setattr(user_code, "LIBRARY_FOLDERS", [tmp_path / "opt"])
    assert not is_users_module(tmp_path / "cellar" / "heapq.py")
    assert is_users_module(tmp_path / "mine" / "heapq.py")


def test_the_compiled_modules_of_windows_are_a_library():
    assert not is_users_module(Path(sys.base_exec_prefix, "DLLs", "_ctypes.pyd"))


def test_what_a_plug_in_prints_stays_out_of_the_json(dinolab):
    write("bot.py", "def choose(view, moves, context):\n    print('thinking')\n    return 0\n")
    outcome = dinolab("run pig bot.py random --games 2 --json")
    assert (outcome.json["games"], "thinking" in outcome.err) == (2, True)


def test_one_that_cannot_be_sent_to_a_process_says_so(dinolab):
    write(
        "bot.py", "import threading\nL = threading.Lock()\nchoose = lambda v, m, c: 0 * L.locked()"
    )
    assert "use --jobs 1" in dinolab("run pig bot.py random --games 2 --jobs 2").err
    assert dinolab("run pig bot.py random --games 2 --jobs 1").status == 0


def test_a_sweep_of_one_seats_parameter_and_the_command_for_its_failure(dinolab):
    source = "PARAMETERS = {'low': 0}\ndef choose(v, m, context):\n    return context.params.low\n"
    write("bot.py", source)
    rows = dinolab("sweep pig bot.py bot.py --vary policy2.low=0,1 --games 2 --json").json
    assert [row["policy"] for row in rows["policies"]] == ["bot.py", "bot.py (2)"] * 2
    tiny = "sweep pig bot.py --vary players=2,3 --vary low=0,1 --games 1 --out mine --json"
    assert [row["policy.low"] for row in dinolab(tiny).json["lengths"]] == [0, 1, 0, 1]
    assert dinolab("report mine").status == 0
    failed = dinolab("sweep pig bot.py:low=0 random --vary low=0,999 --games 2")
    assert "answered 999" in dinolab("", *shlex.split(failed.err.splitlines()[-1])[1:]).err


def test_a_run_of_a_function_replays_when_it_is_given_again(tmp_path):
    run = lab.run(PIG, plugin(at_random, "mine"), "random", games=4, out=tmp_path)
    with pytest.raises(lab.InputError, match="policy="):
        lab.replay(tmp_path, 1)
    assert lab.replay(tmp_path, 1, policy=at_random).scores == list(run.rows().score[2:4])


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

    assert lab.run(PIG, checker, "random", games=2).games == 2


def test_a_bot_is_the_same_until_its_code_or_its_constants_change(dinolab):
    source = "from weights import HOLD\nchoose = lambda view, m, c: int(view.gathered > HOLD)\n"
    write("weights.py", "HOLD = 5\n")
    write("bot.py", source)
    command = "run pig bot.py random --out mine --games"
    assert dinolab(command, 20).status == 0
    write("bot.py", "# It has a comment now.\n" + source)
    assert "20 of the games were already" in dinolab(command, 40).out
    assert dinolab("replay mine 3").status == 0
    write("weights.py", "HOLD = 15\n")
    assert "bot.py has changed" in dinolab(command, 60).err
    assert "comes out differently" in dinolab("replay mine 3").err
    assert dinolab("report mine --json").json["finished"]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bot_that_does_not_repeat_is_noticed(jobs, caplog):
    def bot(view, moves, context):
        return np.random.randint(2)

    notes = lab.run(PIG, bot, "random", games=200, jobs=jobs).notes
    assert "context.memory" in caplog.text
    assert any("does not repeat" in note for note in notes)


def test_one_that_repeats_is_not_warned_of():
    assert not any("repeat" in note for note in lab.run(PIG, at_random, "random").notes)


def test_a_policy_is_known_by_what_it_is_and_not_by_its_label():
    def greedy(view, moves, context):
        return 1

    rates = lab.run(PIG, greedy, "greedy", plugin(at_random, "greedy"), games=60).policies
    assert list(rates.policy) == ["greedy", "greedy (2)", "greedy (3)"]
    assert rates.win_rate[0] == 0 < rates.win_rate[2] < rates.win_rate[1]


def test_default_arguments_are_compiled(caplog):
    def choose(view, moves, context, low=1, *, high=2):
        return below(context.stream, high) * low

    assert digest(PIG, choose) == digest(PIG, "random:bonus=0")
    assert "interpreted" not in caplog.text


def test_writing_to_a_global_array_is_given_as_the_reason(caplog):
    counts = np.zeros(2)

    def choose(view, moves, context):
        counts[0] += 1
        return 1

    digest(PIG, choose, 4, jobs=1)
    assert "it writes to a global array" in caplog.text


@pytest.mark.parametrize("jobs", [1, 2])
def test_each_bot_keeps_its_own_modules_caches_and_late_models(dinolab, monkeypatch, jobs):
    for name, hold in (("timid", 0), ("bold", 20)):
        Path(name).mkdir()
        write(f"{name}/net.py", f"class Net:\n    hold = {hold}\n")
        write(
            f"{name}/bot.py",
            """
            import functools, pickle
            import net

            @functools.cache
            def model():
                return pickle.loads(b"cnet\\nNet\\n)R.")

            def choose(view, moves, context):
                return int(view.gathered >= max(model().hold, net.Net.hold))
            """,
        )
    imported = ModuleType("net")
    imported.__file__ = str(Path("elsewhere/net.py").resolve())
    monkeypatch.setitem(sys.modules, "net", imported)
    rates = lab.run(PIG, "timid/bot.py", "bold/bot.py", games=20, jobs=jobs).policies
    assert (rates.mean_score[0], rates.mean_score[1] > 20) == (0, True)
    assert sys.modules["net"] is imported


def test_a_package_that_clashes_with_ours_is_named(dinolab):
    Path("policies").mkdir()
    write("policies/__init__.py", "")
    write("bot.py", "from policies.mine import choose\n")
    assert "clashes with Dinolab's own package 'policies'" in dinolab("run pig bot.py random").err


def test_one_bot_at_two_seats_is_one_policy_even_if_it_cannot_be_pickled():
    lock = threading.Lock()

    def choose(view, moves, context):
        return int(not lock.locked())

    assert list(lab.run(PIG, choose, choose, games=2, jobs=1).policies.seats) == [2]


def test_a_folder_of_helpers_without_an_init_file_travels_too(dinolab):
    Path("parts").mkdir()
    write("parts/rule.py", "def pick(view):\n    return int(view.rolls > 1)\n")
    write("bot.py", "import parts.rule\nchoose = lambda view, m, c: parts.rule.pick(view)\n")
    line = "run pig bot.py random --games 20 --backend processes --json --jobs"
    assert dinolab(line, 2).json["digest"] == dinolab(line, 1).json["digest"]


class Counting:
    """Holds at every third question, and so plays alike only from a fresh start."""

    def __init__(self):
        self.asked = 0

    def choose(self, view, moves, context):
        self.asked += 1
        return int(self.asked % 3 == 0)


def counting(view, moves, context):
    context.memory[0] += 1
    return int(context.memory[0] % 3 == 0)


@pytest.mark.parametrize("bot", [Counting, Counting(), Counting().choose])
def test_a_class_or_an_object_starts_afresh_in_each_game_and_seat(bot):
    played, wanted = (lab.run(PIG, [one] * 3, games=40, jobs=1) for one in (bot, counting))
    assert played.digest == wanted.digest


@pytest.mark.slow
def test_a_compiled_bot_that_prints_plays_from_the_cache_too():
    Path("bot.py").write_text(
        "def choose(view, moves, context):\n    print('at', view.seat)\n    return 1\n"
    )
    command = [sys.executable, "-m", "dinolab", "run", PIG, "bot.py", "random", "--games", "2"]
    fresh, cached = (subprocess.check_output(command, text=True).count("at 0") for _ in range(2))
    assert fresh == cached >= 5
