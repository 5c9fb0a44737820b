"""What Prairie Rescue says, and its sounds."""

from tablehand.games import FLUTE, Cue, Message, Words, compose
from tablehand.games import translatable as _
from tablehand.games.prairie_rescue import teaching
from tablehand.games.prairie_rescue.sights import SIGHTS

# A far-off "yoo-hoo", with the light of the player who hears it blinking twice.
_CALL_SOUND = compose("call", FLUTE, 0.11, "E6*2 C#6*4", (("none", 0.2), ("mover", 0.3)) * 2)

OPENING = (
    "Four friends, new to Texas, went for a walk, and the tall grass closed behind them. "
    "You have until sunset to find them."
)
HOW_TO_SEARCH = (
    f"The aces are the lost friends. You each have ten steps a day. {teaching.WALK.text}"
)
SOLO_OFFER = _("Playing alone? To lay the cards only once, tap your animal three times now.")

_STEP = Message("", Cue.ACCEPTED, event="step", caption="{who} took a step.")


class Prairie(Words):
    DEAL = Message(
        "Dealer, lay aces to tens face down, {width:words} wide. Tap each. GO skips tapping.",
        Cue.START,
        teaching.DEAL.text,
    )
    NEW_DAY = Message(
        "New day! Dealer, shuffle and lay {width:words} wide. Tap each card. GO skips tapping.",
        Cue.START,
    )
    NEW_SMALL_DAY = Message(
        "New day! Dealer, lay the unturned cards {width:words} wide. Tap each. GO skips tapping.",
        Cue.START,
    )
    LAY = Message(
        "Dealer, lay aces to tens face down, {width:words} wide.",
        Cue.START,
        teaching.LAY.text,
        repeatable=True,
    )
    LAY_AGAIN = Message(
        "New day! Dealer, shuffle and lay the cards {width:words} wide.", Cue.START, repeatable=True
    )
    LAY_FEWER = LAY_AGAIN._replace(
        text="New day! Dealer, lay the unturned cards {width:words} wide."
    )
    SAME_PRAIRIE = LAY_AGAIN._replace(text="New day! The cards stay. Everyone, start at an edge.")
    ONCE_MORE_TO_KEEP = Message("{who}, tap once more, and the cards stay for every day.")
    PRAIRIE_KEPT = Message("Done, {who}! You lay the cards only once.", Cue.CHIME)
    DEAL_NEXT = Message("Deal card {number}.")
    DEALT = Message("", Cue.TICK, event="dealt")
    ROW_DEALT = Message("Next row.", Cue.CHIME, event="dealt")
    DEALT_ALREADY = Message("That one is dealt already.", Cue.REFUSED)
    NOT_TODAY = Message("That card is out today.", Cue.REFUSED)
    SHORT_DECK = Message(
        "One card is missing. Play anyway? GO for yes, OOPS for no.",
        Cue.QUESTION,
        plural="{count:Words} cards are missing. Play anyway? GO for yes, OOPS for no.",
    )
    SKIP_MAP = Message("Play without tapping the deal? GO for yes, OOPS for no.", Cue.QUESTION)
    FEWER_LOST = Message("One friend to find.", plural="{count:Words} friends to find.")
    SET_OFF = Message("Everyone, start on any edge card.", Cue.START, repeatable=True)
    NEWCOMER = Message("Newcomers start on any edge card.", repeatable=True)

    STEP = _STEP
    STEP_ONTO_ACE = Message("", event="step")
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
        "{who} hears a call!", _CALL_SOUND, teaching.CALL.text, event="call", repeatable=True
    )
    HALFWAY = Message("Halfway to dusk.", minor=True)
    LAST_ROUND = Message("Last round!", minor=True)
    LAST_STEP = Message("One last step.", repeatable=True)
    MAP_DROPPED = Message("No map now.", minor=True)
    NIGHTFALL = Message("", event="dusk")
    DUSK = Message(
        "Dusk! Tap GO for tomorrow, PRAIRIE to finish. OOPS undoes.",
        Cue.QUESTION,
        "The sun has set, and a friend is still out there, safe by a campfire until morning.",
    )
    TOO_DARK = Message("", Cue.REFUSED)

    SAME_CARD = Message("That card again? {who}, tap GO to step there.", Cue.QUESTION)
    NOT_AN_EDGE = Message("{who}, start at the edge. If I am wrong, tap GO.", Cue.QUESTION)
    TOO_FAR = Message("{who}, pick a card beside yours. If I am wrong, tap GO.", Cue.QUESTION)
    NEVER_DEALT = Message("I missed that card. {who}, tap GO to step there.", Cue.QUESTION)
    COUNTED = Message("I have that one already.", Cue.REFUSED)
    STANDING_THERE = Message("{who}, you are standing there. Take a step.", Cue.REFUSED)
    WHICH_HOLE = Message("That friend is home. {who}, tap another card.", Cue.REFUSED)

    DEALT_BACK = Message("Dealer, pick up the last card that you laid.")
    DEAL_RESUMED = Message("Back to the deal.")
    DAY_BACK = Message("Back to yesterday.")
    FLIP_BACK = Message("{who}, turn that card face down, and step back.")
    STEP_BACK = Message("{who}, step back.")
    ACE_BACK = Message("{who}, put the ace back face down, and step back.")

    SCORE = Message("{who} has one rescue.", plural="{who} has {count:words} rescues.")
    NO_SCORE = Message("{who} is still searching.")
    WHEREABOUTS = Message("Row {row}, column {column}. Open: {ways:commas}.")
    IN_THE_OPEN = Message("Row {row}, column {column}. All ways open.")
    STILL_CALLING = Message("A friend calls nearby.")
    HOW_TO_ENTER = Message("Step on any edge card. Flip it and tap it.")
    HOW_TO_MOVE = Message("Step to a card beside yours. Flip it and tap it.")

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
    DAYS = Message("{count} day", plural="{count} days")

    # The rest are said only while stories are on: see narration.py.
    NEW_DAY_WITHOUT_ACES = NEW_DAY._replace(
        text="Dealer, keep rescued aces out. Shuffle, lay {width:words} wide, tap each. "
        "GO skips tapping."
    )
    LAY_WITHOUT_ACES = LAY_AGAIN._replace(
        text="New day! Dealer, keep rescued aces out. Shuffle, lay {width:words} wide."
    )
    FOOTPRINTS = _STEP._replace(text="Old footprints.")
    KNOWN_GROUND = _STEP._replace(text="We were here.")
    ONWARDS = _STEP._replace(text="On we go!")
    NO_FRIEND = _STEP._replace(text="No friend here.")
    THREE_ROUNDS = Message("Three more rounds.", minor=True)
    TWO_ROUNDS = Message("Two more rounds.", minor=True)
    NEW_LEADER = Message("{who} leads!", minor=True)
    NECK_AND_NECK = Message("Neck and neck!", minor=True)
    ONE_STILL_LOST = Message("One friend to go!", minor=True)
    # One more member for each plant and animal, which is named after its picture.
    vars().update(
        {
            picture: _STEP._replace(text=sight.spoken, story=sight.fact, caption="")
            for picture, sight in SIGHTS.items()
        }
    )
