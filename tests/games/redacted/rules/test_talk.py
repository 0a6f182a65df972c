"""Statements and the referee's record of them."""

import pytest

import intrigue
from tests.games.redacted.arrange import arrange, events, legal, load, offered, outcome, play


def record(state, statement):
    """Whether the statement was true, and whether the speaker knew."""
    event = events(play(state, statement), statement.split(":")[0].replace("say", "said"))[-1]
    return event["true"], event["knew"]


def talking(**position):
    return arrange(["kitchen", "office"], talk=True, **position)


def test_each_turn_opens_with_one_statement_or_silence():
    state = talking()
    assert "pass" in legal(state)
    assert not offered(state, "go")
    assert not offered(play(state, "say-bomb:+1"), "say-bomb")
    assert offered(play(state, "go:vault", "pass"), "say-bomb")


def test_talk_is_on_by_default_and_can_be_switched_off():
    assert offered(intrigue.load("redacted_v0").new_state(0), "say-team")
    assert not offered(load(talk=False).new_state(0), "say-team")


@pytest.mark.parametrize(
    ("mission", "teams", "dossiers", "bombs", "pacts"),
    [
        ("classic", 4 * 2, 4 * 2, 4, 0),
        ("two-man-rule", 4 * 2, 0, 0, 0),
        ("interpol", 5 * 3, 5 * 2, 5, 0),
        ("pact", 3 * 3, 3 * 3, 3, 3),
        ("danger-zone", 0, 0, 0, 0),
    ],
)
def test_each_mission_has_its_statements(mission, teams, dossiers, bombs, pacts):
    state = talking(mission=mission)
    counts = [len(offered(state, f"say-{kind}")) for kind in ("team", "dossier", "bomb", "pact")]
    assert counts == [teams, dossiers, bombs, pacts]


def test_a_statement_counts_seats_from_the_speaker():
    state = play(talking(turn=3), "say-team:+2-red")
    assert events(state, "said-team")[0]["target"] == 1


@pytest.mark.parametrize(
    ("statement", "true", "knew"),
    [
        ("say-team:+0-red", True, True),
        ("say-team:+0-blue", False, True),
        ("say-team:+1-blue", True, False),
        ("say-team:+1-red", False, False),
        ("say-bomb:+0", False, True),
        ("say-bomb:+1", True, False),
        ("say-bomb:+2", False, True),  # all can see that this hand is empty
        ("say-dossier:+0-blue", True, True),
        ("say-dossier:+1-blue", False, True),
        ("say-dossier:+1-red", False, False),
    ],
)
def test_the_referee_tells_a_lie_from_a_mistake(statement, true, knew):
    assert record(talking(items={0: ["blue-dossier"], 1: ["bomb"]}), statement) == (true, knew)


def test_holding_includes_an_unopened_briefcases_content():
    state = talking(items={0: ["red-briefcase"]}, briefcases={"red": "bomb"})
    assert record(state, "say-bomb:+0") == (True, False)


def test_a_speaker_knows_a_loyalty_that_a_hack_showed():
    state = play(arrange(["kitchen", "computer"], talk=True), "pass", "go:radio")
    assert record(outcome(state, "call:red", card="red"), "say-team:+3-blue") == (False, True)


def test_a_speaker_who_found_the_partner_knows_the_opponents():
    state = arrange(["kitchen", "computer"], loyalties=["red", "red", "blue", "blue"], talk=True)
    state = outcome(play(state, "pass", "go:radio"), "call:red", card="red")
    assert record(state, "say-team:+1-blue") == (True, True)


def test_a_speaker_knows_a_hand_that_the_xray_showed():
    state = arrange(["gallery", "xray"], items={0: ["bomb"]}, talk=True)
    assert record(play(state, "pass", "go:helipad", "pass"), "say-bomb:+3") == (True, True)


def test_a_wanted_spy_is_of_their_nation():
    assert record(talking(mission="interpol", turn=1), "say-team:+0-red") == (True, True)


@pytest.mark.parametrize(
    ("letters", "nation", "true", "knew"),
    [
        ([], "red", True, False),
        ([], "green", False, False),
        (["red-letter"], "red", True, True),
        (["red-letter"], "blue", True, False),
        (["red-letter", "blue-letter"], "green", False, True),
    ],
)
def test_the_letters_tell_who_is_in_the_pact(letters, nation, true, knew):
    assert record(talking(mission="pact", items={0: letters}), f"say-pact:{nation}") == (true, knew)


def test_statements_bind_nobody():
    assert legal(play(talking(), "say-team:+0-blue")) == legal(play(talking(), "pass"))
