import os
import subprocess
import sys
import zipfile

from hatchling.builders.wheel import WheelBuilder

from tests.running import ANSWERS, ROOT, SAMPLE, TRANSCRIPT


def test_the_wheel_holds_one_name_and_works_outside_the_checkout(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        archive.extractall(tmp_path / "100% site")
    assert {name.split("/")[0] for name in names if ".dist-info" not in name} == {"eights"}
    migrations = {f"eights/_{path.relative_to(ROOT)}" for path in ROOT.glob("migrations/**/*.py")}
    assert {name for name in names if "_migrations" in name} == migrations

    script = "import eights.terminal.main as m; assert '100% site' in m.__file__; m.main()"
    played = subprocess.check_output(
        [sys.executable, "-c", script, *SAMPLE],
        input=ANSWERS.read_bytes(),
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "100% site")},
    )
    assert played == TRANSCRIPT.read_bytes()
