"""The estimators, against textbook values and simulated truths."""

import numpy as np
import pytest
from scipy import stats

from experiments.analysis.standings import Histogram
from experiments.reporting.layout import RATE, written
from experiments.stats.intervals import (
    Moments,
    difference_interval,
    holm,
    mean_interval,
    rate_interval,
    ratio_interval,
)
from experiments.stats.ratings import TableResults, circles, fit_ratings
from experiments.stats.sequential import looks, running_interval, verdict_of
from experiments.studies.league.seatings import balanced_seatings
from experiments.studies.review.mistakes import Mistakes
from experiments.studies.review.result import findings


def test_independent_games_give_wilsons_interval():
    estimate = rate_interval(Moments.of(np.array([1] * 3000 + [0] * 7000)), 1)
    wilson = stats.binomtest(3000, 10_000).proportion_ci(method="wilson")
    assert estimate == pytest.approx((0.3, wilson.low, wilson.high), abs=1e-5)


def test_games_that_repeat_within_a_block_count_once():
    wins = np.array([1] * 30 + [0] * 70)
    assert rate_interval(Moments.of(4 * wins), 4) == pytest.approx(
        rate_interval(Moments.of(wins), 1)
    )


@pytest.mark.parametrize("wins", [0, 4])
def test_an_interval_at_zero_or_one_still_has_width(wins):
    estimate = rate_interval(Moments.of(np.full(50, wins)), 4)
    assert estimate.value in (estimate.low, estimate.high)
    assert 0.05 < estimate.high - estimate.low < 0.1


def test_a_mean_has_students_interval_and_so_has_a_ratio_to_a_constant():
    values = np.random.default_rng(0).integers(0, 50, 40)
    student = tuple(stats.ttest_1samp(values / 2, 0).confidence_interval())
    assert mean_interval(Moments.of(values), 2)[1:] == pytest.approx(student)
    assert ratio_interval(Moments.of(values), Moments.of(np.full(40, 2)), 2 * values.sum())[
        1:
    ] == pytest.approx(student)


def test_a_mean_of_blocks_that_are_all_alike_still_has_width():
    assert mean_interval(Moments.of(np.full(4, 8)), 1).high > 8


@pytest.mark.parametrize("sign", [1, -1])
def test_a_difference_of_win_rates_never_passes_a_whole_win(sign):
    ends = difference_interval(Moments.of(np.full(400, sign)), 1, 1)
    assert sorted(map(abs, ends)) == pytest.approx([0.995, 1, 1], abs=1e-3)
    assert max(map(abs, ends)) == 1


def test_a_habit_is_named_before_a_dearer_kind_of_move_that_the_judge_gets_as_wrong():
    costs = {"claiming Medea": (0.03, 0.01), "promoting": (0.2, 0.2)}
    rows = [
        {"game": game, "seat": 0, "phase": "actions", "kind": kind, "contrast": "waiting won"}
        | {"cost": own, "cost_of_best": best, "cost_of_habit": 0.5}
        for game in range(5)
        for kind, (own, best) in costs.items()
    ]
    fields = Mistakes(rows, range(5), 1).fields(has_skills=False) | {"judge": "expert"}
    assert [row["loss"] for row in fields["by_kind"]] == pytest.approx([0.03, 0.2])
    first, second = findings(fields)[:2]
    assert first.startswith("Claiming Medea costs the most, 2.0% (2.0% to 2.0%)")
    assert second == "All its losses, by phase: actions 23.0%."


def test_a_kind_of_move_that_two_phases_share_is_told_apart():
    row = {"game": 0, "seat": 0, "kind": "placing", "contrast": "", "cost_of_best": 0}
    rows = [
        row | {"phase": one, "cost": len(one), "cost_of_habit": 0} for one in ("event", "burial")
    ]
    by_kind = Mistakes(rows, [0], 1).fields(has_skills=False)["by_kind"]
    assert [one["kind"] for one in by_kind] == ["placing (burial)", "placing (event)"]


@pytest.mark.parametrize(("rate", "text"), [(-1.7, "-170.0%"), (1.7, "170.0%"), (5e-5, "0.005%")])
def test_only_a_rate_near_nothing_or_all_gets_more_digits(rate, text):
    assert written(rate, RATE) == text


def test_holm():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])


def test_a_histograms_sums_are_those_of_each_value_counted_by_block():
    values, histogram = np.random.default_rng(0).integers(3, 8, (50, 4)), Histogram()
    histogram.add(values)
    for value in range(3, 8):
        counts = (values == value).sum(axis=1)
        assert (histogram.totals[value], histogram.squares[value]) == (
            counts.sum(),
            (counts**2).sum(),
        )


def verdict(random, gap, margin=0.02):
    differences = Moments()
    for blocks in looks(10**6):
        more = blocks - differences.blocks
        differences.add(random.binomial(4, 0.25 + gap, more) - random.binomial(4, 0.25, more))
        if (
            found := verdict_of(running_interval(differences, 4, 1, margin), margin)
        ) != "undecided":
            return found
    return None


def test_the_sequential_test_keeps_its_error_rates():
    random = np.random.default_rng(0)
    assert sum(verdict(random, 0) != "equivalent" for _ in range(400)) <= 20
    assert sum(verdict(random, 0.04) == "better" for _ in range(200)) >= 180
    assert verdict(random, -0.2) == "worse"


@pytest.mark.parametrize("ratings", [[0, 100, 200, 50, -150], [0, 20, -1400]])
def test_ratings_cover_the_strengths_that_made_the_games(ratings):
    random, strengths = np.random.default_rng(1), 10 ** (np.array(ratings) / 400)
    truth, covered = 1500 + 400 * np.log10(strengths / strengths.mean()), []
    for seed in range(60):
        tables = [
            TableResults(
                table,
                random.multinomial(4, strengths[list(table)] / strengths[list(table)].sum(), 60),
            )
            for table in balanced_seatings(len(ratings), 4)
        ]
        estimates = fit_ratings(tables, len(ratings), seed)
        covered += [one.low <= true <= one.high for one, true in zip(estimates, truth, strict=True)]
    assert 0.9 <= np.mean(covered) < 0.995


@pytest.mark.parametrize(
    ("count", "players"), [(2, 4), (3, 4), (4, 4), (7, 3), (2, 5), (15, 4), (24, 6)]
)
def test_tables_seat_everyone_equally_and_let_all_pairs_meet(count, players):
    tables = balanced_seatings(count, players)
    assert {len(table) for table in tables} == {players}
    assert len(set(np.bincount(np.ravel(tables)))) == 1
    assert len({(a, b) for table in tables for a in table for b in table}) == count**2


def test_a_circle_is_found_and_an_order_is_not_one():
    beats = np.triu(np.ones((4, 4), bool), 1)
    assert circles(beats) == []
    beats[1, 3], beats[3, 1] = False, True
    assert circles(beats) == [(1, 2, 3)]
