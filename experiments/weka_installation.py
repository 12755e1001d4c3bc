"""Finding Weka, which is optional."""

import hashlib
import os
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

_DEBIAN_JAR = "/usr/share/java/weka.jar"
HOW_TO_INSTALL = (
    "Install it with `apt-get install weka default-jre-headless`, or put Java 11 or later on PATH and name "
    "Weka 3.6's weka.jar in WEKA_JAR."
)


def weka_jar() -> Path | None:
    """Weka's jar, if it and Java are both here."""
    jar = Path(os.environ.get("WEKA_JAR") or _DEBIAN_JAR)
    return jar if jar.is_file() and shutil.which("java") else None


@cache
def weka_versions() -> dict[str, str]:
    if (jar := weka_jar()) is None:
        return {"weka": "absent"}
    banner = subprocess.run(["java", "-version"], capture_output=True, text=True).stderr
    major = re.search(r'version "(\d+)', banner)
    digest = hashlib.sha256(jar.read_bytes()).hexdigest()[:12]
    return {"weka": f"{jar.resolve().name} {digest}", "java": major[1] if major else "unknown"}
