"""How `--help` is laid out."""

from collections import defaultdict
from inspect import getdoc
from typing import Any

from typer.core import TyperCommand, TyperGroup, TyperOption

GROUPS = {
    "Start here": ["play", "resume", "replay", "audit"],
    "Play more": ["serve", "rules", "again", "fork", "resign"],
    "Look back": ["list", "stats", "coach", "review", "events"],
    "Keep and share": ["export", "import", "backup", "restore", "reindex"],
    "Bots": ["simulate", "tournament"],
}
_WIDEST = max(len(name) for names in GROUPS.values() for name in names)


def help_of(command: object) -> str:
    """Its docstring, with Typer's mark for a paragraph whose lines stay as they are."""
    return (getdoc(command) or "").replace("Examples:", "\b\nExamples:")


class Program(TyperGroup):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        for title, names in GROUPS.items():
            with formatter.section(title):
                formatter.write_dl(
                    [(n.ljust(_WIDEST), self.commands[n].get_short_help_str(70)) for n in names]
                )
        _write_parameters(self.get_params(ctx), ctx, formatter)


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """An option's second value would silently take the place of its first."""
        given = self.make_parser(ctx).parse_args(list(args))[2]
        for each in given:
            valued = isinstance(each, TyperOption) and not (each.is_flag or each.multiple)
            if valued and given.count(each) > 1 and not ctx.resilient_parsing:
                ctx.fail(f"{each.opts[0]} is given twice, and takes one value")
            if each.secondary_opts and {*each.opts, *each.secondary_opts}.issubset(args):
                ctx.fail(f"{each.opts[0]} cannot go with {each.secondary_opts[0]}")
        return super().parse_args(ctx, args)

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        arguments = [each for each in self.params if each.param_type_name == "argument"]
        named = (str(a.metavar) if a.required else f"[{a.metavar}]" for a in arguments)
        return [*named, "[OPTIONS]"]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        _write_parameters(self.get_params(ctx), ctx, formatter)


def _write_parameters(parameters: list[Any], ctx: Any, formatter: Any) -> None:
    """Typer's own listing would show the Python type of each argument."""
    sections = defaultdict(list)
    for each in parameters:
        if each.param_type_name == "argument":
            sections["Arguments"].append((each.metavar, each.help))
        elif record := each.get_help_record(ctx):
            sections[each.rich_help_panel or "Options"].append(record)
    for title, rows in sections.items():
        with formatter.section(title):
            formatter.write_dl(rows)
