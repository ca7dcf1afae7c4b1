from sim.pig.game import Move, View

from policies.greedy import estimate_gains


@estimate_gains.of(View)
def expected_points(view, moves, rules, gains):
    faces_above_one = rules.faces * (rules.faces + 1) / 2 - 1
    for index in range(len(moves)):
        is_roll = moves[index] == Move.ROLL
        gains.of_move[index] = (faces_above_one - view.gathered) / rules.faces if is_roll else 0.0
