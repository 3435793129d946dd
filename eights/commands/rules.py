"""eights rules"""

from typing import Annotated

from eights import Options, rule_names, save_rules
from eights.terminal import screen
from eights.terminal.arguments import Misuse, command_line, option
from eights.terminal.house_rules import rules_line, with_house_rules
from eights.text.rules import rules_in_force


@with_house_rules
def command(
    options: Options,
    name: Annotated[str | None, option("--save", "NAME", "Keep them, for --rules NAME.")] = None,
    replace: Annotated[bool, option("--replace", None, "Overwrite a set of that name.")] = False,
) -> None:
    """Show the rules in plain sentences, or save your own.

    Examples:
      eights rules --rules mau-mau
      eights rules --rules family --call 2 --draw SQ:5 --save ours
      eights play --rules ours
    """
    if replace and name is None:
        raise Misuse("--replace goes with --save")
    path = None if name is None else save_rules(name, options, replace=replace)
    sentences = [f"There are {options.players} players.", *rules_in_force(options)]
    lines = [line for sentence in sentences for line in screen.wrapped(f"- {sentence}")]
    screen.out_lines([*screen.wrapped(rules_line(options)), "", *lines])
    if path:
        play = command_line(None, None, "play", "--rules", path.stem)
        screen.note(f"Saved in {screen.glued(str(path))}", f"Play them with: {play}")
    else:
        screen.note(f"Sets for --rules: {', '.join(rule_names())}.")
