"""Who sits where, whose turn it is, and the scores."""

from typing import NamedTuple

from tablehand.model.events import Player

LEFT, RIGHT = 1, -1  # seats run clockwise, so the next seat is on a player's left


class Seats(NamedTuple):
    """The players of a game. Keep it in your state as `seats`, and people can come and go.

    For example `seats.scored(1).passed_on()` gives the player on turn a point, and moves on.
    """

    players: tuple[Player, ...]
    scores: tuple[int, ...]
    turn: int = 0
    clockwise: bool = True
    away: frozenset[Player] = frozenset()

    @property
    def who(self) -> Player:
        """The player on turn."""
        return self.players[self.turn]

    @property
    def score(self) -> int:
        """The score of the player on turn."""
        return self.scores[self.turn]

    def scored(self, points: int, player: Player | None = None) -> "Seats":
        """Adds to the score of the player on turn, or of this one."""
        seats = zip(self.players, self.scores, strict=True)
        who = player or self.who
        return self._replace(scores=tuple(score + points * (one == who) for one, score in seats))

    def passed_on(self) -> "Seats":
        """Gives the turn to the next player who is not away."""
        return self._replace(turn=self.neighbour(self.turn, LEFT if self.clockwise else RIGHT))

    def reversed(self) -> "Seats":
        return self._replace(clockwise=not self.clockwise)

    def turn_of(self, player: Player) -> "Seats":
        return self._replace(turn=self.players.index(player))

    def neighbour(self, seat: int, side: int) -> int:
        """The nearest seat on that side whose player is not away."""
        seat = (seat + side) % len(self.players)
        return self.neighbour(seat, side) if self.players[seat] in self.away else seat

    def joined(self, seat: int, player: Player) -> "Seats":
        """Seats a newcomer, who has no score and moves now."""
        players, scores = list(self.players), list(self.scores)
        players.insert(seat, player)
        scores.insert(seat, 0)
        return self._replace(players=tuple(players), scores=tuple(scores), turn=seat)

    def without(self, seat: int) -> "Seats":
        """Marks a player as away. The turn stays where it is."""
        return self._replace(away=self.away | {self.players[seat]})
