import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture
def brick_file(tmp_path):
    path = tmp_path / "brick.toml"
    path.write_text(
        'name = "brick wall"\nperiods = [[2, 0], [1, 1]]\n'
        "tiles = [\n  [[0, 0], [2, 0], [2, 1], [0, 1]],\n]\n"
    )
    return path
