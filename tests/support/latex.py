import shutil
import subprocess

import pytest


def compile_latex(body, package, folder):
    """pdflatex's log for a document with this body, which must compile."""
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex")
    document = (
        f"\\documentclass{{article}}\\usepackage{{{package}}}\n\\begin{{document}}\n{body}\\end{{document}}\n"
    )
    (folder / "test.tex").write_text(document)
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "test.tex"]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert result.returncode == 0, result.stdout[-1500:]
    return result.stdout
