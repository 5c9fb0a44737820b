"""What Dead Horses says, and its sounds. The names are those that `FlipGame` looks for."""

from tablehand.games import Cue, Message, Words, sound_of
from tablehand.games.dead_horses import teaching
from tablehand.games.flip.horse_deck import SPREAD
from tablehand.games.flip.messages import GAIN_FLASHES, HOLD_SOUND, LOSE_ALL_FLASHES, Flip

_TOLL = sound_of(Cue.TOLL)._replace(flashes=LOSE_ALL_FLASHES)
_NOTHING = Message(cue=HOLD_SOUND, repeatable=True, minor=True)


class Horses(Words):
    BEGIN = Flip.BEGIN.message._replace(
        order="Everyone, shuffle and spread the 28 Dead Horses cards, face down.",
        on_screen="Find the horses! Press a green card to flip it.",
        story=SPREAD.text,
    )
    GAIN = Message(
        "One for {who}!",
        sound_of(Cue.HOOFBEATS)._replace(flashes=GAIN_FLASHES),
        teaching.HORSE.text,
        event="horse",
        minor=True,
        also=(
            "Nice, {who}!",
            "Good, {who}!",
            "Bravo, {who}!",
            "{who} finds one!",
            "Whoa, {who}!",
        ),
        undo="{who}, put that horse back, face down.",
    )
    GAIN_AGAIN = GAIN._replace(text="One for {who}, and another pick!", story="")
    REVERSE = _NOTHING._replace(
        text="Other way round!",
        cue=Cue.REVERSE,
        story=teaching.FARMER.text,
        event="reverse",
        undo="{who}, turn that card face down. Play turns round again.",
    )
    REVERSE_QH = REVERSE._replace(text="Turn about!")
    PASS_RIGHT = Message(
        cue=Cue.PASS_RIGHT,
        story=teaching.SONS.text,
        event="pass",
        repeatable=True,
        order="All pass right! {who} gives to {to}.",
        on_screen="All herds move right! {who} gives to {to}.",
        undo="Everyone, hand those horses back. {who}, turn the son over.",
    )
    PASS_LEFT = PASS_RIGHT._replace(
        cue=Cue.PASS_LEFT,
        order="All pass left! {who} gives to {to}.",
        on_screen="All herds move left! {who} gives to {to}.",
    )
    HOLD = Message(
        cue=HOLD_SOUND,
        story=teaching.FIDDLER.text,
        event="fiddler-takes",
        repeatable=True,
        order=(
            "{who}, give the fiddler your horse.",
            "{who}, give the fiddler your {count:words} horses.",
        ),
        on_screen="{who} loses the herd to the fiddler.",
        undo=(
            "{who}, turn the fiddler over, and take your horse back.",
            "{who}, turn the fiddler over, and take {count:words} horses back.",
        ),
    )
    HOLD_NONE = _NOTHING._replace(text="The fiddler gets nothing.", event="fiddler-takes")
    GIVE = HOLD._replace(
        story="",
        event="fiddler-gives",
        order=(
            "{who}, take the fiddler's horse!",
            "{who}, take the fiddler's {count:words} horses!",
        ),
        on_screen="{who} gets the fiddler's herd!",
        undo=(
            "{who}, turn the fiddler over, and return his horse.",
            "{who}, turn the fiddler over, and return his {count:words} horses.",
        ),
    )
    GIVE_NONE = _NOTHING._replace(text="The fiddler has nothing.", event="fiddler-gives")
    LOSE_ALL = Message(
        "",
        _TOLL,
        teaching.DEATH.text,
        event="death",
        repeatable=True,
        order=("{who}, discard your horse.", "{who}, discard your {count:words} horses."),
        on_screen="Oh no! {who} loses the herd.",
        undo=(
            "{who}, turn Death over, and take your horse back.",
            "{who}, turn Death over, and take {count:words} horses back.",
        ),
    )
    LOSE_ALL_NONE = _NOTHING._replace(
        text="Nothing to lose!",
        cue=_TOLL,
        event="death",
        also=(
            "Death rides past.",
            "Phew, {who}!",
        ),
    )
    PLAYED_ALREADY, LAST_CARDS = Flip.PLAYED_ALREADY.message, Flip.LAST_CARDS.message
    LAST_CARD = Message("One card is left, the {kind}: {card}.")
    SCORE = Message("{who} has one horse.", plural="{who} has {count:words} horses.")
    NO_SCORE = Message("{who} has no horses.")
    HOW_TO_MOVE = Message(
        order="Flip any card and tap it here. Keep the horses.",
        on_screen="Press a green card to flip it.",
    )
    # The rest are said only while stories are on.
    LEADS = GAIN._replace(text="{who} leads!", also=("{who} is ahead!", "{who} is in front!"))
    LAST_HORSE = GAIN._replace(text="The last horse, {who}!", also=())
    NECK_AND_NECK = GAIN._replace(text="Neck and neck, {who}!", also=())
    ONE_CARD = Message("Last card!", minor=True)
