import re

import pytest

import dinolab
from policies.loading import load_policy, policy_names
from sim.catalog import find_game, game_names

EVERY_POLICY = [(game, name) for game in game_names() for name in policy_names(find_game(game))]


@pytest.mark.parametrize(
    ("game", "name"), [*EVERY_POLICY, ("megafauna", "search:budget=9,automa=true,level=hard")]
)
def test_a_shown_policy_loads_back_the_same(game, name, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(dinolab.show(game, name), encoding="utf-8")
    assert (
        load_policy(find_game(game), file).document()
        == load_policy(find_game(game), name).document()
    )


def test_a_policy_file_may_keep_only_what_it_changes_and_take_options(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text('Level = "Hard"\n[lists]\npopulate = ["Most Organs"]')
    document = load_policy(find_game("megafauna"), f"{file}:spare=all").document()
    assert (document["level"], document["spare"], len(document["deck"])) == ("hard", "all", 9)
    assert (document["lists"]["populate"], document["lists"]["resurrect"]) == (
        ["most_organs"],
        ["farthest"],
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("dinobt", "nearest is 'dinobot'"),
        ("dinobot:levl=hard", "nearest is 'level'"),
        ("dinobot:level=expert", "easy, normal, hard"),
        ("dinobot:hard", "KEY=VALUE"),
        ("dinobot:level=easy,level=hard", "twice"),
        ("dinobot:automa=false", "automa=true"),
        ("greedy:level=hard", "needs automa=true"),
        ("search:budget=0", "budget"),
        ('dinobot:lists.populate=["arrow"]', "unknown criterion 'arrow'"),
        ('dinobot:lists.populate=["most_organs","most_organs"]', "stands twice"),
        ('dinobot:deck=[{arrow="north",actions=["medea"]}]', "other than 'medea'"),
        ('dinobot:deck=[{arrow="north",actions=["medea","populate"]}]', "only action"),
        ("dinobot:deck=[]", "at least one card"),
        ("missing.toml", "cannot read missing.toml"),
    ],
)
def test_a_wrong_policy_is_refused_with_its_cause(text, message):
    with pytest.raises(dinolab.InputError, match=re.escape(message)):
        load_policy(find_game("megafauna"), text)


def test_a_policy_file_for_another_game_is_refused(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(dinolab.show("evolution", "dinobot"), encoding="utf-8")
    with pytest.raises(dinolab.InputError, match="is for the game 'evolution'"):
        load_policy(find_game("megafauna"), file)


def test_shown_rules_hold_the_tables_and_keys_that_the_standard_lacks(tmp_path):
    effects = [{"when": "attacked", "who": "attacker", "rest": True}]
    rules = {
        "traits": {"quills": {"text": 'Sharp, "very"', "effects": effects}},
        "deck": {"quills": [0, 1]},
    }
    shown = dinolab.show("evolution", rules=rules)
    (tmp_path / "mine.toml").write_text(shown, encoding="utf-8")
    assert "[traits.quills]" in shown
    assert dinolab.show("evolution", rules=tmp_path / "mine.toml").to_dict() == shown.to_dict()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_users_text_is_kept_however_it_was_saved(tmp_path, encoding):
    text = "# coding: latin1\n[deck]\nquills = [1]\n[traits.quills]\ntext = 'Épines à côté'"
    (tmp_path / "mine.toml").write_text(text, encoding=encoding)
    shown = dinolab.show("evolution", rules=tmp_path / "mine.toml").to_dict()
    assert shown["traits"]["quills"]["text"] == "Épines à côté"
