"""The tutorial's commands run, and give what it promises."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from harness import QDD, code_blocks


def test_tutorial(tmp_path: Path) -> None:
    path = os.pathsep.join([str(QDD.parent), str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path}
    printed: dict[str, str] = {}
    for language, code in code_blocks("tutorial.md"):
        if language == "python":
            (tmp_path / code.splitlines()[0].removeprefix("# ")).write_text(code)
            continue
        for command in code.splitlines():
            done = subprocess.run(
                command, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False
            )
            assert done.returncode == 0, f"{command}\n{done.stderr}"
            printed[" ".join(command.split()[:2])] = done.stdout + done.stderr

    def figure(command: str, pattern: str) -> float:
        found = re.search(pattern.replace("N", r"(-?[\d.]+)", 1), printed[command], re.IGNORECASE)
        assert found, printed[command]
        return float(found[1])

    exact, verified = figure("python molecule.py", "PySCF: N"), figure("python verify.py", "Qiskit: N")
    assert exact == pytest.approx(-7.8449, abs=5e-5)
    assert figure("qdd exact", "ground.*?N") == pytest.approx(exact, abs=1e-7)
    assert figure("qdd energy", "N") == pytest.approx(verified, abs=1e-10)
    assert -1e-7 < verified - exact <= 1.6e-3
    assert figure("qdd export", "N cnots") == figure("python verify.py", "cnots: N")
