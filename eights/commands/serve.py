"""eights serve"""

from typing import Annotated

import eights
from eights.terminal import screen
from eights.terminal.arguments import Db, command_line, option
from eights.terminal.hosting import AtAddress, OnLan, Port
from eights.text import host as said


def command(
    lan: OnLan = False,
    port: Port = None,
    address: AtAddress = None,
    new_link: Annotated[bool, option("--new-link", None, "Shut the old link out.")] = False,
    db: Db = None,
) -> None:
    """Host an evening on phones, at one link.

    Examples:
      eights serve --lan
      eights serve --port 8000 --address https://cards.example.org
    """
    from eights.terminal.host import Host  # it loads the server, which `--help` does without

    with eights.Store(db) as store:
        host = Host(lan, port, address, new_link)
        host.check(store)
        flags = [flag for flag in host.flags if flag != "--web"]
        goodbye = said.goodbye(command=command_line(store, db, "serve", *flags))
        try:
            host.serve(store)
        except KeyboardInterrupt:
            screen.last_word(goodbye)
            raise
        screen.last_word(goodbye)
