"""Settings for every test."""

from hypothesis import HealthCheck, settings

# The same examples on every run and every machine, however slow it is.
settings.register_profile(
    "boardkit",
    derandomize=True,
    max_examples=25,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("boardkit")
