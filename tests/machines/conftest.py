"""These start Ray and torchrun, so they run only where there is no network but loopback.

`scripts/test-tools -s ray` sees to that.
"""

import socket

import pytest


@pytest.fixture(scope="module", autouse=True)
def only_loopback():
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        pytest.skip("run these with scripts/test-tools -s ray")
