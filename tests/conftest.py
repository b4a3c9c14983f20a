import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpora():
    """The folder that holds open/ and research/. Tests that ask for it are skipped without it."""
    if "WENMAI_CORPORA" not in os.environ:
        pytest.skip("WENMAI_CORPORA is not set")
    return Path(os.environ["WENMAI_CORPORA"])
