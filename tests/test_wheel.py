import os
import subprocess
import sys
import tarfile
import zipfile

import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder

from tests.running import ANSWERS, ROOT, SAMPLE, TRANSCRIPT


@pytest.mark.slow
def test_the_wheel_holds_one_name_and_works_outside_the_checkout(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        archive.extractall(tmp_path / "100% site")
    assert {name.split("/")[0] for name in names if ".dist-info" not in name} == {"eights"}
    files = [*ROOT.glob("migrations/**/*.py"), ROOT / "migrations" / "script.py.mako"]
    migrations = {f"eights/_{path.relative_to(ROOT)}" for path in files}
    assert {name for name in names if "_migrations" in name} == migrations
    sources = (ROOT / "eights").rglob("*.*")
    assert {str(p.relative_to(ROOT)) for p in sources if p.suffix != ".pyc"} <= set(names)

    script = "import eights.commands.main as m; assert '100% site' in m.__file__; m.main()"
    played = subprocess.check_output(
        [sys.executable, "-c", script, *SAMPLE],
        input=ANSWERS.read_bytes(),
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "100% site")},
    )
    assert played == TRANSCRIPT.read_bytes()


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="only a clone has tracked files")
def test_the_sdist_leaves_out_whatever_else_lies_in_a_checkout(tmp_path):
    tracked = subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True).splitlines()
    strays = [
        "my.db",
        "notes.txt",
        "mine.py",
        "game.json",
        "docs/game.html",
        "eights/x.db",
        "tests/x.db",
    ]
    for name in *tracked, *strays:
        (copy := tmp_path / "clone" / name).parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes((ROOT / name).read_bytes() if name in tracked else b"private")
    for command in ["init", "-q"], ["add", "--force", *tracked]:
        subprocess.check_call(["git", *command], cwd=tmp_path / "clone")
    [sdist] = SdistBuilder(str(tmp_path / "clone")).build(directory=str(tmp_path))
    with tarfile.open(sdist) as archive:
        assert {name.partition("/")[2] for name in archive.getnames()} == {*tracked, "PKG-INFO"}
