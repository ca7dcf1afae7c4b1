"""Random streams, files, rules and the contract that every game meets."""

import codecs
import json
import re
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, strategies as st

import dinolab
from sim.batch import Outcome, make_schedule, seat_lineup
from sim.catalog import find_game, game_names
from sim.encoding import NO_ACTION, action_of, actions_of, observe, starts
from sim.errors import InputError
from sim.files import parse_value, read_document, read_text
from sim.jit import fill
from sim.jit.lanes import strides
from sim.moves import Moves, copy_moves
from sim.position import Position
from sim.rng import Stream, below, next_word, shuffle, uniform
from sim.rulebook import load_rules
from tests.support.table import new_game, random_walk


def test_the_stream_is_splitmix64():
    stream = Stream(1234567)
    assert [next_word(stream) for _ in range(3)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
    ]


@given(st.integers(0, 2**64 - 1), st.integers(1, 32_768))
def test_draws_stay_in_range(position, bound):
    assert 0 <= below(Stream(position), bound) < bound
    assert 0 <= uniform(Stream(position)) < 1


def test_a_shuffle_makes_every_order_equally_often():
    stream, orders = Stream(1), Counter()
    for _ in range(6000):
        shuffle(stream, items := [0, 1, 2], 3)
        orders[tuple(items)] += 1
    assert len(orders) == 6
    assert all(900 < times < 1100 for times in orders.values())


def test_a_copy_of_the_moves_has_nothing_from_beyond_their_end():
    source, target = Moves(count=18), Moves()
    source.items[:40] = range(1, 41)
    copy_moves(target, source)
    assert (target.count, target.items[:40]) == (18, [*range(1, 19), *[0] * 22])


def test_a_block_puts_each_slot_in_each_seat_and_the_order_varies_between_blocks():
    schedule, neighbours = make_schedule(0, 4, 4), Counter()
    for block in range(300):
        games = [Outcome().slot for _ in range(4)]
        for rotation, slots in enumerate(games):
            seat_lineup(schedule, 4 * block + rotation, slots)
            neighbours[slots[(list(slots).index(0) + 1) % 4]] += 1
        assert all(sorted(slots[seat] for slots in games) == [0, 1, 2, 3] for seat in range(4))
    assert all(340 < neighbours[slot] < 460 for slot in (1, 2, 3))


@pytest.mark.parametrize("game", game_names())
def test_every_position_is_written_and_read_back_whole(game):
    for step, position in enumerate(random_walk(new_game(game, 3, 1), 1)):
        if step % 2 == 0 or position.is_over:
            document = json.loads(json.dumps(position.document()))
            again = Position.read(position.rulebook, document, 7, "the test")
            assert (again.document(), sorted(again.moves)) == (document, sorted(position.moves))
            assert all(
                position.code_of(move) == code
                for move, code in zip(position.moves[::9], position.codes[::9], strict=True)
            )


@pytest.mark.parametrize("game", game_names())
def test_every_move_has_its_own_action_and_every_view_fits_its_row(game):
    encoding = load_rules(find_game(game)).encoding
    for seed in range(4):
        for position in random_walk(new_game(game, 4, seed, roles=[0, 1, 0, 0]), seed):
            view, row = position.view(), [0] * starts(encoding.observation)["end"]
            moves, actions = Moves(), []
            moves.count = fill(moves.items, position.codes)
            for start in strides(moves.count):
                actions += actions_of(view, position.rules, moves, start).tolist()
            del actions[moves.count :]
            assert actions == [action_of(view, position.rules, move) for move in position.codes]
            actions = [action for action in actions if action != NO_ACTION]
            assert len(set(actions)) == len(actions)
            assert (
                position.is_over
                or 0 <= min(actions) <= max(actions) < starts(encoding.actions)["end"]
            )
            observe(view, position.rules, row)
            assert max(map(abs, row)) < 2**15


RULES = '# é\n[Species]\n"Max Size" = 5\n[traits]\nHard-Shell.size = 2\n'
SAVED = {
    "utf-8": RULES.encode(),
    "pasted": RULES.replace(" = ", "\u00a0=\u00a0").encode(),
    "mark": codecs.BOM_UTF8 + RULES.encode(),
    "windows": RULES.replace("\n", "\r\n").encode("cp1252"),
    "old mac": RULES.replace("\n", "\r").encode(),
    "utf-16": RULES.encode("utf-16"),
    "utf-16 unmarked": RULES.encode("utf-16-be"),
    "utf-32": RULES.encode("utf-32"),
    "json": b'{"species": {"max_size": 5}, "traits": {"hard shell": {"size": 2}}}',
}


@pytest.mark.parametrize(
    ("text", "encoding"), [("a;−2\n", "utf-8"), ("# €5 – “ok”\nab=1", "cp1252"), ("é", "utf-16")]
)
def test_symbols_do_not_mislead_the_choice_of_encoding(text, encoding, tmp_path):
    (tmp_path / "a.toml").write_text(text, encoding)
    assert read_text(tmp_path / "a.toml") == text


