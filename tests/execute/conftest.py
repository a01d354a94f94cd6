import pytest

from mlir_conformance.toolchains.select import get_build


@pytest.fixture(scope="session")
def build():
    return get_build("22")
