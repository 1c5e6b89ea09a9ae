import pytest

from kg_gears.knowledge_base import KnowledgeBase
from tests.querying import lives


@pytest.fixture(scope="session")
def base(tmp_path_factory):
    with KnowledgeBase.open(lives.write(tmp_path_factory.mktemp("lives") / "kg.db")) as base:
        yield base


@pytest.fixture(scope="session")
def saved(base):
    """A saved query's rows, as dicts."""

    def saved(query, on=None, sparql=False, **parameters):
        result = base.query(query, parameters, saved=True, on=on, sparql=sparql)
        return [dict(zip(result.columns, row, strict=True)) for row in result.rows]

    return saved


@pytest.fixture(scope="session")
def ids(saved):
    """As a user would come by them: Anne's statement, and the last and first links of her chain."""
    (statement,) = saved("find", words="ANNE steps")
    (evidence,) = saved("evidence", id=statement["statement"][:8])
    first = saved("chain", id=evidence["resolution"][:8])[0]
    return {"evidence": statement["statement"], "chain": evidence["resolution"], "dependents": first["resolution"]}
