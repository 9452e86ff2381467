"""Programs and data that tests use as oracles. A developer may lack them, but CI may not."""

import os
import shutil

import pytest


def lacking(cause):
    """Skip the test, or fail it if `CI` is set."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{cause}: see docs/development.md")


def program(name):
    """The path of an installed program. Debian keeps engines off root's PATH."""
    return shutil.which(name) or shutil.which(name, path="/usr/games") or lacking(f"{name} is not installed")
