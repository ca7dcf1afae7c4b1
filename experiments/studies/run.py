"""Who wins?"""

from pathlib import Path
from typing import Unpack

from experiments.analysis.standings import Standings
from experiments.planning.counts import Count, blocks_for, game_count
from experiments.planning.options import Options, lists_options
from experiments.planning.roster import Policies
from experiments.planning.study import Study
from experiments.repeat import flags
from experiments.results.run import RunResult
from experiments.runner.lab import Request
from sim.errors import InputError


@lists_options
def run(
    game: str | Path,
    *policies: Policies,
    games: Count = 10_000,
    fixed_seats: bool = False,
    measures: bool = False,
    decisions: bool = False,
    **options: Unpack[Options],
) -> RunResult:
    """Play a line-up, one policy a seat. Unless `fixed_seats`, they rotate on shared deals.

    `measures` adds the game's tallies to the rows. `decisions` keeps every move, in `out`.
    """
    asked = game_count(games)
    study = Study("run", game, options)
    lineup = study.load(*policies)
    labels = [policy.label for policy in lineup]
    rotations = len(lineup) if len(set(labels)) > 1 and not fixed_seats else 1
    if decisions and not study.folder:
        raise InputError("--decisions needs --out, a folder to write them to")
    kept = {
        name: True
        for name, is_kept in {"measures": measures, "decisions": decisions}.items()
        if is_kept
    }
    matchup = study.matchup(lineup, rotations=rotations, **{f"keeps_{name}": True for name in kept})
    blocks = blocks_for(asked, rotations)
    study.note_rounding(asked, blocks * rotations)
    standings = Standings(study.about.seat_names, labels, rotations)
    words = [*labels, *flags({"fixed_seats": bool(fixed_seats), **kept})]
    with study.open(blocks * rotations, words, {"rotations": rotations, **kept}) as lab:
        for _, chunk in lab.chunks([Request(matchup, 0, blocks)]):
            standings.add(chunk)
        if reused := standings.games - lab.games_played:
            study.asides.append(f"{reused:,} of the games were already in the folder.")
        speed = standings.games / standings.seconds
        if lab.games_played:
            speed = lab.games_played / lab.seconds_playing
        study.notes.append(
            f"{speed:,.{0 if speed >= 10 else 2}f} games a second. Digest {standings.digest[:16]}."
        )
        return study.finish(RunResult, standings.run_fields(speed) | {"finished": True}, [])
