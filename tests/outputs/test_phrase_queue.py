from tablehand.outputs.speech.phrase_queue import PhraseQueue
from tests.outputs.listening import ACCENT


def texts(queue, with_plan=True):
    return [text for text, _ in iter(lambda: queue.next(with_plan), None) if text]


def test_the_next_tap_comes_first_and_the_plan_last_each_phrase_once():
    queue = PhraseQueue(ACCENT)
    queue.follow([["plan", "plan"], ["later"]], ACCENT)
    queue.want(["missed"], ACCENT, next_turn=False)
    queue.want(["next"], ACCENT, next_turn=True)
    assert (texts(queue, with_plan=False), queue.share_done) == (["next", "missed"], 0)
    assert (texts(queue), queue.share_done) == (["plan", "later"], 1)


def test_a_game_that_fails_loses_only_its_own_stage():
    queue = PhraseQueue(ACCENT)
    queue.follow([map("{missing}".format, "a"), ["next game"]], ACCENT)
    assert texts(queue) == ["next game"]


def test_another_speed_drops_all_that_waited():
    queue = PhraseQueue(ACCENT)
    queue.follow([["plan"]], ACCENT)
    queue.want(["quick"], ACCENT._replace(speed=140), next_turn=False)
    assert texts(queue) == ["quick"]
