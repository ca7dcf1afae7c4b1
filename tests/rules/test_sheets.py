"""A printed Dinobot can be run from the page alone."""

import html
import re

import pytest

import dinolab
from policies.loading import named_files
from sim.catalog import find_game

SHIPPED = [
    (game, name)
    for game in ("evolution", "megafauna")
    for name in named_files(find_game(game))
    if name.startswith("dinobot")
]
# What a page may speak of only if it has, or defines, the other thing.
CITED = {
    "evolution": {
        r"[Ss]taple": "Staples: ",
        r"[Ss]helter": "Shelters: ",
        r"threatened": "Threatened: ",
        r"leader": "The leader: ",
        r"spare food": "A herbivore's spare food: ",
        r"red card|Mutate red": "Red: ",
        r"yellow (card|trait)|Mutate yellow": "Yellow: ",
        r"green card|Mutate green": "Green: ",
        r"Mutate blue": "Blue: ",
        r"arrow's direction": "arrow holds",
        r"Reshuffle: ": 'data-action="reshuffle"',
        r"Populate: ": 'data-action="populate"',
        r"Grow: ": 'data-action="grow"',
        r"Speciate: ": 'data-action="speciate"',
        r"Mutate: ": 'data-action="mutate',
    },
    "megafauna": {
        r"Medea card": 'data-action="medea"',
        r"Populate: ": 'data-action="populate"',
        r"Speciate: ": 'data-action="speciate"',
        r"Mutate: ": 'data-action="mutate',
        r"arrow's direction": "arrow holds",
    },
}


def page_of(game, policy, **options):
    page = dinolab.sheet(game, policy, **options).html()
    return html.unescape(page.partition('<div id="rules">')[2].partition("<script>")[0])


@pytest.mark.parametrize(("game", "name"), SHIPPED)
def test_a_shipped_sheet_cites_only_what_it_contains(game, name):
    page = page_of(game, name)
    for cited, contained in CITED[game].items():
        assert contained in page or not re.search(cited, page), cited
    for action in set(re.findall(r'data-action="([a-z]+)', page)):
        assert re.search(rf">{action.capitalize()}( card)?: ", page), action
    for condition in re.findall(r"(?:<small>|<i>\()if (.*?)\)?<", page):
        for quantity in re.findall(r"(?:^| and )(.+?) [<≤=≥>] ", condition):
            assert f">{quantity.capitalize()}: " in page, quantity
    assert "shuffle the discards into a new one" in page
    assert not re.search(r"[{}]", page)


def test_a_line_after_its_opposite_is_not_printed():
    page = page_of("megafauna", 'dinobot:lists.populate=["most_organs","fewest_organs"]')
    lines = page.partition('id="list-populate"')[2].partition("</section>")[0]
    assert re.findall(r'data-criterion="(\w+)"', lines) == ["most_organs"]


def test_a_sheet_prints_the_rules_that_it_was_made_for(caplog):
    bot = "dinobot:made_for={rules={automa={size=4}}}"
    assert "always size 4" in page_of("megafauna", bot)
    assert "always size 6" in page_of("megafauna", bot, rules="v2")
    assert "made for other rules" in caplog.text


def test_the_french_sheet_gives_the_traits_english_names():
    page = page_of("evolution", "dinobot", lang="fr")
    assert "(Burrowing)" in page
    assert "(Foraging)" in page


def test_a_sheet_asks_for_a_level_only_if_it_has_some():
    assert "Its usual one is easy." in page_of("megafauna", "dinobot_15")
    assert "against one Dinobot," in page_of("evolution", "dinobot_solo")
    assert "Choose a level" not in page_of("evolution", "dinobot")
