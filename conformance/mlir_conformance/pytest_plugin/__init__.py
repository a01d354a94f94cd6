"""The pytest plugin. It is loaded in every project, so it imports nothing of ours until one asks for it."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("mlir-conformance")
    group.addoption("--mlir-conformance", action="store_true", help="collect case files")
    for name, example in (("toolchain", "conda-21"), ("runner", "opt, lit or python")):
        help_text = f"collect case files, and run them on this {name}, such as {example}; may be repeated"
        group.addoption(f"--mlir-{name}", action="append", default=[], metavar="NAME", help=help_text)
        parser.addini(f"mlir_{name}s", f"the default for --mlir-{name}", "args")
    parser.addini("mlir_cases", "folders whose case files and lit tests are collected", "paths")


def pytest_configure(config: pytest.Config) -> None:
    flags = ("mlir_conformance", "mlir_toolchain", "mlir_runner")
    if config.getini("mlir_cases") or any(map(config.getoption, flags)):
        from .collection import Collection

        config.pluginmanager.register(Collection(config))