@pytest.mark.parametrize("form", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(form, tmp_path):
    file = tmp_path / "mes règles à moi.TOML"
    file.write_bytes(SAVED[form])
    assert load_rules(find_game("evolution"), file).changes() == {
        "species.max_size": 5,
        "traits.hard_shell.size": 2,
    }


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.toml", b"x = ", "not valid TOML"),
        ("a.toml", b"a = 1\n```", "in '```'"),
        ("a.toml", b"\n", "is empty"),
        ("a.json", b"{", "not valid JSON"),
        ("a.json", b"[1]", "must hold keys"),
        ("a.json", b'{"a": 1, "a": 2}', "given twice"),
        ("a.toml", b"Lake = 1\nlake = 2", "given twice"),
        ("a.toml", b"\x81\x8d\x8f", "is not text"),
        ("a.json", b"[" * 10_000 + b"]" * 10_000, "nested too deeply"),
        ("a.json", b'{"a":' * 40 + b"1" + b"}" * 40, "nested too deeply"),
        ("a.toml", b"a = " + b"[" * 10_000 + b"]" * 10_000, "nested too deeply"),
        ("a.toml", b"a." * 10_000 + b"a = 1", "nested too deeply"),
        ("a.toml", b"#" * (2**20 + 1), "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_refused_by_name(name, content, message, tmp_path):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message) as error:
        read_document(tmp_path / name)
    assert name in str(error.value)


@pytest.mark.parametrize(
    ("text", "value"), [("3", 3), ("True", True), ("next round", "next round"), ("[1, 2]", [1, 2])]
)
def test_a_typed_value(text, value):
    assert parse_value(text) == value


@pytest.mark.parametrize(
    ("game", "rules", "changes", "message"),
    [
        (
            "evolution",
            {"species": {"max_sise": 3}},
            {},
            "species: unknown key 'max_sise'. The nearest is 'max_size'",
        ),
        ("evolution", {}, {"simultanous": True}, "nearest is 'simultaneous'"),
        ("evolution", {}, {"max_traits": 2}, "species.max_traits or two_players.max_traits"),
        ("evolution", {}, {"max_size": 2, "species.max_size": 3}, "given twice"),
        ("evolution", {}, {"max_size": 99}, "less than or equal to 20"),
        ("evolution", {}, {"max_size": True}, "valid integer"),
        ("evolution", {}, {"species": 3}, "expected keys"),
        ("evolution", {}, {"deal.cards": 0}, "deal.cards"),
        ("evolution", {}, {"start_size": 7}, "above max_size"),
        ("evolution", {}, {"start_population": 7}, "above max_population"),
        ("evolution", {}, {"deck.horns": [1] * 200}, "must have 1 to 240"),
        ("evolution", {}, {"set_aside": 129}, "must leave some"),
        ("evolution", {}, {"head_start": [0] * 7}, "at most 6"),
        ("evolution", {"format": 2}, {}, "Upgrade Dinolab"),
        ("evolution", {"format": "1"}, {}, "format must be"),
        ("evolution", {"game": "megafauna"}, {}, "is for the game 'megafauna'"),
        ("megafauna", {}, {"pieces.disks": 10}, "needs 11 green disks"),
        ("megafauna", {}, {"oxygen.bands": [1, 3, 6, 10]}, "start at 0"),
        ("megafauna", {}, {"plant_actions": [3]}, "one for each band"),
        ("megafauna", {}, {"home_hex": "on"}, "cannot live there"),
        ("megafauna", {}, {"baltica.home_of": "white"}, "different seat"),
        ("megafauna", {}, {"latitudes": 3}, "beyond latitude 3"),
        ("megafauna", {}, {"hexes.n.y": 0}, "same x and y"),
        ("megafauna", {}, {"start_disks.0.hex": "on"}, "two disks on one hex"),
        ("megafauna", {}, {"start_disks.1.colour": "white"}, "may not lie on"),
        ("megafauna", {}, {"biomes.land.none": "never"}, "cannot be 'never'"),
        ("megafauna", {}, {"end_after": [5, 5]}, "twice"),
        ("megafauna", {}, {"events.safe": 20}, "at most 20"),
        ("megafauna", {}, {"mutations.cards.0.copies": 60}, "the limit is 60"),
        ("megafauna", {}, {"events.cards.0.icons": ["drift baltica"]}, "drift CRATON DIRECTION"),
        ("megafauna", {}, {"events.cards": [{"icons": []}]}, "needs either first"),
    ],
)
def test_wrong_rules_are_refused_with_their_cause(game, rules, changes, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load_rules(find_game(game), rules, changes)


@pytest.mark.parametrize(
    ("game", "changes"),
    [
        ("evolution", {"horns.damage": 2, "deck.blank": [1]}),
        ("megafauna", {"raft.flyer": 1, "mutations.cards.0.copies": 2}),
    ],
)
def test_shown_rules_load_back_with_their_changes_and_keep_their_comments(game, changes, tmp_path):
    (tmp_path / "rules.toml").write_text(text := dinolab.show(game, set=changes), encoding="utf-8")
    found = find_game(game)
    assert (
        load_rules(found, tmp_path / "rules.toml").document
        == load_rules(found, changes=changes).document
    )
    assert "[S]" in text


@pytest.mark.parametrize("game", game_names())
def test_each_heading_of_the_rules_page_names_one_plain_file(game):
    root = Path(__file__).parents[2]
    page = (root / "docs" / "reference" / f"{game}.md").read_text(encoding="utf-8")
    for heading in re.findall(r"(?m)^##+ .*", page):
        [name] = re.findall(r"`(\w+\.\w+)`", heading)
        assert (root / "sim" / game / name).is_file(), heading
