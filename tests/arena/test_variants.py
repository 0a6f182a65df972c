import json

import pyarrow.parquet as pq
import pytest

import intrigue
from intrigue_agents import match, tournament


@pytest.mark.parametrize("spec", intrigue.variants())
def test_every_variant_gets_a_report_and_a_dataset(spec, tmp_path):
    game = intrigue.load(spec, max_rounds=3)
    result = tournament(game, ["random", "scripted"], 6, out=tmp_path / "t")
    json.dumps(result.to_dict(), allow_nan=False)
    assert all(each["games"] == result.games >= 6 for each in result.ratings.values())
    assert len(result.seats) == game.num_players
    page = (tmp_path / "t/report.html").read_text(encoding="utf-8")
    assert page.count("<section>") == len(result.behaviour)

    match(game, "random", "random", 1, dataset=tmp_path / "d.parquet")
    first = pq.read_table(tmp_path / "d.parquet").slice(0, 1).to_pylist()[0]
    for name, truth in game.new_state(first["seed"]).secrets().items():
        assert first[f"secret_{name}"] == truth.tolist()
