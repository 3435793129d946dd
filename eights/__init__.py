"""Crazy Eights, event-sourced. These names are all that a front end may use: see docs/python.md."""

from eights.analysis.coach import coach
from eights.analysis.coaching import Coaching, Decision
from eights.analysis.failure import FailedGame
from eights.analysis.hint import Hint, hint
from eights.analysis.household import Rivalry, games_won, tally
from eights.analysis.move_clock import MOVE_TIME
from eights.analysis.review import Review, review
from eights.analysis.series import Outcome
from eights.analysis.simulate import Results, simulate
from eights.analysis.stats import Stats, Tally, stats
from eights.analysis.tournament import Matchup, Ranking, Standing, tournament
from eights.audit.report import Findings, Report
from eights.bots import BOTS, classic, expert, first_fit, master, novice
from eights.engine.cards import DECK, JOKERS, RANKS, SUITS
from eights.engine.effects import Effect
from eights.engine.errors import BotError, IllegalMove, Refusal
from eights.engine.events import (
    Buried,
    Called,
    Dealt,
    Declared,
    Drew,
    Ended,
    Event,
    Fined,
    Forgot,
    Forked,
    Hinted,
    Looked,
    Paid,
    Passed,
    Peeked,
    Penalised,
    Played,
    Reshuffled,
    Resigned,
    Reversed,
    RoundEnded,
    Shuffled,
    Skipped,
    Started,
    Stayed,
    TookBack,
    TurnedUp,
    WentAgain,
    Withdrew,
)
from eights.engine.options import MOST_PLAYERS, NAMED_RULES, Options
from eights.engine.state import State
from eights.engine.view import Bot, Move, Table, View
from eights.game.game import Game
from eights.game.imagine import imagine
from eights.game.importing import Arrival, audit_export, from_export
from eights.game.listing import Entry
from eights.game.saved import SavedGame
from eights.game.since import Logged
from eights.game.viewer import Line, Moment, Viewer
from eights.rule_sets import load_rules, rule_names, save_rules
from eights.store.chain import iso_time
from eights.store.errors import Busy, Fault, MovedOn
from eights.store.export import LARGEST_EXPORT
from eights.store.hosting import Hosting
from eights.store.reading import Commit
from eights.story.faces import SUIT_ORDER, Face, face_of
from eights.story.narrator import Sentence
from eights.story.scene import Ending, Offer, Place, Scene, scene_of
from eights.story.steps import Step, Story
from eights.upkeep.backup import Backup, backup
from eights.upkeep.restore import Restored, restore
from eights.upkeep.store import Store, load
from eights.workers import Progress

__version__ = "3.0.0"
__all__ = [
    "BOTS",
    "DECK",
    "JOKERS",
    "LARGEST_EXPORT",
    "MOST_PLAYERS",
    "MOVE_TIME",
    "NAMED_RULES",
    "RANKS",
    "SUITS",
    "SUIT_ORDER",
    "Arrival",
    "Backup",
    "Bot",
    "BotError",
    "Buried",
    "Busy",
    "Called",
    "Coaching",
    "Commit",
    "Dealt",
    "Decision",
    "Declared",
    "Drew",
    "Effect",
    "Ended",
    "Ending",
    "Entry",
    "Event",
    "Face",
    "FailedGame",
    "Fault",
    "Findings",
    "Fined",
    "Forgot",
    "Forked",
    "Game",
    "Hint",
    "Hinted",
    "Hosting",
    "IllegalMove",
    "Line",
    "Logged",
    "Looked",
    "Matchup",
    "Moment",
    "Move",
    "MovedOn",
    "Offer",
    "Options",
    "Outcome",
    "Paid",
    "Passed",
    "Peeked",
    "Penalised",
    "Place",
    "Played",
    "Progress",
    "Ranking",
    "Refusal",
    "Report",
    "Reshuffled",
    "Resigned",
    "Restored",
    "Results",
    "Reversed",
    "Review",
    "Rivalry",
    "RoundEnded",
    "SavedGame",
    "Scene",
    "Sentence",
    "Shuffled",
    "Skipped",
    "Standing",
    "Started",
    "State",
    "Stats",
    "Stayed",
    "Step",
    "Store",
    "Story",
    "Table",
    "Tally",
    "TookBack",
    "TurnedUp",
    "View",
    "Viewer",
    "WentAgain",
    "Withdrew",
    "audit_export",
    "backup",
    "classic",
    "coach",
    "expert",
    "face_of",
    "first_fit",
    "from_export",
    "games_won",
    "hint",
    "imagine",
    "iso_time",
    "load",
    "load_rules",
    "master",
    "novice",
    "restore",
    "review",
    "rule_names",
    "save_rules",
    "scene_of",
    "simulate",
    "stats",
    "tally",
    "tournament",
]
