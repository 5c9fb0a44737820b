"""The plants and animals of Texas, and which card shows which, for the printer and the voice."""

from itertools import cycle
from typing import NamedTuple

from tablehand.games import Card
from tablehand.games.prairie_rescue.state import ACES, DECK


class Sight(NamedTuple):
    title: str  # printed on the card
    spoken: str  # said when the card is turned
    fact: str


# The keys are the pictures of print.svg.
PLANTS = {
    "bluebonnet": Sight("Bluebonnet", "A bluebonnet!", "The state flower of Texas."),
    "paintbrush": Sight("Paintbrush", "A paintbrush!", "It looks dipped in red paint."),
    "firewheel": Sight("Firewheel", "A firewheel!", "It blooms in the summer heat."),
    "sunflower": Sight("Sunflower", "A sunflower!", "Its buds follow the sun."),
    "prickly-pear": Sight("Prickly pear", "A prickly pear!", "Its pads store water."),
    "bluestem": Sight("Bluestem", "Bluestem grass!", "Its roots go deeper than you are tall."),
    "pecan": Sight("Pecan", "A pecan tree!", "The state tree of Texas."),
}
ANIMALS = {
    "armadillo": Sight("Armadillo", "An armadillo!", "It wears armour made of bone."),
    "jackrabbit": Sight("Jackrabbit", "A jackrabbit!", "Its big ears keep it cool."),
    "prairie-dog": Sight("Prairie dog", "A prairie dog!", "It barks, but it is a squirrel."),
    "horned-lizard": Sight("Horned lizard", "A horned lizard!", "It eats ants for dinner."),
    "roadrunner": Sight("Roadrunner", "A roadrunner!", "It would rather run than fly."),
    "monarch": Sight("Monarch", "A monarch butterfly!", "It flies to Mexico for the winter."),
    "bison": Sight("Bison", "A bison!", "The biggest animal on the prairie."),
    "longhorn": Sight("Longhorn", "A longhorn!", "Its horns are wider than a door."),
    "box-turtle": Sight("Box turtle", "A box turtle!", "It shuts its shell like a box."),
    "rattlesnake": Sight("Rattlesnake", "A rattlesnake!", "Its rattle says: keep away!"),
    "scissortail": Sight("Scissortail", "A scissortail!", "Its tail opens like scissors."),
}
SIGHTS = ANIMALS | PLANTS

# Every card but the aces has a plant. Where another game has the big picture, the plant is still
# drawn at the foot of the card.
PLANT_ON: dict[Card, str] = dict(zip((card for card in DECK if card not in ACES), cycle(PLANTS)))
# Other games tend to want the low and the red cards, so the animals go on the rest.
FEATURED: dict[Card, str] = dict(
    zip(
        (*(f"{rank}C" for rank in range(2, 11)), "8S", "9S", "10S", "10H", "10D"),
        (*ANIMALS, "prickly-pear", "bluebonnet", "sunflower"),
        strict=True,
    )
)
PICTURE_ON = PLANT_ON | FEATURED
