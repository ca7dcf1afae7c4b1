"""Which of `balance`'s claims hold for whom, and what it makes of luck."""

import numpy as np

import dinolab
from experiments.analysis.worth import Claim, Worths
from experiments.stats.intervals import Estimate
from experiments.studies.balance.agreement import proven
from experiments.studies.balance.result import findings
from sim.game import Intervention
from sim.outcomes import Terms
from tests.lab import PIG


def claim(name, effect, chance):
    return Claim("trait", effect, chance, name, Estimate(effect, effect - 0.01, effect + 0.01))


def test_a_larger_effect_for_one_player_comes_after_one_that_holds_for_all():
    found = proven(
        {
            "a": [
                claim("horns", 0.3, 1e-9),
                claim("fertile", 0.05, 1e-9),
                claim("ambush", 0.1, 1e-9),
            ],
            "b": [
                claim("horns", 0.0, 0.9),
                claim("fertile", 0.04, 1e-9),
                claim("ambush", -0.1, 1e-9),
            ],
        }
    )
    assert [(one.claim.name, one.holds_for) for one in found] == [
        ("fertile", ["a", "b"]),
        ("horns", ["a"]),
        ("ambush", ["a"]),
        ("ambush", ["b"]),
    ]
    told = findings(found, {})
    assert told[0].startswith("The trait fertile is stronger")
    assert told[2].startswith("Depends on the player, and was shown only for a: The trait horns")


def test_one_correction_covers_every_player():
    assert len(proven({"a": [claim("horns", 0.1, 0.04)]})) == 1
    assert proven({name: [claim("horns", 0.1, 0.04)] for name in "ab"}) == []


def test_gaining_by_losing_an_option_is_called_misplay():
    denials = [Intervention("shape", name, {}, is_denial=True) for name in ("flyer", "swimmer")]
    wins = [np.tile([60, 120], 200), np.tile([60, 0], 200)]
    told = findings(proven({"a": list(Worths(denials, wins, Terms(4)).claims())}), {})
    [misplay] = [text for text in told if "probably misplay" in text]
    assert "may not have the shape flyer wins more, by +12.5 points" in misplay


def test_the_deal_does_not_decide_all_for_a_player_that_never_draws_at_random():
    def three_rolls(view, moves, context):
        return int(view.rolls >= 3)

    luck = dinolab.balance(PIG, three_rolls, games=20_000).skill.iloc[1]
    assert 0 < luck.low < luck.high < 0.6
