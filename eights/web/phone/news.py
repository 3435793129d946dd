"""A game's steps and rules, in the form in which the phone's scripts take them."""

from typing import Any

from msgspec import structs

from eights import Options, Step, Story, View, face_of
from eights.page.parts import faces_in
from eights.story.faces import in_order
from eights.text.rules import rule_lines

_FIELDS = "kind", "seat", "seq", "played", "drawn", "skipped", "sentences", "scene"
_STEPS_AT_FIRST = 12  # a browser that was away and has missed more jumps ahead


def rules_with_cards(options: Options) -> list[dict[str, Any]]:
    return [
        {"text": text, "cards": {card: face_of(card, options) for card in in_order(cards)}}
        for text, cards in rule_lines(options)
    ]


def steps_for_phone(story: Story, kept: list[Step], after: int, options: Options) -> dict[str, Any]:
    """The steps after the event with this number, each with a `recap` of its turn so far.

    After 0 they are the last few, and the `earlier` turns of their round come as sentences alone.
    """
    steps = [step for step in kept if step.seq > after] if after else kept[-_STEPS_AT_FIRST:]

    def recap(last: Step) -> dict[str, Any]:
        round, turn = last.scene.round, last.turn
        so_far = [
            s for s in kept if s.turn == turn and s.scene.round == round and s.seq <= last.seq
        ]
        return {"round": round, "turn": turn, "sentences": story.recap(so_far)}

    before = [] if after else kept[:-_STEPS_AT_FIRST]
    turn_ends = {step.turn: step for step in before if step.scene.round == steps[0].scene.round}
    return {
        "steps": [
            {field: getattr(step, field) for field in _FIELDS}
            | {"recap": recap(step), "call_is_due": _call_is_due(step)}
            # Only the newest offer can still be taken up, and a large hand's is long.
            | ({} if step is steps[-1] else {"scene": structs.replace(step.scene, offer=None)})
            for step in steps
        ],
        "earlier": list(map(recap, turn_ends.values())),
        "faces": faces_in((step.scene for step in steps), options),
    }


def _call_is_due(step: Step) -> bool:
    """For a person who has asked to be reminded."""
    if (offer := step.scene.offer) is None or not offer.may_call or offer.called:
        return False
    moves = [*offer.cards, *offer.suits, *filter(None, [offer.draw_or_pass])]
    view = View(offer.seat, step.scene.places[offer.seat].hand or [], moves, step.moments[-1].table)
    return any(map(view.leaves_one, moves))
