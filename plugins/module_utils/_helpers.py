"""Which of the builder's waiting compiles go to a helper, and when they come back. It only decides."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from ._admission import Admission, Task

PREPROCESS_MIB = 150
# Preprocessing is about an eighth of a compile.
_SLOTS_A_PREPROCESSOR_FEEDS = 8
# A shorter compile costs the builder as much to send as to do.
_LEAST_SECONDS = 1.5
_USUAL_SECONDS = 7
# Longer than distcc's own memory of a failure.
_FIRST_REST_SECONDS = 30
# In multiples of the builder's time. With a helper that has kept pace, it is likelier the file that is slow.
_PATIENCE, _PATIENCE_IF_QUICK, _GRACE_SECONDS = 2, 10, 10


def preprocessors(ceiling: int, slots: int) -> int:
    """How many files the builder preprocesses at once for that many of its helpers' slots."""
    return min(ceiling, math.ceil(slots / _SLOTS_A_PREPROCESSOR_FEEDS))


@dataclass
class Pace:
    seconds: float = 0
    expected: float = 0

    def slowdown(self, until_known: float) -> float:
        return self.seconds / self.expected if self.expected else until_known


@dataclass(eq=False)
class Helper:
    # As distcc names it.
    host: str
    admission: Admission
    budget_mib: int
    # What its connection last said.
    last_words: Callable[[], str]
    problem: str = ""
    failures: int = 0
    rests_until: float = 0
    pace: Pace = field(default_factory=Pace)


@dataclass
class Helpers:
    home: Admission
    members: Sequence[Helper] = ()
    _starts: dict[Task, float] = field(default_factory=dict)
    _pace: Pace = field(default_factory=Pace)

    @property
    def away(self) -> list[Task]:
        return [task for helper in self.members for task in helper.admission.running]

    @property
    def reserve_mib(self) -> int:
        """The part of the builder's budget that is for preprocessing."""
        slots = sum(helper.admission.ceiling for helper in self.members)
        return preprocessors(self.home.ceiling, slots) * PREPROCESS_MIB

    def _expected(self, task: Task) -> float:
        return self.home.seconds.get(task.name, _USUAL_SECONDS)

    def _holder(self, task: Task) -> Helper | None:
        return next((helper for helper in self.members if task in helper.admission.running), None)

    def start(self, budget_mib: int, now: float) -> Iterator[tuple[Task, Helper | None]]:
        """What starts now, and where. The builder chooses first."""
        for task in self.home.admit(max(1, budget_mib - self.reserve_mib)):
            self._starts[task] = now
            yield task, None
        for helper in (helper for helper in self.members if now >= helper.rests_until):
            for task in list(self.home.waiting):
                is_worth_it = task.may_travel and self._expected(task) >= _LEAST_SECONDS
                if is_worth_it and helper.admission.take(task, helper.budget_mib):
                    self.home.leave(task)
                    self._starts[task] = now
                    yield task, helper

    def note_pace(self, task: Task, now: float) -> None:
        helper, seconds = self._holder(task), now - self._starts[task]
        # A quicker one may have come from ccache.
        if seconds >= _LEAST_SECONDS:
            pace = helper.pace if helper else self._pace
            pace.seconds += seconds
            pace.expected += self._expected(task)

    def _late(self, helper: Helper, now: float) -> list[Task]:
        slowdown = self._pace.slowdown(until_known=1)
        is_quick = helper.pace.slowdown(until_known=math.inf) <= _PATIENCE * slowdown
        allowed = slowdown * (_PATIENCE_IF_QUICK if is_quick else _PATIENCE)
        spent = {task: now - self._starts[task] - _GRACE_SECONDS for task in helper.admission.running}
        return [task for task, seconds in spent.items() if seconds > allowed * self._expected(task)]

    def overdue(self, now: float) -> list[Task]:
        """The compiles that an idle builder would do better to take back."""
        late = [task for helper in self.members for task in self._late(helper, now)]
        return [] if self.home.waiting else late[: self.home.ceiling - len(self.home.running)]

    def bring_back(self, task: Task, now: float, is_helpers_fault: bool, cause: str = "") -> None:
        """Queue it on the builder. A helper at fault rests, for twice as long each time."""
        helper = self._holder(task)
        if helper and is_helpers_fault and now >= helper.rests_until:
            failure = f"it failed in mid-build: {helper.last_words() or 'its connection ended'}"
            helper.problem = helper.problem or cause or failure
            helper.rests_until = now + _FIRST_REST_SECONDS * 2**helper.failures
            helper.failures += 1
        self.leave(task)
        task.may_travel, task.thrift = False, 0
        self.home.add(task)

    def leave(self, task: Task) -> None:
        self._starts.pop(task, None)
        for admission in (self.home, *(helper.admission for helper in self.members)):
            admission.leave(task)
