"""Cards from a spreadsheet."""

import csv
import io
from pathlib import Path

import openpyxl
import pytest

import dinolab
from dinolab import InputError

GAMES = ["evolution", "megafauna"]


def saved(text, name="cards.csv", encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return name


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    book.save("cards.xlsx")
    return "cards.xlsx"


def rules(game, file, **options):
    return dinolab.show(game, rules=file, **options).to_dict()


def deck(file, **options):
    return {key: pile for key, pile in rules("evolution", file, **options)["deck"].items() if pile}


@pytest.mark.parametrize("game", GAMES)
def test_the_cards_that_are_shown_read_back_however_they_are_saved(game):
    text, standard = dinolab.show(game, cards=True), rules(game, None)
    rows = list(csv.reader(io.StringIO(text)))
    # A card's name is the user's own text, and keeps its case.
    names = {row[0] for row in rows[1:]} if rows[0][0] == "name" else set()
    shouted = ([cell if cell in names else cell.upper() for cell in row] for row in rows)
    untidy = [["My deck"], [], *shouted, [""] * 3]
    assert rules(game, saved(text)) == standard
    for separator, encoding in ((";", "utf-8-sig"), ("\t", "utf-16")):
        csv.writer(file := io.StringIO(), delimiter=separator).writerows(untidy)
        assert rules(game, saved(file.getvalue(), encoding=encoding)) == standard
    typed = [[float(one) if one[-1:].isdigit() else one or None for one in row] for row in untidy]
    assert rules(game, workbook(notes=[["hello"]], cards=typed)) == standard


def test_the_table_is_the_whole_deck_and_is_summed_up(caplog):
    text = "Notes;Copies;Food;Trait\nmine;20.0;\u22122;Hard Shell\n;;3,0;horns\n;40;1;horns\n"
    assert deck(saved(text)) == {"hard_shell": [-2] * 20, "horns": [1] * 40 + [3]}
    assert "61 cards of 2 traits" in caplog.text


def test_it_may_name_a_trait_that_a_change_brings_in():
    file = saved("trait,food,copies\nfrills,2,50\n")
    assert deck(file, set={"traits.frills.defence_size": 2}) == {"frills": [2] * 50}


def test_megafaunas_kinds_of_card_may_lie_on_two_sheets_or_come_alone(caplog):
    mutations = [["color", "cubes", "shape"], ["Red", "red + white", "flyer"]]
    events = [["first", "icons", "copies"], [1, "mutagen, rift Baltica", 13]]
    both = rules("megafauna", workbook(mutations=mutations, events=events))
    card = {"colour": "red", "cubes": ["red", "white"], "shape": "flyer", "copies": 1}
    assert both["mutations"]["cards"] == [card]
    event = {"first": 1, "icons": ["mutagen", "rift baltica"], "calls_second": False}
    assert both["events"]["cards"] == [event] * 13
    assert "only 1 red and yellow cards" in caplog.text
    assert "No mutation card shows an emotion" in caplog.text
    assert (
        rules("megafauna", workbook(a=events))["mutations"] == rules("megafauna", None)["mutations"]
    )


def test_a_deck_that_cripples_evolution_is_warned_of(caplog):
    deck(saved("trait,food,copies\nhorns,0,9\n"), set={"set_aside": 0})
    assert "only 9 cards" in caplog.text
    assert "the lake never fills" in caplog.text


@pytest.mark.parametrize(
    ("game", "text", "cause"),
    [
        (
            "evolution",
            "trait,food\n\nhorn,1",
            "row 3: unknown trait 'horn'. The nearest is 'horns'",
        ),
        ("evolution", "trait,food\nhorns,", "row 2: its food is empty"),
        ("evolution", "trait,food\nhorns,1\n,2", "row 3: its trait is empty"),
        ("evolution", "trait,food\nhorns,2.5", "row 2: its food must be a whole number"),
        ("evolution", "trait,food,copies\nhorns,2,1.000", "its copies must be a whole number"),
        ("evolution", "trait,food\nhorns,2,0", "row 2 has more cells than the header"),
        ("evolution", "trait,food,copys\nhorns,2,9", "unknown column 'copys'"),
        ("evolution", "trait,food,Food\nhorns,2,9", "the column food is there twice"),
        ("evolution", "horns,2", "no header row with the columns food and trait"),
        ("evolution", "trait,food", "no cards below its header"),
        ("evolution", "trait,food\n" + "horns,1\n" * 2001, "over 2,000 rows"),
        ("megafauna", "colour,cubes\nred,pink", "row 2: cubes.0: unknown colour 'pink'"),
        ("megafauna", "colour,cubes,first\nred,red,1", "and also a mutation's colour"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named_with_its_row(game, text, cause):
    with pytest.raises(InputError, match=r"cards\.csv") as error:
        rules(game, saved(text))
    assert cause in str(error.value)


def test_a_workbook_that_is_unclear_is_refused():
    table = [["trait", "food", "copies"], ["horns", 1, 50]]
    with pytest.raises(InputError, match="on two sheets"):
        deck(workbook(old=table, new=table))
    with pytest.raises(InputError, match=r"sheet 'a', row 3: its copies must .* '=1\+1'"):
        deck(workbook(a=[*table, ["horns", 2, "=1+1"]]))
    with pytest.raises(InputError, match="is damaged"):
        deck(saved("trait,food", "cards.xlsx"))


@pytest.mark.parametrize("heading", ["Qty", "Quantity", "Count", "Number of copies"])
def test_other_words_for_copies_count_and_all_else_is_named(heading, caplog):
    file = saved(f"Trait,Food,{heading},Art,\nhorns,1,50,Ann,x\n")
    assert deck(file) == {"horns": [1] * 50}
    assert "In cards.csv, this was ignored: the column 'Art', the column 5." in caplog.text


def test_a_merged_cell_counts_for_each_of_its_rows_and_a_card_may_take_two(caplog):
    rows = [
        ["trait", "food", "copies", "note"],
        ["horns", 1, 20],
        [None, 2],
        ["fertile", 3, 9],
        [None] * 3 + ["tall"],
    ]
    book = openpyxl.load_workbook(workbook(cards=rows, old=[["x"]], hidden=[["trait", "food"]]))
    for cells in ("A2:A3", "C2:C3", "A4:A5", "B4:B5", "C4:C5"):
        book["cards"].merge_cells(cells)
    book["hidden"].sheet_state = "hidden"
    book.save("cards.xlsx")
    assert deck("cards.xlsx") == {"horns": [1] * 20 + [2] * 20, "fertile": [3] * 9}
    assert "the column 'note', the sheet 'old', the hidden sheet 'hidden'" in caplog.text
    book["cards"].row_dimensions[3].hidden = True
    book.save("cards.xlsx")
    with pytest.raises(InputError, match="row 3 is hidden"):
        deck("cards.xlsx")


@pytest.mark.parametrize("notes", [('"big', "", ""), ('"', '"', ""), ('"big', "", '6" long')])
def test_a_stray_quote_never_takes_cards_away(notes):
    text = "trait,food,note\n" + "".join(f"horns,1,{note}\n" for note in notes)
    with pytest.raises(InputError, match="row 2 has a quote"):
        deck(saved(text))


def test_formatted_empty_cells_are_no_cards():
    book = openpyxl.load_workbook(workbook(cards=[["trait", "food", "copies"], ["horns", 2, 90]]))
    for row in range(3, 3000, 7):
        book["cards"].cell(row, 400).number_format = "0.00"
    book.save("cards.xlsx")
    assert deck("cards.xlsx") == {"horns": [2] * 90}


def test_a_note_may_have_several_lines():
    assert deck(saved('trait,food,copies,note\nhorns,1,50,"a\nb, c, d, e"\nhorns,2\n')) == {
        "horns": [1] * 50 + [2]
    }


def test_the_cards_that_are_printed_are_safe_in_excel_and_read_back():
    names = ["+2 Speed", "=1+1", "'@home", "Crête"]
    cards = [{"name": name, "colour": "red", "cubes": ["red"], "copies": 1} for name in names]
    printed = repr(dinolab.show("megafauna", set={"mutations.cards": cards}, cards=True))
    starts = [line.split(",")[0] for line in printed.splitlines()[:5]]
    assert starts == ["\ufeffname", "'+2 Speed", "'=1+1", "''@home", "Crête"]
    assert rules("megafauna", saved(printed, encoding="utf-16"))["mutations"]["cards"] == cards
