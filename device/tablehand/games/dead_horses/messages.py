"""What Dead Horses says, and its sounds."""

from tablehand.games import Cue, Message, Words, sound_of
from tablehand.games.dead_horses import teaching
from tablehand.games.flip.messages import GAIN_FLASHES, HOLD_SOUND, LOSE_ALL_FLASHES

_HORSE_SOUND = sound_of(Cue.HOOFBEATS)._replace(flashes=GAIN_FLASHES)
_DEATH_SOUND = sound_of(Cue.TOLL)._replace(flashes=LOSE_ALL_FLASHES)

OPENING = (
    "Last night the wind tore the stable door away, and sixteen horses ran into the forest. "
    "The farmer has a reward for whoever leads the most of them home."
)


class Horses(Words):
    BEGIN = Message(
        "Everyone, shuffle and spread the 28 Dead Horses cards, face down.",
        Cue.START,
        teaching.SET_UP.text,
        repeatable=True,
    )
    HORSE = Message(
        "",
        _HORSE_SOUND,
        teaching.HORSE.text,
        event="horse",
        caption="{who} found a horse!",
    )
    HORSE_AGAIN = Message("A horse, so another pick!", _HORSE_SOUND, event="horse", minor=True)
    FARMER = Message(
        "The farmer greets {who}! Other way round.",
        Cue.REVERSE,
        teaching.FARMER.text,
        event="reverse",
        repeatable=True,
        minor=True,
    )
    WIFE = FARMER._replace(text="The farmer's wife greets {who}! Other way round.")
    PASS_RIGHT = Message(
        "Everyone, pass your horses right! {who} gives to {to}.",
        Cue.PASS_RIGHT,
        teaching.SONS.text,
        event="pass",
        repeatable=True,
    )
    PASS_LEFT = PASS_RIGHT._replace(
        text="Everyone, pass your horses left! {who} gives to {to}.", cue=Cue.PASS_LEFT
    )
    FIDDLER_TAKES = Message(
        "{who}, give the fiddler your horse.",
        HOLD_SOUND,
        teaching.FIDDLER.text,
        "{who}, give the fiddler your {count:words} horses.",
        "fiddler-takes",
        repeatable=True,
    )
    FIDDLER_TAKES_NONE = FIDDLER_TAKES._replace(
        text="Lucky you, {who}! The fiddler finds no horses.", plural="", minor=True
    )
    FIDDLER_GIVES = Message(
        "{who}, take the fiddler's horse!",
        HOLD_SOUND,
        plural="{who}, take the fiddler's {count:words} horses!",
        event="fiddler-gives",
        repeatable=True,
    )
    FIDDLER_GIVES_NONE = FIDDLER_GIVES._replace(
        text="Bad luck, {who}! The fiddler has no horses.", plural="", minor=True
    )
    DEATH = Message(
        "Oh no! {who}, discard your horse.",
        _DEATH_SOUND,
        teaching.DEATH.text,
        "Oh no! {who}, discard your {count:words} horses.",
        "death",
        repeatable=True,
    )
    DEATH_TAKES_NONE = DEATH._replace(
        text="Lucky you, {who}! Death finds no horses.", plural="", minor=True
    )
    PLAYED_ALREADY = Message("That card is played already.", Cue.REFUSED)

    HORSE_BACK = Message("{who}, put that horse back, face down.")
    TURN_BACK = Message("{who}, turn that card face down. Play turns round again.")
    PASS_BACK = Message("Everyone, hand those horses back. {who}, turn the son over.")
    FIDDLER_BACK = Message(
        "{who}, turn the fiddler over, and take your horse back.",
        plural="{who}, turn the fiddler over, and take {count:words} horses back.",
    )
    FIDDLER_REPAID = Message(
        "{who}, turn the fiddler over, and return his horse.",
        plural="{who}, turn the fiddler over, and return his {count:words} horses.",
    )
    DEATH_BACK = Message(
        "{who}, turn Death over, and take your horse back.",
        plural="{who}, turn Death over, and take {count:words} horses back.",
    )

    SCORE = Message("{who} has one horse.", plural="{who} has {count:words} horses.")
    NO_SCORE = Message("{who} has no horses.")
    LAST_CARDS = Message("Cards left: {cards:commas}.")
    LAST_CARD = Message("One card is left, the {kind}: {card}.")
    HOW_TO_MOVE = Message("Flip any card and tap it here. Keep the horses.")

    # The rest are said only while stories are on: see narration.py.
    FOUND_ONE = HORSE._replace(text="Found one!")
    GOOD_HORSE = HORSE._replace(text="Good horse!")
    WELL_SPOTTED = HORSE._replace(text="Well spotted!")
    GIDDY_UP = HORSE._replace(text="Giddy-up!")
    A_BEAUTY = HORSE._replace(text="What a beauty!")
    CLIP_CLOP = HORSE._replace(text="Clip-clop!")
    ANOTHER = HORSE._replace(text="Another one!")
    LAST_HORSE = HORSE._replace(text="Last horse!")
    DEATH_RIDES_BY = DEATH._replace(text="Death rides by! {who}, discard your herd.", plural="")
    DEATH_AGAIN = DEATH._replace(
        text="Death again! {who}, discard that horse.",
        plural="Death again! {who}, discard those {count:words} horses.",
    )
    DEATH_PASSES = DEATH_TAKES_NONE._replace(text="Death rides past. {who} has nothing to lose!")
    DEATH_LEAVES = DEATH_TAKES_NONE._replace(text="Phew, {who}! Death leaves with nothing.")
    LEADS = Message("{who} leads!", minor=True)
    AHEAD = Message("{who} is ahead!", minor=True)
    IN_FRONT = Message("{who} is in front!", minor=True)
    FIRST = Message("{who} is first!", minor=True)
    THREE_CARDS = Message("Three more cards!", minor=True)
    NECK_AND_NECK = Message("Neck and neck!", minor=True)
    ONE_CARD = Message("Last card!", minor=True)
