"""From the names that a user gives to builds."""

from mlir_conformance.toolchains import built_in, names
from mlir_conformance.toolchains.build import Build


def get_build(name: str, config: object = None) -> Build:
    if names.RELEASE.fullmatch(name):
        return built_in.get_release(name)
    return built_in.get(name, insist=True)
