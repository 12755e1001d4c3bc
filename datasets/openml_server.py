"""Downloads through the `openml` client, with the deadline that it lacks."""

import logging
import os
import tempfile
import threading
from concurrent.futures import Future
from pathlib import Path
from urllib.parse import urlsplit

from .dataset import DataError
from .downloads import Download

PUBLIC_SERVER = "https://www.openml.org"
DEADLINE = 30.0  # seconds for one dataset


class OpenMLServer:
    """Once the server has failed to answer, it is not asked again."""

    def __init__(self) -> None:
        address = (os.environ.get("REPRO_OPENML_SERVER") or PUBLIC_SERVER).rstrip("/")
        self._address = address if urlsplit(address).path else f"{address}/api/v1/xml"
        self._unreachable: str | None = None

    def download(self, dataset_id: int) -> Download:
        if self._unreachable:
            raise DataError(self._unreachable)
        deadline = _deadline()
        outcome: Future[Download] = Future()
        # The client's own cache is neither atomic nor ever checked again, so it gets a throwaway one.
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            self._point_client_at(folder)
            # A blocked call cannot be interrupted, only abandoned.
            threading.Thread(target=_ask, args=(dataset_id, outcome), daemon=True).start()
            try:
                return outcome.result(deadline)
            except TimeoutError:
                self._unreachable = f"no answer within {deadline:g} s (REPRO_OPENML_DEADLINE sets this)"
            except OSError:  # which the client's connection errors are
                self._unreachable = "the server cannot be reached"
            except Exception as error:  # a wrong answer surfaces as almost any exception
                detail = " ".join(str(error).split())[:120]
                raise DataError(
                    f"the server's answer was unusable ({type(error).__name__}: {detail})"
                ) from error
        raise DataError(self._unreachable)

    def _point_client_at(self, cache: str) -> None:
        os.environ["OPENML_SKIP_PARQUET"] = "true"  # only the ARFF is checked against its checksum
        import openml  # takes seconds

        openml.config.server = self._address
        openml.config.set_root_cache_directory(cache)
        openml.config.set_retry_policy("human", 1)
        logging.getLogger("openml").setLevel(logging.CRITICAL)


def _deadline() -> float:
    try:
        return float(os.environ.get("REPRO_OPENML_DEADLINE") or DEADLINE)
    except ValueError:
        raise DataError("REPRO_OPENML_DEADLINE must be a number of seconds") from None


def _ask(dataset_id: int, outcome: Future[Download]) -> None:
    import openml

    try:
        found = openml.datasets.get_dataset(dataset_id, download_data=True)
        hidden = [name for name in [found.row_id_attribute, *(found.ignore_attribute or [])] if name]
        text = Path(str(found.data_file)).read_text("utf-8")
        outcome.set_result(Download(f"OpenML {dataset_id}", text, found.default_target_attribute, hidden))
    except Exception as error:
        outcome.set_exception(error)
