import os

import pytest


def need(found, remedy):
    """Without its tool a test is skipped, except in CI, which installs them all."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(remedy)
