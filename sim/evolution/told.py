"""What the rules tell a watcher. `telling/news.py` has a method of each name."""

from sim.jit import Code


class Told(Code):
    ROUND_BEGINS = 0
    FOUNDED = 1
    DREW = 2
    RESHUFFLED = 3
    TURNED_UP = 4
    BRED = 5
    USED_FAT = 6
    FOOD_CARD = 7
    FEEDING_BEGINS = 8
    OWED = 9  # a trait is about to bring a meal
    SERVED = 10
    ATE = 11
    LOST_POPULATION = 12
    SPILLED = 13  # food or fat goes to the bag early
    DIED_OUT = 14
    STARVED = 15
    BAGGED = 16
    EFFECT = 17
    RESIZED = 18
    LAKE_CHANGED = 19
