"""Who sits at each training game. Pure self-play drifts, so the learner meets many line-ups."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from experiments.training.optimiser import PAST_SELVES
from policies.loading import PolicySource, load_policy, named_files, varied
from policies.policy import Policy, shipped_files
from sim.batch import Outcome, make_schedule, seat_lineup
from sim.errors import InputError
from sim.game import Game
from sim.outcomes import terms_of
from sim.rulebook import Rulebook

USUAL_PLAYERS, USUAL_PLAYERS_SHARE = 4, 0.5
# Shares of the tables. The rest are mixed.
SELF_PLAY, AGAINST_ONE_KIND = 0.5, 0.2
# A gift makes it try what it would never choose, and meet it in others.
GIFT_CHANCE, PRIVILEGE_CHANCE = 0.15, 0.05
CURRENT = -1


class TrainingSeat(NamedTuple):
    role: int
    rival: int | None = None  # its number among the population's rivals
    age: int = CURRENT  # or which of its past selves


class Population:
    def __init__(
        self, rulebook: Rulebook, seat: Policy, against: Sequence[Policy], players: int | None
    ) -> None:
        """`seat` has the learner's seat options. With `against`, that is its only table."""
        self._game, self._players, self._is_fixed = rulebook.game, players, bool(against)
        self.rivals = list(against) or hand_written(rulebook)
        self._roles = [rival.role(rulebook) for rival in self.rivals]
        self._role = seat.role(rulebook)
        self._privileges = [role for role in self._roles if role] or [self._role]
        gifts: dict[str, list[int]] = {}
        for one in rulebook.interventions:
            gifts.setdefault(one.group, []).append(varied(seat, one.options).role(rulebook))
        self._gifts = list(gifts.values()) or [[self._role]]

    def table(self, random: Random) -> list[TrainingSeat]:
        if self._is_fixed:
            seats = [TrainingSeat(self._role), *map(self._rival, range(len(self.rivals)))]
        else:
            kind, others = random.random(), range(self._player_count(random) - 1)
            if kind < SELF_PLAY:
                seats = [self._learner(random) for _ in others]
            elif kind < SELF_PLAY + AGAINST_ONE_KIND:
                rival = self._rival(_pick(random, [0, 0, 0, 0, *range(len(self.rivals))]))
                seats = [rival for _ in others]
            else:
                seats = [self._anyone(random) for _ in others]
            seats.append(self._learner(random))
        teams = terms_of(self._game, len(seats)).teams
        if not (teams and self._is_fixed):
            return sorted(seats, key=lambda _: random.random())
        slots = Outcome().slot  # the line-up keeps its partners
        schedule = make_schedule(0, len(seats), len(seats), teams)
        seat_lineup(schedule, _pick(random, range(1 << 30)), slots)
        return [seats[slot] for slot in slots[: len(seats)]]

    def _player_count(self, random: Random) -> int:
        if self._players:
            return self._players
        is_usual = random.random() < USUAL_PLAYERS_SHARE
        return usual_players(self._game) if is_usual else _pick(random, self._game.seats)

    def _learner(self, random: Random) -> TrainingSeat:
        luck = random.random()
        if luck < GIFT_CHANCE:
            return TrainingSeat(_pick(random, self._gifts[_pick(random, range(len(self._gifts)))]))
        is_privileged = luck < GIFT_CHANCE + PRIVILEGE_CHANCE
        return TrainingSeat(_pick(random, self._privileges) if is_privileged else self._role)

    def _rival(self, number: int) -> TrainingSeat:
        return TrainingSeat(self._roles[number], number)

    def _anyone(self, random: Random) -> TrainingSeat:
        kind = random.random()
        if kind < 1 / 3:
            return self._learner(random)
        if kind < 2 / 3:
            return TrainingSeat(self._role, age=_pick(random, range(len(PAST_SELVES))))
        return self._rival(_pick(random, [0, *range(len(self.rivals))]))


def usual_players(game: Game) -> int:
    return min(game.seats, key=lambda players: abs(players - USUAL_PLAYERS))


def _pick(random: Random, among: Sequence[int]) -> int:
    """Python promises to keep the stream of `random()` alone."""
    return among[int(random.random() * len(among))]


def hand_written(rulebook: Rulebook) -> list[Policy]:
    """The game's own bots, with the yardstick first: greedy, or random where there is none."""
    game = rulebook.game
    dinobots: list[PolicySource] = [*{"dinobot"} & set(named_files(game))]
    dinobots += shipped_files(game, ".toml", "opponents")
    yardstick = load_policy(game, "greedy")
    try:
        yardstick.start(rulebook, compiled=False)
    except InputError:
        yardstick = load_policy(game, "random")
    return [yardstick, *(load_policy(game, one) for one in dinobots)]
