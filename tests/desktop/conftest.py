import pytest

from assistant.api import Assistant
from testbed import apps


@pytest.fixture
def assistant(desktop):
    with desktop.entered(), Assistant() as ours:
        yield ours


@pytest.fixture
def site():
    with apps.Site() as served:
        yield served
