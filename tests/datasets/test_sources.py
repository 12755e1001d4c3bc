import hashlib
import io
import socket
import zipfile

import pytest

from repro.datasets import CATALOGUE, DataError, Entry, ReadOptions, Sources, wheels
from support.commands import repro
from support.openml_stand_in import serving

ROWS = "".join(f"{i % 7},{i / 4},{'yes' if i < 10 else 'no'}\n" for i in range(30))
ARFF = f"@relation t\n@attribute a real\n@attribute b real\n@attribute c {{yes,no}}\n@data\n{ROWS}".encode()
TOY = Entry(
    "toy",
    [],
    "",
    30,
    [85, 108.75],
    "",
    {"no": 20, "yes": 10},
    file="toy.arff",
    openml=7,
    wheel="toys/toy.csv",
)
FAULTS = ["refused", "silence", "status 500", "html", "wrong checksum", "truncated", "truncated, no checksum"]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("REPRO_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setitem(CATALOGUE, "toy", TOY)
    return tmp_path / "cache"


@pytest.fixture
def server(cache, monkeypatch):
    with serving(ARFF) as stand_in:
        monkeypatch.setenv("REPRO_OPENML_SERVER", stand_in.address)
        yield stand_in


@pytest.fixture
def wheel(monkeypatch):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as file:
        file.writestr("toys/toy.csv", ROWS.replace("yes", "1").replace("no", "0"))
    monkeypatch.setitem(wheels.PINS, "toys", ("toys==1", hashlib.sha256(archive.getvalue()).hexdigest()))
    monkeypatch.setattr(wheels, "_pip_download", lambda requirement: archive.getvalue())


def break_server(server, fault, monkeypatch):
    server.fault = fault
    if fault == "silence":
        monkeypatch.setenv("REPRO_OPENML_DEADLINE", "0.5")
    if fault == "refused":
        with socket.create_server(("127.0.0.1", 0)) as closed:
            monkeypatch.setenv("REPRO_OPENML_SERVER", f"http://127.0.0.1:{closed.getsockname()[1]}")


def test_openml_serves_once_and_then_the_cache(server):
    first, second = Sources().load("toy"), Sources().load("toy")
    assert (first.source, second.source) == ("OpenML 7", "the cache, from OpenML 7")
    assert first.digest == second.digest
    assert server.requests == ["/api/v1/xml/data/7", "/7.arff"]


def test_the_data_folder_comes_first_unless_its_file_is_wrong(server, tmp_path):
    (tmp_path / "toy.arff").write_bytes(ARFF)
    assert "data folder" in Sources(tmp_path).load("toy").source and not server.requests
    (tmp_path / "toy.arff").write_bytes(ARFF[:-50])
    assert Sources(tmp_path).load("toy").source == "OpenML 7"


def test_bupa_takes_the_column_that_openml_hides(server, data_dir):
    server.arff = (data_dir / "liver-disorders.arff").read_bytes()
    server.extra = "<oml:default_target_attribute>drinks</oml:default_target_attribute>"
    server.extra += "<oml:ignore_attribute>selector</oml:ignore_attribute>"
    assert Sources().load("bupa").digest == CATALOGUE["bupa"].digest
    by_id = Sources().load_openml(8, ReadOptions(task="regression"))
    assert (by_id.target_name, list(by_id.table)) == ("drinks", ["mcv", "alkphos", "sgpt", "sgot", "gammagt"])


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_gives_one_message_and_caches_nothing(server, cache, fault, monkeypatch):
    break_server(server, fault, monkeypatch)
    with pytest.raises(DataError, match=r"(?s)OpenML 7: .*openml.org/d/7.*toy.arff.*--data-dir") as error:
        Sources().load("toy")
    assert ("no answer within 0.5 s" in str(error.value)) == (fault == "silence")
    assert not list(cache.rglob("*.*"))


@pytest.mark.parametrize("fault", FAULTS)
def test_fetch_falls_back_on_the_wheel(server, wheel, fault, monkeypatch):
    break_server(server, fault, monkeypatch)
    assert "toy: the wheel toys==1" in repro("data", "fetch", "--dataset", "toy").stdout
    assert Sources(offline=True).load("toy").class_counts == TOY.classes


def test_a_wheel_with_another_hash_is_refused(cache, wheel, server, monkeypatch):
    server.fault = "status 500"
    monkeypatch.setitem(wheels.PINS, "toys", ("toys==1", "0" * 64))
    assert "pinned hash" in repro("data", "fetch", "--dataset", "toy", status=1).stderr


def test_the_deadline_is_paid_once(server, monkeypatch):
    break_server(server, "silence", monkeypatch)
    sources = Sources()
    for name in ("toy", "heart", "sonar"):
        with pytest.raises(DataError, match="no answer"):
            sources.load(name)
    assert len(server.requests) == 1


@pytest.mark.parametrize("damage", [lambda text: text[:200], lambda text: text.replace("0.25", "0.251")])
def test_a_damaged_cache_is_replaced(server, cache, damage):
    digest, path = Sources().load("toy").digest, cache / "datasets" / "toy.json"
    path.write_text(damage(path.read_text()))
    again = Sources().load("toy")
    assert (again.source, again.digest) == ("OpenML 7", digest)


def test_offline_opens_no_connection(server, monkeypatch):
    monkeypatch.setattr(wheels, "_pip_download", pytest.fail)
    assert "--offline" in repro("data", "fetch", "--offline", status=1).stderr
    assert "--offline" in repro("epunn", "--dataset", "openml:7", env={"REPRO_OFFLINE": "1"}, status=1).stderr
    assert not server.requests
