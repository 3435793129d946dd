"""If one fails after a change of wording, run `python -m tests.catalogues` and translate."""

import pytest

from eights.text.language import languages
from tests.catalogues import faults, read

TRANSLATED = languages()[1:]


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_catalogue_has_every_sentence_with_its_places_and_no_other(code):
    assert faults(read(code)) == []


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_label_fits_on_its_card(code):
    labels = [each.string for each in read(code) if "five letters" in str(each.auto_comments)]

    assert len(labels) == 5
    assert max(map(len, labels)) <= 5


def test_each_kind_of_fault_is_found():
    catalogue = read("de")
    catalogue.delete("Hint")
    catalogue.add("Shuffle", "Mischen")
    catalogue["Rules"].flags.add("fuzzy")
    catalogue["{count} card"].string = "{count} Karte", ""
    catalogue["{name} passed."].string = "{Name} passt."

    assert faults(catalogue) == [
        "has no finished translation of 'Rules'",
        "has no finished translation of '{count} cards'",
        "has other places than '{name} passed.'",
        "lacks 'Hint'",
        "no longer needs 'Shuffle'",
    ]
