"""The names that users are promised. docs/python.md and docs/own-bots.md explain each."""

from . import notation as notation, rulebook as rulebook, words as words
from .arena.failure import FailedGame as FailedGame
from .arena.move_clock import MOVE_TIME as MOVE_TIME
from .arena.series import Outcome as Outcome, Results as Results
from .arena.simulate import simulate as simulate
from .arena.tournament import (
    Matchup as Matchup,
    Ranking as Ranking,
    Standing as Standing,
    tournament as tournament,
)
from .audit.report import Findings as Findings, Report as Report
from .bots import (
    BOTS as BOTS,
    classic as classic,
    expert as expert,
    first_fit as first_fit,
    master as master,
    novice as novice,
)
from .coaching.coach import coach as coach
from .coaching.hint import hint as hint
from .coaching.review import review as review
from .engine.cards import DECK as DECK, JOKERS as JOKERS, RANKS as RANKS, SUITS as SUITS
from .engine.effects import Effect as Effect
from .engine.errors import BotError as BotError, IllegalMove as IllegalMove, Refusal as Refusal
from .engine.events import (
    Buried as Buried,
    Called as Called,
    CameBack as CameBack,
    Dealt as Dealt,
    Declared as Declared,
    Drew as Drew,
    Ended as Ended,
    Event as Event,
    Fined as Fined,
    Forgot as Forgot,
    Forked as Forked,
    Hinted as Hinted,
    Looked as Looked,
    MayPlay as MayPlay,
    Paid as Paid,
    Passed as Passed,
    Peeked as Peeked,
    Penalised as Penalised,
    Played as Played,
    Reshuffled as Reshuffled,
    Resigned as Resigned,
    Reversed as Reversed,
    RoundEnded as RoundEnded,
    Shuffled as Shuffled,
    Skipped as Skipped,
    Started as Started,
    Stayed as Stayed,
    StoodIn as StoodIn,
    TookBack as TookBack,
    TurnedUp as TurnedUp,
    WentAgain as WentAgain,
    Withdrew as Withdrew,
)
from .engine.named_rules import NAMED_RULES as NAMED_RULES
from .engine.options import MOST_PLAYERS as MOST_PLAYERS, Options as Options
from .engine.state import State as State
from .engine.table import Move as Move, Table as Table
from .engine.view import Bot as Bot, View as View
from .game.game import Game as Game
from .game.imagine import imagine as imagine
from .game.importing import (
    Arrival as Arrival,
    audit_export as audit_export,
    from_export as from_export,
)
from .game.listing import Entry as Entry
from .game.saved import SavedGame as SavedGame
from .game.since import Logged as Logged
from .game.store import Store as Store, load as load
from .game.viewer import Line as Line, Moment as Moment, Viewer as Viewer
from .statistics.household import Rivalry as Rivalry, games_won as games_won, tally as tally
from .statistics.personal import Stats as Stats, Tally as Tally, stats as stats
from .store.chain import iso_time as iso_time
from .store.errors import Busy as Busy, Fault as Fault, MovedOn as MovedOn, Replaced as Replaced
from .store.export import LARGEST_EXPORT as LARGEST_EXPORT
from .store.positions import Commit as Commit
from .story.faces import SUIT_ORDER as SUIT_ORDER, Face as Face, face_of as face_of
from .story.scene import (
    Ending as Ending,
    Offer as Offer,
    Place as Place,
    Scene as Scene,
    scene_of as scene_of,
)
from .story.steps import Step as Step, Story as Story
from .text.coach import Coaching as Coaching, Decision as Decision
from .text.hint import Hint as Hint
from .text.narrator import Sentence as Sentence
from .text.review import Review as Review
from .text.rule_sets import (
    load_rules as load_rules,
    rule_names as rule_names,
    save_rules as save_rules,
)
from .upkeep.backup import Backup as Backup, backup as backup
from .upkeep.restore import Restored as Restored, restore as restore
from .workers.pool import Progress as Progress

__version__: str
