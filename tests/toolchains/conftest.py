import shutil
import socket

import pytest


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    cache = tmp_path / "la cache à moi"
    monkeypatch.setenv("MLIR_CONFORMANCE_CACHE", str(cache))
    yield cache
    shutil.rmtree(cache, ignore_errors=True)  # pytest would keep hundreds of megabytes


@pytest.fixture
def go_offline(monkeypatch):
    """A function that sends every request to a proxy of ours, which refuses it."""
    with socket.socket() as proxy:
        proxy.bind(("127.0.0.1", 0))

        def cut():
            for name in ("http_proxy", "https_proxy", "all_proxy"):
                for spelling in (name, name.upper()):
                    monkeypatch.setenv(spelling, f"http://127.0.0.1:{proxy.getsockname()[1]}")
            for name in ("no_proxy", "NO_PROXY"):
                monkeypatch.delenv(name, raising=False)
            monkeypatch.setenv("UV_HTTP_RETRIES", "0")

        yield cut
