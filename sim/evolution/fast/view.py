"""Brings a seat's last view up to date, where it need not be made anew."""

from sim.evolution.rules import Rules
from sim.evolution.state import Phase, State
from sim.evolution.view import View, look_at_evolution, look_at_its_own
from sim.game import glance


@glance.of(State)
def glance_at_evolution(state: State, rules: Rules, seat: int, view: View) -> View:
    """A seat plays all its cards of a round in one turn, in which the others' rows stand still."""
    if (state.phase == Phase.PLAY) & (view.phase == Phase.PLAY) & (view.round == state.round):
        look_at_its_own(state, rules, seat, view)
    else:
        look_at_evolution(state, rules, seat, view)
    return view
