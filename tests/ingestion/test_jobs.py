from concurrent.futures import ThreadPoolExecutor

import pytest

from kg_gears.errors import SourceError
from kg_gears.ingestion.jobs import Each, run
from kg_gears.ledger.reports import Outcome


def test_jobs_start_only_as_there_is_room():
    started, most = set(), []

    def job(number):
        started.add(number)
        most.append(len(started))
        result = yield executor.submit(str, number)
        started.remove(number)
        yield Outcome(result, "added")

    def root():
        yield Each(job(number) for number in range(200))

    with ThreadPoolExecutor(2) as executor:
        assert sorted(int(outcome.uri) for outcome in run(root(), lambda: 3)) == list(range(200))
    assert max(most) <= 3


def test_a_failed_part_stops_the_later_ones_and_reaches_their_parent():
    def part(number):
        yield Outcome(str(number), "added")
        if number == 1:
            raise SourceError("broken")

    def root():
        with pytest.raises(SourceError, match="broken"):
            yield Each(part(number) for number in range(9))
        yield Outcome("parent", "failed")

    assert [outcome.uri for outcome in run(root(), lambda: 1)] == ["0", "1", "parent"]
