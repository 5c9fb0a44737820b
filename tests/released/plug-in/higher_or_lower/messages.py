from tablehand.games import BELL, FLUTE, Cue, Message, Words, compose

RISING = compose("rising", BELL, 0.07, "C5 E5 G5 C6*3", flashes=(("mover", 0.3), ("none", 0.15)))
FALLING = compose("falling", FLUTE, 0.09, "G4 E4*2")


class Say(Words):
    BEGIN = Message(
        "Everyone, spread the nine clubs face down. Beat a five!", Cue.START, repeatable=True
    )
    HIGHER = Message(
        "Higher! A point for {who}.",
        RISING,
        story="Your card is now the one to beat.",
        event="higher",
        repeatable=True,
    )
    LOWER = Message("Not higher. Now beat {rank:words}.", FALLING, event="lower", repeatable=True)
    PLAYED = Message("That one is face up. Flip another.", Cue.REFUSED)
    HOW_TO_MOVE = Message("Flip a club. Higher than {rank:words} scores a point.")
