"""The table's own messages. Each game keeps its messages beside its rules."""

from tablehand.model.events import Message, Order, Words
from tablehand.model.signals import Cue


def _refusal(text: str, plural: str = "") -> Message:
    return Message(text, Cue.REFUSED, plural=plural, event="refused")


def _undone(text: str) -> Message:
    return Message(text, Cue.UNDO, event="undo")


class Say(Words):
    STARTED = Message("", event="start")
    ENDED = Message("", event="over")
    ASKED = Message("", event="question")
    REFUSED = _refusal("")
    SCORE_ITEM = Message("{who} {count}")
    MORE = Message("{count} more", plural="{count} more")  # ends a list of cards

    WELCOME = Message("Welcome!", Cue.START)
    CHOOSE = Message(order="Tap {cards:or} to choose a game.", on_screen="Choose a game.")
    CARD_NAME = Message("That is {card:the}.")
    ADDRESS_ALOUD = Message("Listen for my address, or tap {cards:or}.")
    CODE_ALOUD = Message("Listen for my address and my code.", Cue.CHIME)
    ADDRESS = Message("The page is at {address:dots}.")
    ADDRESS_AND_PORT = Message("The page is at {address:dots}, port {port}.")
    READY = Message("I am ready. To set me up, open my page on a phone.")
    CODE = Message("The control code is {code}.")
    NOTHING_TO_UNDO = _refusal("Nothing to take back.")
    UNKNOWN_TAG = _refusal("An unknown card.")
    ONE_AT_A_TIME = _refusal("One at a time, please.")
    CANNOT_SAVE = _refusal("I cannot save, so that tap did not count.")
    CANNOT_SAVE_YET = _refusal("I cannot save. Please check my memory card.")
    UPDATING = _refusal("I am being updated. Please try again in a minute.")
    FAILED = _refusal("I got muddled, so that tap did not count.")
    MATCH_LOST = Message("Sorry, our last game cannot go on.", Cue.REFUSED)
    RULES_CHANGED = Message("The rules have changed. Please check the scores.", Cue.CHIME)
    DATA_LOST = Message("I have forgotten some things. See my page.", Cue.REFUSED)

    GAME_CHOSEN = Message("{game}!", Cue.START)
    FOR_SOME = Message("For {fewest:words} to {most:words} players.")
    FOR_JUST = Message("For one player.", plural="For {count:words} players.")
    ABOUT = Message("{line}")
    GAME_REMOVED = _refusal("That game has left the shelf.")
    EMPTY_SHELF = _refusal("Every game is hidden. See my page.")
    TAKE_SEATS = Message(
        order="Tap your animals, oldest first, then clockwise.",
        on_screen="Choose an animal for each player.",
    )
    SEATS_OR_SAME = Message(
        order="Tap your animals, or GO for the same players.",
        on_screen="Choose your animals, or press Start for the same players.",
    )
    NEXT_OR_GO = Message(
        order="Next animal, or tap GO.", on_screen="Choose another animal, or press Start."
    )
    NEXT_ANIMAL = Message(order="Tap the next animal.", on_screen="Choose the next animal.")
    TABLE_FULL = Message(order="Tap GO to start.", on_screen="Press Start.")
    SEATED = Message("Hello, {who}!", Cue.CHIME)
    YOUR_ANIMAL = Message("Your animal: {animal}.")
    SEATED_ALREADY = _refusal("{who} has a seat.")
    NO_SEAT_LEFT = _refusal("Every seat is taken.")
    SEAT_FREED = _undone("Bye for now, {who}.")
    LOAN_ENDED = _undone("{animal} is free again.")
    TOO_FEW = _refusal("We need a player.", "We need {count:words} or more.")
    TOO_MANY = _refusal("At most one can play.", "At most {count:words} can play.")
    FREE_A_SEAT = Message(order="OOPS frees a seat.", on_screen="Back frees a seat.")
    ANIMALS_ASIDE = Message("To sort by ear, first put the six animals aside.")
    CARD_NEEDED = Message("Keep.", Cue.CHIME, event="refused")
    CARD_NOT_NEEDED = _refusal("Out.")
    USE_CARDS = Message(order="Use {cards:commas}.")
    USE_ALL = Message(order="Use all 52 cards.")
    USE_MARKED = Message(order="Use the cards with {mark} in the corner.")
    USE_OWN_DECK = Message(order="Use this game's own deck.")
    TAKE_OUT = Message(order="From the last game's cards, take out {cards:commas}.")
    ADD_CARDS = Message(order="Add {cards:commas}.")
    RANK_RUN = Message("{first} through {last}")
    IN_SUITS = Message("the {ranks} of {suits}")
    IN_EVERY_SUIT = Message("the {ranks} of every suit")
    CARDS_MISSING = Message("Not enrolled: {cards:commas}.")

    TURN = Message("Your turn, {who}.", event="turn")
    BOX_TURN = Message("My turn. {who}, flip for me.", event="turn")
    SAME_CARD = Message("That card again, {who}?", Cue.QUESTION, order="If you mean it, tap GO.")
    ONCE_IS_ENOUGH = _refusal("I got that one already.")
    SCORE = Message("{who} has {count} {unit}.")
    SCORES = Message("Scores: {scores:commas}.")
    STANDING = Message("{title}: {scores:commas}.")
    LEADS = Message("{leaders} leads.", plural="{leaders} lead.")
    ALL_LEVEL = Message("All level.")
    HOW_TO_MOVE = Message(
        order="Flip a card, and tap it here.", on_screen="Press a card to flip it."
    )
    CARRY_ON = Message("Tap GO to carry on.")
    NOT_IN_GAME = _refusal("Not in this game.")
    TAKEN_BACK = _undone("Taken back.")
    UNDONE = _undone("")._replace(on_screen="Taken back.")
    FLIP_BACK = Message(order="{who}, turn that card face down again.")
    UNMENDED = _undone("The mend is taken back.")
    UNFINISHED = _undone("Not finished after all.")
    CLOSED = _refusal("That game had other rules. Its result stands.")
    SECRET_IS_OUT = _refusal("I have told the secret, so the result stands.")
    CANCELLED = _undone("Game cancelled.")
    NEVER_MIND = Message("All right.", Cue.UNDO)
    REDO = Message(
        cue=Cue.QUESTION,
        order=(
            "GO replays one flip: {cards:commas}.",
            "GO replays {count:words} flips: {cards:commas}.",
        ),
        on_screen="Replay the later flips too?",
    )
    REDO_MANY = Message(
        cue=Cue.QUESTION,
        order=("GO replays one flip.", "GO replays {count:words} flips."),
        on_screen="Replay the later flips too?",
    )
    IN_ORDER = Message("In order: {cards:commas}.")
    REDONE = Message("Caught up!", Cue.CHIME)
    NOT_REPLAYED = Message(
        "One later step was not replayed.",
        Cue.CHIME,
        plural="{count} later steps were not replayed.",
    )
    MENDED = Message("Mended!", Cue.CHIME)
    NEW_CHAIR = Message("{who}, sit on the left of {other}.", repeatable=True)
    ASK_FOR_SCORES = Message(order="Everyone, tap your animal for your score.")
    FINISH = Message("Finish this game now?", Cue.QUESTION, order="GO for yes, OOPS for no.")

    JOIN_HINT = Message("Joining, {who}? Is the turn at your chair? Another tap means yes.")
    JOIN_LATER = _refusal("{who} can join soon.")
    JOINED = Message("Welcome, {who}!", Cue.CHIME, event="join")
    JOIN_UNDONE = _undone("{who} has no seat now.")
    AWAY_HINT = Message("Taking a break, {who}? Another tap means yes.")
    AWAY = Message(
        "See you soon, {who}!",
        Cue.CHIME,
        Order("To come back, tap your animal twice."),
        event="away",
    )
    AWAY_UNDONE = _undone("{who} plays on.")
    BACK_HINT = Message("Coming back, {who}? Another tap means yes.")
    BACK = Message("Welcome back, {who}!", Cue.CHIME, event="back")
    BACK_UNDONE = _undone("{who} is away again.")

    WINS = Message("{who} wins with {count}!", Cue.WIN)
    SHARE_THE_WIN = Message("{winners} win with {count}!", Cue.WIN)
    WINNERS = Message("{winners} wins!", Cue.WIN, plural="{winners} win!")
    ALL_WIN = Message("Everyone wins, with {count} each!", Cue.WIN)
    WON_TOGETHER = Message("You win together!", Cue.WIN)
    AS_STORED = Message("{parts:glued}")  # a result of which only the English was kept
    OTHER_SCORES = Message("{scores:commas}.")
    NO_WINNER = Message("No winner this time.", Cue.CHIME)
    SOLO_END = Message("Well played, {who}!", Cue.WIN)
    TALLY = Message("Wins tonight: {scores:commas}.")
    NO_TALLY = Message("No wins yet tonight.")
    AGAIN = Message(order="Tap GO to play again.")
    PLAY_AGAIN = Message(
        order="GO plays again. {cards:or} starts afresh.",
        on_screen="Play again, or start a new game.",
    )
    CHOOSES = Message(order="Tap {card} for {game}.")

    GOODNIGHT = Message("Say goodnight?", Cue.QUESTION, order="GO for yes, OOPS for no.")
    ASLEEP = Message("Goodnight! I will remember where we were.", Cue.GOODNIGHT)

    STAYS_ON = _refusal("I am staying up for the next visitors.")
    STILL_THERE = Message("Still there? Tap a card, or I will start afresh.", Cue.QUESTION)
    COME_AND_PLAY = Message("Come and play!", Cue.START)

    ENROL_BEGIN = Message("Let's meet your cards.", Cue.START)
    ENROL_NEXT = Message("Tap {card:the}.")
    ENROL_KIND = Message("Tap the {kind}.")
    ENROL_ONE_OF_A_KIND = Message("Tap {kind} {number} of {total}.")
    ENROLLED = Message("", Cue.CHIME)
    ENROL_HINT = Message("OOPS goes back, GO skips.")
    ENROL_SKIPPED = Message("Skipped.")
    ENROL_TAKEN = _refusal("That is already {card:the}.")
    MOVE_STICKER = Message(
        "That is already {card:the}. GO changes it, OOPS keeps it.", Cue.QUESTION
    )
    KIND_TAKEN = _refusal("I know that card already: {kind}.")
    MOVE_KIND = Message(
        "I know that card already: {kind}. GO changes it, OOPS keeps it.", Cue.QUESTION
    )
    MOVE_JOKER = Message("That is already {card:the}. You can change it on the page.", Cue.QUESTION)
    GOODNIGHT_HINT = Message("Tap it again to say goodnight.")
    ENROL_RANDOM = _refusal("Phones and bank cards change their number.")
    ENROL_NEEDS_TAG = _refusal("I need the real card.")
    CARDS_SAVED = Message("One card saved!", Cue.START, plural="{count} cards saved!")
    GAMES_OFFER = Message("For more games, write GAMES on one more card, and tap it now.")
    NO_CARDS_SAVED = Message("No cards were saved.", Cue.UNDO)
    CARDS_SKIPPED = Message("One skipped.", plural="{count} skipped.")
    STICKER_REMOVED = Message("Sticker removed.", Cue.UNDO)
    DECK_FORGOTTEN = Message("Deck forgotten.", Cue.UNDO)

    SPEAKER_TEST = Message("Hello! Can you hear me?", Cue.CHIME)
    PAIR_REQUEST = Message("A phone wants to join. Its screen says how.", Cue.CHIME)
    PAIR_BY_ANY = Message("A phone wants to join. Tap any card to let it.", Cue.QUESTION)
    SETTING_UP = Message("Carry on setting me up on the phone.")
    STICKER_READ = Message("I can read that one. Carry on with the phone.", Cue.CHIME)
    VOLUME = Message("Volume {step} of {steps}.", Cue.ACCEPTED)
    PAIRED = Message("Phone paired.", Cue.CHIME)
