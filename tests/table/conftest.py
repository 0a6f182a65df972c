import pytest
from fastapi.testclient import TestClient

from intrigue_agents.table.app import application
from intrigue_agents.table.lobby import Lobby
from intrigue_agents.table.roster import Roster


@pytest.fixture
def lobby(tmp_path):
    lobby = Lobby(Roster(["scripted"]), tmp_path / "saved", pace=0)
    yield lobby
    lobby.close()


@pytest.fixture
def client(lobby):
    with TestClient(application(lobby), base_url="http://127.0.0.1:8765") as client:
        yield client
