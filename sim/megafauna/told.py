"""What the rules tell a watcher. `telling/news.py` has a method of each name."""

from sim.jit import Code


class Told(Code):
    EVENT_DRAWN = 0
    CHICXULUB = 1
    ICON = 2
    DRIFTED = 3
    COLLIDED = 4
    RIFTED = 5
    BIOME_CHANGED = 6
    MEDEA_PASSED = 7
    LOST_ORGAN = 8
    LOST_CUBE = 9
    OVERBURDENED = 10
    ENDANGERED = 11
    REMOVED = 12
    BURIED = 13
    DIED_OUT = 14
    GAINED_HALF = 15
    TRADED_CUBES = 16
    ACTIONS_BEGIN = 17
    FOSSILS_PAID = 18
    ENDED = 19
