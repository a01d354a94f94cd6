"""The settings of every property-based test: the same examples each time, and no clock."""

from hypothesis import HealthCheck, settings


def seeded(examples=100):
    return settings(
        derandomize=True, max_examples=examples, deadline=None, suppress_health_check=[HealthCheck.too_slow]
    )
