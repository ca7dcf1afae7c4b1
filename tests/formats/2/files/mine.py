import dinolab
from dinolab.evolution import Kind, kind_of, prey_place_of, prey_seat_of


@dinolab.criterion(lists=["feed"], text="The largest prey.")
def fattest(view, rules, move):
    if kind_of(move) != Kind.ATTACK:
        return 0
    return view.rows[prey_seat_of(move)].species[prey_place_of(move)].size
