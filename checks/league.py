"""What does a fifth policy cost that joins a league of four, beside a fresh league of five?

python -m checks.league
"""

import dinolab

POLICIES = ["dinobot", "dinobot_25", "greedy", "expert:skill=2", "expert:skill=5"]
GAMES = 40_000


def main() -> None:
    for newcomer in POLICIES:
        founders = [name for name in POLICIES if name != newcomer]
        four, fresh, grown = (
            dinolab.league("evolution", names, founders=count, games=GAMES, progress=False)
            for names, count in ((founders, 4), (POLICIES, 5), ([*founders, newcomer], 4))
        )
        before, after = (one.policies.set_index("policy") for one in (fresh, grown))
        widths = (after.high - after.low) / (before.high - before.low)
        print(
            f"{newcomer} joins for {(grown.games - four.games) / fresh.games:.0%} of the games. "
            f"The intervals are {widths.min():.2f} to {widths.max():.2f} times as wide.",
            flush=True,
        )


if __name__ == "__main__":
    main()
