"""A build, with what probing found out about it."""

from dataclasses import dataclass

from .build import Build


@dataclass(frozen=True)
class Toolchain:
    build: Build
    # Abilities, the ids of the changes that it has, and those of the ops and `pass:NAME`s asked about.
    facts: frozenset[str]
    # Changes whose probe disagrees with the release that `changes.yaml` declares, each with the reason.
    contradictions: tuple[tuple[str, str], ...] = ()

    @property
    def name(self) -> str:
        return self.build.name
