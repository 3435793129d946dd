"""The options for serving a room."""

from typing import TYPE_CHECKING, Annotated

from eights.terminal.arguments import Misuse, number, option

if TYPE_CHECKING:
    from eights.terminal.host import Host

OnWeb = Annotated[bool, option("--web", None, "Play in browsers on this machine.")]
OnLan = Annotated[bool, option("--lan", None, "Play on phones in the home network, too.")]
Port = Annotated[int | None, number("--port", "N", "To serve on. Default: as before, or any.")]
AtAddress = Annotated[
    str | None,
    option("--address", "ADDRESS", "For the link: an address, a name, or a proxy's https:// URL."),
]


def chosen_host(web: bool, lan: bool, port: int | None, address: str | None) -> "Host | None":
    if web or lan:
        from eights.terminal.host import Host  # the server loads slowly

        return Host(lan, port, address)
    for flag, value in ("--port", port), ("--address", address):
        if value is not None:
            raise Misuse(f"{flag} goes with --web or --lan.")
    return None
