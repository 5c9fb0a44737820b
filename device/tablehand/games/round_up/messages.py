"""What Round-up says, and its sounds. In a game alone, "I" is the box."""

from tablehand.games import BELL, BRASS, WOOD, Cue, Message, Words, compose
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


_PRESS = "Press the pile for cattle. Pen them before a number comes twice!"
_CATTLE = Message(
    cue=_MOO, event="cattle", repeatable=True, undo="{who}, put that card back on the pile."
)
_MY_TURN_BACK = "{who}, fetch my cards. Put the last back."


class Say(Words):
    BEGIN = Message(
        cue=Cue.START,
        repeatable=True,
        order="Everyone, shuffle the aces to tens into one face-down pile.",
        on_screen=_PRESS,
    )
    FIRST_CATTLE = _CATTLE._replace(text="One cow.", plural="{count} cattle.")
    CATTLE = _CATTLE._replace(text="That makes {count}.", also=("Now {count}.", "Up to {count}."))
    PEN = Message(
        "{who} has {score}.",
        _PEN,
        teaching.PEN.text,
        event="pen",
        also=("{score} for {who}!",),
        undo="{who}, take your cards back from the discards.",
    )
    STAMPEDE = Message(
        "Stampede!",
        _STAMPEDE,
        teaching.STAMPEDE.text,
        event="stampede",
        also=("They bolt!", "Only dust!"),
        undo="{who}, fetch those cards. The last goes on the pile.",
    )
    SHUFFLE = Message(
        cue=_SHUFFLE,
        story=teaching.SHUFFLE.text,
        event="shuffle",
        repeatable=True,
        order="{who}, shuffle the discards.",
        on_screen="I have shuffled a new pile.",
        undo="{who}, unshuffle: the pile is just {card:the}.",
    )
    LAST_ROUND = Message("Last round!", event="last-round")
    FLIP_FIRST = Message("Nothing to pen yet. {who}, flip a card.", Cue.REFUSED)
    COUNTED = Message("That card is counted already.", Cue.REFUSED)
    DISCARDED = Message("That card belongs with the discards.", Cue.REFUSED)
    MY_TURN = Message("{who}, now flip for me.", None, teaching.ALONE.text)
    MY_CATTLE = _CATTLE._replace(text="I am at {count}.", event="rival-cattle")
    ONE_MORE = Message("One more for me!")
    MY_PEN = Message(
        "I pen {count}, and have {score}.", _PEN, event="rival-pen", undo=_MY_TURN_BACK
    )
    MY_STAMPEDE = STAMPEDE._replace(
        text="My stampede!", also=(), event="rival-stampede", undo=_MY_TURN_BACK
    )
    YOUR_TURN = Message("Back to you, {who}.")
    NOT_DONE = Message("I am not done.", Cue.REFUSED)
    I_LEAVE = Message("I will just watch now.")
    DISCARD_MINE = Message(order="{who}, discard my cards.", repeatable=True)
    SCORE = Message("{who} has {score} in the pen.")
    BOTH_SCORES = Message("{who} has {score}, and I have {rival}.")
    YOU_WIN = Message("You beat me, {score} to {rival}!", Cue.WIN)
    I_WIN = Message("I win this one, {rival} to {score}. Good riding!", Cue.CHIME)
    LEVEL = Message("We both have {score}!", Cue.WIN)
    HOW_TO_MOVE = Message(order="Flip and tap a card, or tap GO to pen.", on_screen=_PRESS)
    # The rest are said only while stories are on.
    BIG_HERD = _CATTLE._replace(
        text="{count}! Dare you go on?",
        also=("{count}! What a herd!", "{count}! They are getting restless."),
    )
    ENOUGH = _CATTLE._replace(text="{count}! Pen them, and you reach sixty!")
    ENOUGH_TO_LEAD = _CATTLE._replace(text="{count}! Pen them, and you lead!")
    LEADS = PEN._replace(text="{who} leads!", also=())
