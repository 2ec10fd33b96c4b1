"""Chooses the sentences to ask after a change: each kind in turn, half of them true."""

from collections import Counter
from typing import NamedTuple

from benchmarks.truth.facts import KINDS
from benchmarks.truth.wording import sentence

PER_CHANGE = 10
_SHARE_ON_THE_CHANGE = 0.7


class Question(NamedTuple):
    kind: str
    sentence: str
    true: bool


class Questions:
    def __init__(self, random):
        self._random = random
        self._asked = Counter()

    def about(self, before, now):
        changed = set(before.controls.values()) ^ set(now.controls.values())
        pools = {(kind, true): [] for kind in KINDS for true in (True, False)}
        for kind, facts in KINDS.items():
            for fact in facts(before, now):
                if fact.true is not None:
                    pools[kind, fact.true].append(fact)
        for _ in range(PER_CHANGE):
            kind, true = group = min((group for group, pool in pools.items() if pool), key=self._asked.__getitem__)
            self._asked[group] += 1
            yield Question(kind, sentence(self._draw(pools[group], changed), self._random), true)

    def _draw(self, pool, changed):
        """Mostly a fact about what changed; every form is as likely, however many facts it has."""
        touched = [fact for fact in pool if not fact.subject or changed & {fact.subject, fact.anchor}]
        facts = touched if touched and self._random.random() < _SHARE_ON_THE_CHANGE else pool
        form = self._random.choice(sorted({fact.form for fact in facts}))
        fact = self._random.choice([fact for fact in facts if fact.form == form])
        pool.remove(fact)
        return fact
