"""Prairie Rescue in the printed deck: four friends, and the plants and animals of Texas."""

from tablehand.games import Card, CribColumn, Face, Printed, in_force
from tablehand.games.prairie_rescue.sights import FEATURED, PICTURE_ON, PLANT_ON, PLANTS, SIGHTS
from tablehand.games.prairie_rescue.state import ACES
from tablehand.games.prairie_rescue.teaching import SCENE, TEACHING

_SKY, _GOLD, _WHEAT = "#d8ebf5", "#ffd978", "#fcebb6"


def _prairie(card: Card) -> Face:
    art = PICTURE_ON[card]
    title, _spoken, fact = SIGHTS[art]
    scenery = "grass" if card in FEATURED and art in PLANTS else PLANT_ON[card]
    advice = "No friend here. Keep looking!"
    return Face(card, title, art, advice, _SKY, scenery, about=fact, decorative=True)


def _friend(ace: Card) -> Face:
    advice = "Take this card: one rescue! To step on the hole, tap it."
    return Face(ace, "A lost friend!", f"friend-{ace[-1].lower()}", advice, _GOLD, "bluebonnet")


_FACES = (
    Face("PRAIRIE", "PRAIRIE", "prairie", "Play Prairie Rescue, for 1 to 4 players.", _WHEAT),
    *map(_friend, sorted(ACES)),
    *map(_prairie, PICTURE_ON),
)

_CRIB = CribColumn(
    "Prairie Rescue",
    "By Allison Harrell, Texian Time Machine. From age 7.",
    _SKY,
    in_force((SCENE, *TEACHING)),
)

_LESSON = CribColumn(
    "Prairie Rescue",
    "1 to 4 children, from age 7. Ten steps each, a day.",
    _SKY,
    {
        "home": SCENE.text,
        "grass": "<b>They practise</b> north, south, east and west, rows and columns, and planning "
        "together. The first row laid is north.",
        "sun": "<b>Three ways to play,</b> chosen on the page. By the book: tap each card of the "
        "deal, for a map. Quick: no tapping at the deal. Detective: a lost friend calls "
        "when you are next to them.",
        "card": "<b>Ask:</b> Five rows of eight: how many cards? How many lie at the edge? "
        "(40 and 22.) How can we avoid searching a card twice?",
        "friend-h": "<b>Ask a detective:</b> You heard a call. Which cards could hide the "
        "friend? Which can we rule out, and why?",
        "armadillo": "<b>Try:</b> The 2 to 10 of clubs show animals of the Texas prairie. "
        "Each child picks one, and finds out how it lives.",
    },
)

PRINTED = Printed(_FACES, _CRIB, "sun", "#2f6fc0", _LESSON)
