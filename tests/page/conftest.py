import pytest

from tests.chromium import chromium as chromium


@pytest.fixture
def visit(chromium, tmp_path):
    """Opens a page as a file. The test fails if it logs anything or asks for anything else."""
    file, tabs, complaints = tmp_path / "game.html", [], []

    def note_request(request):
        if request.url.partition("#")[0] != file.as_uri():
            complaints.append(request.url)

    def visit(page, link="", width=1280, height=900, **more):
        file.write_text(page, encoding="utf-8")
        size = {"width": width, "height": height}
        tabs.append(tab := chromium.new_page(viewport=size, reduced_motion="reduce", **more))
        tab.on("console", lambda message: complaints.append(message.text))
        tab.on("pageerror", lambda error: complaints.append(error.message))
        tab.on("request", note_request)
        tab.goto(file.as_uri() + link)
        return tab

    yield visit
    for tab in tabs:
        tab.close()
    assert complaints == []
