"""What Pairs says, and its sounds."""

from tablehand.games import BELL, BRASS, FIDDLE, FLUTE, WOOD, Cue, Message, Sound, Words, compose
from tablehand.games.pairs import teaching

OPENING = (
    "The toy box has tipped over, and every toy has lost its twin. "
    "Listen! They are calling from under the cards."
)
_PAIR_SOUND = compose("pairs-pair", BELL, 0.07, "C6 E6 G6*2", (("all", 0.25), ("mover", 0.25)) * 2)
_MISS_SOUND = compose("pairs-miss", WOOD, 0.06, "E4 C4", (("none", 0.5),))
_PRESS = "Press two cards, and find the twins."
_BEGIN = Message(cue=Cue.START, repeatable=True, on_screen=_PRESS)


def _toy(text: str, sound: Sound) -> Message:
    lit = sound._replace(flashes=(("none", 0.2), ("mover", 0.3)))
    return Message(text, lit, event="toy", repeatable=True)


class Say(Words):
    BEGIN = _BEGIN._replace(order="Everyone, shuffle the red aces to tens into face-down rows.")
    BEGIN_SMALL = _BEGIN._replace(
        order="Everyone, shuffle the red aces to sixes into face-down rows."
    )
    BEGIN_BIG = _BEGIN._replace(
        order="Everyone, shuffle all the aces to tens into face-down rows.",
        story=teaching.HOUSE_RULES["pairs-big"],
    )
    # The sounds differ in rhythm and pitch as well as timbre, since a buzzer has only one timbre.
    DRUM = _toy("The drum!", compose("pairs-drum", WOOD, 0.05, "G3*2 - G3 G3 G3*2"))
    BELL = _toy("The bell!", compose("pairs-bell", BELL, 0.13, "E6 C6*2"))
    TRAIN = _toy("The train!", compose("pairs-train", FLUTE, 0.05, "D5*2 - D5*5"))
    BIRD = _toy("The bird!", compose("pairs-bird", FLUTE, 0.035, "E6 A6 - E6 A6 - E6 A6"))
    BOAT = _toy("The boat!", compose("pairs-boat", BRASS, 0.4, "D3"))
    CLOCK = _toy("The clock!", compose("pairs-clock", WOOD, 0.05, "A5 - E5 - A5 - E5"))
    BEE = _toy("The bee!", compose("pairs-bee", FIDDLE, 0.045, "A3 A#3 A3 A#3 A3 A#3 A3 A#3"))
    TRUMPET = _toy("The trumpet!", compose("pairs-trumpet", BRASS, 0.05, "C5 - C5 F5*4"))
    BALL = _toy("The ball!", compose("pairs-ball", WOOD, 0.03, "C4 - - - E4 - - G4 - C5 E5"))
    STAR = _toy("The star!", compose("pairs-star", FLUTE, 0.06, "B6 G6 E6 D6 B5*2"))
    RED = Message("In red.", repeatable=True)
    BLACK = Message("In black.", repeatable=True)

    PAIR = Message(
        "A pair! Go again, {who}.",
        _PAIR_SOUND,
        teaching.PAIR,
        event="pair",
        repeatable=True,
        also=("Twins! Again, {who}.", "Together! Go on, {who}.", "Well found! Again, {who}."),
        undo="{who}, put both back, the first one face up.",
    )
    IN_A_ROW = PAIR._replace(text="{count:Words} in a row! Again, {who}.", also=())
    LAST_PAIR = PAIR._replace(text="The last pair, {who}!", story="", also=())
    MISS = Message(
        cue=_MISS_SOUND,
        story=teaching.MISS,
        event="miss",
        caption="No pair.",
        also=("No pair.", "Not twins.", "Not yet.", "Remember those!", "No match."),
        undo="{who}, turn only your first card face up again.",
    )
    TURN_BACK = Message(order="{who}, turn your card face down.", repeatable=True)
    SAME_CARD = Message("That is your first card. {who}, flip another.", Cue.REFUSED)
    TAKEN = Message("That toy has its twin already.", Cue.REFUSED)
    NOT_IN_PLAY = Message("That card is not in this game.", Cue.REFUSED)
    FIND_TWIN = Message("Now find its twin.")
    HOW_TO_MOVE = Message(
        order="Flip and tap two cards. Keep them if they match.", on_screen=_PRESS
    )
    ALL_FOUND = Message("Every pair found, in {count} tries!", Cue.WIN)
    RECORD = Message("{count} try", plural="{count} tries")
