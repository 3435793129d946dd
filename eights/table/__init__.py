"""The full-screen table. It draws what one seat may know, and holds no rule and no storage.

the story's steps -> a script (playing, replaying) -> a picture -> its layout -> the terminal (app)
"""

from eights.table.playing import Setting, play
from eights.table.replaying import Replay

__all__ = ["Replay", "Setting", "play"]
