"""One turn of a Dinobot from a real game, told in the words of its sheet."""

from experiments.inspect.stepping import WatchedGame
from policies.dinobot.advice import TraceNote
from policies.dinobot.records import Note
from policies.dinobot.text import SheetText

TURN, SEAT, MOST_LINES = 3, 1, 9


def worked_turn(text: SheetText) -> list[str]:
    bot = text.bot
    watched = WatchedGame(text.rulebook, [bot, bot], 0, 0, 0)
    position = watched.position
    turns: dict[int, list[str]] = {}
    while not position.is_over and position.length <= TURN:
        view, move = position.view(), watched.choose()
        trace = bot.trace(watched.instances[position.to_move])
        if position.to_move == SEAT:
            lines = turns.setdefault(position.length, [])
            option = bot.spec.option_words(view, position.rules, move, text.language)
            lines += _told(text, trace, option)
        watched.play(move, {})
    lines = max(turns.values(), key=len, default=[])
    return lines[:MOST_LINES] + ([text.words["and_so_on"]] if len(lines) > MOST_LINES else [])


def _told(text: SheetText, trace: list[TraceNote], option: str) -> list[str]:
    bot, words, lines, choice = text.bot, text.words, [], list[str]()
    actions, doing, standing = bot.spec.action_words(), "", 0
    for kind, first, second, kept in trace:
        if kind == Note.DREW:
            card = text.cards()[first]
            listed = (f"{one['text']} {one['condition']}".strip() for one in card["actions"])
            lines.append(words["draws"].format(card=f"{card['sign']} {', '.join(listed)}"))
        elif kind in (Note.SKIPPED, Note.ACTION_BARRED):
            why = words["skipped" if kind == Note.SKIPPED else "barred"]
            lines.append(why.format(action=text.action(actions[first])))
        elif kind == Note.DOES:
            doing = text.action(actions[first])
        elif kind == Note.CONSULTS:
            title, standing = text.title(bot.spec.lists(first).word), second
            choice.append(words["options"].format(title=title, count=second))
        elif kind == Note.STEP and len(kept) < standing:
            name, standing = bot.spec.lists(first).word, len(kept)
            line = text.lists[name].index(bot.lists[name][second]) + 1
            choice.append(words["leaves"].format(line=line, count=standing))
        elif kind == Note.LEFT and len(kept) > 1:
            choice.append(words["drawn"].format(count=len(kept)))
    choice = choice or ([words["only"].format(action=doing)] if doing else [])
    if choice and option:
        lines.append(" ".join([*choice, words["chosen"].format(option=option)]))
    return lines
