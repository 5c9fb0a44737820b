"""What Prairie Rescue says, and its sounds."""

from tablehand.games import FLUTE, Cue, Message, Order, Words, compose
from tablehand.games.prairie_rescue import teaching
from tablehand.games.prairie_rescue.sights import SIGHTS

# A far-off "yoo-hoo", with the light of the player who hears it blinking twice.
_CALL_SOUND = compose("call", FLUTE, 0.08, "E6*2 C#6*4", (("none", 0.2), ("mover", 0.3)) * 2)

HOW_TO_SEARCH = Order(
    f"The aces are the lost friends. You each have ten steps a day. {teaching.WALK.text}"
)
_PRESS_DEAL, _PRESS_EDGE = "Press “Deal for me”.", "Press a card at the edge to walk in."
_MORNING = Message("New day!", Cue.START, on_screen=_PRESS_DEAL, undo="Back to yesterday.")
_STEP = Message(
    cue=Cue.ACCEPTED, event="step", caption="{who} took a step.", undo="{who}, step back."
)


class Prairie(Words):
    DEAL = Message(
        cue=Cue.START,
        story=teaching.DEAL.text,
        order="Dealer, lay aces to tens face down, {width:words} wide. Tap each. GO skips tapping.",
        on_screen=_PRESS_DEAL,
    )
    LAY = Message(
        cue=Cue.START,
        repeatable=True,
        order="Dealer, lay aces to tens face down, {width:words} wide.",
        on_screen=_PRESS_EDGE,
    )
    NEW_DAY = _MORNING._replace(
        order="Dealer, shuffle without rescued aces. Lay {width:words} wide. GO skips tapping."
    )
    NEW_SMALL_DAY = _MORNING._replace(
        order="Dealer, lay the unturned cards {width:words} wide. Tap each. GO skips tapping."
    )
    SAME_PRAIRIE = _MORNING._replace(
        repeatable=True, order="The cards stay. Everyone, start at an edge.", on_screen=_PRESS_EDGE
    )
    LAY_AGAIN = SAME_PRAIRIE._replace(
        order="Dealer, shuffle without rescued aces. Lay {width:words} wide."
    )
    LAY_FEWER = SAME_PRAIRIE._replace(order="Dealer, lay the unturned cards {width:words} wide.")
    DEAL_NEXT = Message(order="Deal card {number}.", on_screen=_PRESS_DEAL)
    DEALT = Message(
        "", Cue.TICK, event="dealt", undo="Dealer, pick up the last card that you laid."
    )
    ROW_DEALT = DEALT._replace(text="Next row.", cue=Cue.CHIME)
    DEALT_ALREADY = Message("That one is dealt already.", Cue.REFUSED)
    NOT_TODAY = Message("That card is out today.", Cue.REFUSED)
    SHORT_DECK = Message(
        "One card is missing. Play anyway? GO for yes, OOPS for no.",
        Cue.QUESTION,
        plural="{count:Words} cards are missing. Play anyway? GO for yes, OOPS for no.",
    )
    SKIP_MAP = Message("Play without tapping the deal? GO for yes, OOPS for no.", Cue.QUESTION)
    FEWER_LOST = Message("One friend to find.", plural="{count:Words} friends to find.")
    SET_OFF = Message(
        cue=Cue.START,
        repeatable=True,
        order="Everyone, start on any edge card.",
        on_screen=_PRESS_EDGE,
    )
    CUT_SHORT = Message(undo="Back to the deal.")
    NEWCOMER = Message("Newcomers start on any edge card.", repeatable=True)
    STEP = _STEP._replace(undo="{who}, turn that card face down, and step back.")
    # The plain step is among the wordings twice, as a rest.
    CROSS = _STEP._replace(
        also=("Old footprints.", "On we go!", "", "We were here.", "No friend here.")
    )
    ONTO_ACE = Message(event="step", undo="{who}, put the ace back face down, and step back.")
    ONTO_HOLE = Message(event="step", undo=_STEP.undo)
    FOUND = Message(
        "{who} found a friend!", Cue.RESCUE, teaching.FRIEND.text, event="rescue", repeatable=True
    )
    FOUND_LAST = Message("{who} found the last friend!", Cue.RESCUE, event="rescue")
    HELPED = Message(
        "{who} shares the rescue!",
        Cue.RESCUE,
        teaching.HELP.text,
        event="rescue",
        repeatable=True,
    )
    CALL = Message(
        "{who} hears a call!",
        _CALL_SOUND,
        teaching.CALL.text,
        event="call",
        repeatable=True,
        also=("A call!",),
    )
    HALFWAY = Message("Halfway to dusk.", minor=True)
    LAST_ROUND = Message("Last round!", minor=True)
    LAST_STEP = Message("One last step.", repeatable=True)
    MAP_DROPPED = Message("No map now.", minor=True)
    NIGHTFALL = Message("", event="dusk")
    DUSK = Message(
        "Dusk!",
        Cue.QUESTION,
        "The sun has set, and a friend is still out there, safe by a campfire until morning.",
        order="Tap GO for tomorrow, PRAIRIE to finish. OOPS undoes.",
        on_screen="Search another day, or finish?",
    )
    TOO_DARK = Message("", Cue.REFUSED)
    NOT_AN_EDGE = Message("{who}, start at the edge. If I am wrong, tap GO.", Cue.QUESTION)
    TOO_FAR = Message("{who}, pick a card beside yours. If I am wrong, tap GO.", Cue.QUESTION)
    NEVER_DEALT = Message("I missed that card. {who}, tap GO to step there.", Cue.QUESTION)
    STANDING_THERE = Message("{who}, you are standing there. Take a step.", Cue.REFUSED)
    WHICH_HOLE = Message("That friend is home. {who}, tap another card.", Cue.REFUSED)

    SCORE = Message("{who} has one rescue.", plural="{who} has {count:words} rescues.")
    NO_SCORE = Message("{who} is still searching.")
    WHEREABOUTS = Message("Row {row}, column {column}. Open: {ways:commas}.")
    IN_THE_OPEN = Message("Row {row}, column {column}. All ways open.")
    STILL_CALLING = Message("A friend calls nearby.")
    HOW_TO_ENTER = Message(
        order="Step on any edge card. Flip it and tap it.", on_screen=_PRESS_EDGE
    )
    HOW_TO_MOVE = Message(
        order="Step to a card beside yours. Flip it and tap it.",
        on_screen="Press a card beside yours.",
    )
    ALL_HOME = Message("All {count:words} friends are home!", Cue.WIN)
    ALL_HOME_BRIEFLY = Message("Every friend is home!", Cue.WIN)
    ALL_HOME_ALONE = Message(
        "Every friend is home, in just one day!",
        Cue.WIN,
        plural="Every friend is home, in {count:words} days!",
    )
    SOME_HOME = Message(
        "One of {total:words} friends is home.",
        Cue.WIN,
        plural="{count:Words} of {total:words} friends are home.",
    )
    SOME_HOME_BRIEFLY = Message(
        "One friend is home.", Cue.WIN, plural="{count:Words} friends are home."
    )
    NONE_HOME = Message("The friends camp under the stars tonight.", Cue.CHIME)
    NOBODY_LOST = Message("No aces were dealt, so nobody is lost.", Cue.CHIME)
    RECORD = Message("{count} day", plural="{count} days")

    # The rest are said only while stories are on: see narration.py.
    DETECTIVE = Message(
        story=Order(
            "Next time, try Prairie Detective, and deal only once. "
            "It follows this game on the shelf."
        )
    )
    THREE_ROUNDS = Message("Three more rounds.", minor=True)
    TWO_ROUNDS = Message("Two more rounds.", minor=True)
    NEW_LEADER = Message("{who} leads!", minor=True)
    NECK_AND_NECK = Message("Neck and neck!", minor=True)
    ONE_STILL_LOST = Message("One friend to go!", minor=True)
    # One more member for each plant and animal, which is named after its picture.
    vars().update(
        {
            picture: _STEP._replace(text=sight.spoken, story=sight.fact)
            for picture, sight in SIGHTS.items()
        }
    )
