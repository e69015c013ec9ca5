import logging

import pytest

from tests.server.web.site import running_site


@pytest.fixture(params=["direct", "asgi"])
def outlet(request):
    return request.param


@pytest.fixture
async def site(outlet, caplog):
    async with running_site(outlet=outlet) as site:
        yield site
    faults = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not faults
