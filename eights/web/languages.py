"""Which language a browser reads."""

import re

from babel import Locale
from starlette.requests import HTTPConnection

from eights.text.language import ENGLISH, capitalised, languages

LANGUAGE_COOKIE = "language"


def language_of(request: HTTPConnection) -> str:
    """The one that its person chose, or else the first that the browser lists: "de-AT,en;q=0.5"."""
    listed = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("accept-language", "").lower())
    wanted = [request.cookies.get(LANGUAGE_COOKIE, ""), *listed]
    return next((code for code in wanted if code in languages()), ENGLISH)


def own_names() -> list[tuple[str, str]]:
    """Each language as it calls itself, so that whoever reads no other can find it."""
    return [(capitalised(Locale.parse(code).display_name or code), code) for code in languages()]
