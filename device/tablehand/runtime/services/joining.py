"""The ways of pairing that involve the table, as the Join page needs them."""

from functools import partial

from tablehand.access.pairing import Pairing
from tablehand.access.without_code import NewBoxClaim, TapApproval, refuse_in_walk_up_mode
from tablehand.model.errors import TablehandError
from tablehand.model.wording import worded
from tablehand.runtime.publisher import Publisher
from tablehand.runtime.queue import JobQueue
from tablehand.runtime.services.finished_games import FinishedGames
from tablehand.table.messages import Say
from tablehand.table.public import Claim


class Joining:
    def __init__(
        self,
        pairing: Pairing,
        approval: TapApproval,
        publisher: Publisher,
        queue: JobQueue,
        history: FinishedGames,
        claim_seconds: float,
    ) -> None:
        self._pairing, self._approval = pairing, approval
        self._publisher, self._queue, self._history = publisher, queue, history
        self._claim = NewBoxClaim(pairing, self._is_in_use, claim_seconds)

    def any_tap_pairs(self) -> bool:
        return self._approval.any_tap_will_do(self._publisher.newest.table)

    def invite_approval(self, address: str, label: str) -> str:
        def invite() -> str:
            key, request = self._approval.invite(self._publisher.newest.table, address, label)
            self._publisher.say((request,))
            return key

        return self._queue.call(invite)

    def claim_status(self) -> Claim:
        return self._claim.status(self._publisher.newest.update.state.device)

    def claim(self, label: str) -> str:
        key = self._claim.claim(self._publisher.newest.update.state.device, label)
        self._queue.post(partial(self._publisher.say, (Say.PAIRED(),)))
        return key

    def say_code(self, address: str) -> None:
        refuse_in_walk_up_mode(self._publisher.newest.table)
        if self._pairing.phones:
            raise TablehandError(worded("a paired phone shows the code, under Join"))
        self._pairing.count_try(address)
        self._queue.call(partial(self._publisher.say, (Say.CODE_ALOUD(),)))

    def _is_in_use(self) -> bool:
        table = self._publisher.newest.table
        return bool(table.deck or table.match or table.is_walk_up or self._history.games(None, 1))
