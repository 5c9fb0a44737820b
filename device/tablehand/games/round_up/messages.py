"""What Round-up says, and its sounds. In a game alone, "I" is the box."""

from tablehand.games import BELL, BRASS, WOOD, Cue, Message, Words, compose
from tablehand.games import translatable as _
from tablehand.games.round_up import teaching

OPENING = (
    "A storm is coming, and the cattle are all over the range. "
    "Saddle up, and be first to bring sixty home!"
)
_MOO = compose("round-up-moo", BRASS, 0.07, "D3 G3*3", (("none", 0.15), ("mover", 0.2)))
_PEN = compose("round-up-pen", BELL, 0.07, "E5 C5 - G5*2", (("all", 0.3), ("mover", 0.6)))
_STAMPEDE = compose(
    "round-up-stampede",
    WOOD,
    0.04,
    "A4 E4 A4 G4 D4 G4 F4 C4 F4 E4 B3 E4 A3*2",
    (("left", 0.5), ("right", 0.5)),
)
_SHUFFLE = compose(
    "round-up-shuffle", WOOD, 0.03, "C5 G5 D5 A5 E5 B5 F5 C6", (("odd", 0.4), ("even", 0.4))
)


class Say(Words):
    BEGIN = Message(
        "Everyone, shuffle the aces to tens into one face-down pile.",
        Cue.START,
        repeatable=True,
    )
    FIRST_CATTLE = Message("One cow.", _MOO, "", "{count} cattle.", "cattle", repeatable=True)
    CATTLE = Message("That makes {count}.", _MOO, event="cattle", repeatable=True)
    PEN = Message("{who} has {score}.", _PEN, teaching.PEN.text, event="pen")
    STAMPEDE = Message(
        "Stampede! {who}, discard those cards.",
        _STAMPEDE,
        teaching.STAMPEDE.text,
        event="stampede",
        repeatable=True,
    )
    SHUFFLE = Message(
        "{who}, shuffle the discards.",
        _SHUFFLE,
        teaching.SHUFFLE.text,
        event="shuffle",
        repeatable=True,
    )
    LAST_ROUND = Message("Last round!", event="last-round")
    FLIP_FIRST = Message("Nothing to pen yet. {who}, flip a card.", Cue.REFUSED)
    COUNTED = Message("That card is counted already.", Cue.REFUSED)
    DISCARDED = Message("That card belongs with the discards.", Cue.REFUSED)

    MY_TURN = Message("{who}, now flip for me.", None, teaching.ALONE.text, repeatable=True)
    MY_CATTLE = Message("I am at {count}.", _MOO, event="rival-cattle", repeatable=True)
    ONE_MORE = Message("One more for me!", repeatable=True)
    MY_PEN = Message("I pen {count}, and have {score}.", _PEN, event="rival-pen")
    MY_STAMPEDE = STAMPEDE._replace(
        text="My stampede! {who}, discard my cards.", event="rival-stampede"
    )
    YOUR_TURN = Message("Back to you, {who}.")
    NOT_DONE = Message("I am not done. {who}, flip for me.", Cue.REFUSED)
    I_LEAVE = Message("I will just watch now.")
    DISCARD_MINE = Message("{who}, discard my cards.", repeatable=True)
    SCORE = Message("{who} has {score} in the pen.")
    BOTH_SCORES = Message("{who} has {score}, and I have {rival}.")
    YOU_WIN = Message("You beat me, {score} to {rival}!", Cue.WIN)
    I_WIN = Message("I win this one, {rival} to {score}. Good riding!", Cue.CHIME)
    LEVEL = Message("We both have {score}!", Cue.WIN)

    CARD_BACK = Message("{who}, put that card back on the pile.")
    CARDS_BACK = Message("{who}, take your cards back from the discards.")
    TURN_BACK = Message("{who}, fetch those cards. The last goes on the pile.")
    MY_CARD_BACK = Message("{who}, put my card back, then flip for me.")
    MY_TURN_BACK = Message("{who}, fetch my cards. The last goes on the pile.")
    SHUFFLE_BACK = Message("{who}, unshuffle: the pile is just {card:the}.")
    HOW_TO_MOVE = Message("Flip and tap a card, or tap GO to pen.")

    # The rest are said only while stories are on: see narration.py.
    NOW = CATTLE._replace(text="Now {count}.")
    UP_TO = CATTLE._replace(text="Up to {count}.")
    DARE = CATTLE._replace(text="{count}! Dare you go on?")
    BIG_HERD = CATTLE._replace(text="{count}! What a herd!")
    RESTLESS = CATTLE._replace(text="{count}! They are getting restless.")
    ENOUGH = CATTLE._replace(text="{count}! Pen them, and you reach sixty!")
    ENOUGH_TO_LEAD = CATTLE._replace(text="{count}! Pen them, and you lead!")
    PEN_HOLDS = PEN._replace(text="{score} in the pen!")
    SCORE_FOR = PEN._replace(text="{score} for {who}!")
    LEADS = PEN._replace(text="{who} leads with {score}!")
    THEY_RUN = STAMPEDE._replace(text="They bolt! {who}, discard those cards.")
    DUST = STAMPEDE._replace(text="Only dust! {who}, discard those cards.")


_HOW_TO_PRESS = _("Press the pile for cattle. Pen them before a number comes twice!")
PRACTICE_WORDS: dict[Words | str, str] = {
    **dict.fromkeys((Say.BEGIN, Say.HOW_TO_MOVE), _HOW_TO_PRESS),
    **dict.fromkeys(
        (Say.CARD_BACK, Say.CARDS_BACK, Say.TURN_BACK, Say.SHUFFLE_BACK), _("Taken back.")
    ),
    **dict.fromkeys((Say.MY_CARD_BACK, Say.MY_TURN_BACK), _("Taken back. Flip for me.")),
    Say.STAMPEDE: _("Stampede! The cattle run off."),
    Say.THEY_RUN: _("Stampede! There they go."),
    Say.DUST: _("Stampede! Only dust is left."),
    Say.MY_STAMPEDE: _("Stampede! My cattle run off."),
    Say.SHUFFLE: _("I have shuffled a new pile."),
    Say.DISCARD_MINE: "",
    teaching.TURN.text: "",
    teaching.SHUFFLE.text: "",
    teaching.PEN.text: _("Penned cattle are yours for good."),
    teaching.ALONE.text: _("Press the pile for me too. I pen at 18 or more."),
}
