"""Reaches a server, and says in the user's terms why it cannot."""

from __future__ import annotations

import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager

from neo4j import GraphDatabase, Session
from neo4j.exceptions import AuthError, DriverError, Neo4jError, ServiceUnavailable, SessionExpired

from kg_gears.errors import SinkError, UsageError
from kg_gears.sinks.targets import redact

_SECONDS = 5.0
_URL = re.compile(r"[a-z4+]+://(?:[\w.-]+|\[[\da-f:.]+\])(?::(?P<port>\d{1,5}))?/?", re.IGNORECASE)
_FIXES = {
    "Neo.ClientError.Database.DatabaseNotFound": "Set NEO4J_DATABASE to a database that exists.",
    "Neo.ClientError.Security.AuthenticationRateLimit": "Check NEO4J_PASSWORD, and wait a few seconds.",
    "Neo.ClientError.Security.CredentialsExpired": "Change the password, and set NEO4J_PASSWORD to the new one.",
}

# Whatever the driver would log as it gives up is also raised.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


def check_url(url: str) -> str:
    if "@" in url:
        raise UsageError(
            f"The URL for {redact(url)} has credentials in it, where other users of this machine can see them. "
            "Leave them out, and set NEO4J_USERNAME and NEO4J_PASSWORD."
        )
    match = _URL.fullmatch(url)
    if not match or int(match["port"] or 0) > 65535:
        # Not quoted, since `neo4j://user:password` lands here too.
        raise UsageError(
            "A Neo4j URL is a scheme, a host and a port, such as neo4j://localhost:7687, and nothing more. "
            "The rest goes in NEO4J_USERNAME, NEO4J_PASSWORD and NEO4J_DATABASE."
        )
    return url


@contextmanager
def connect(url: str) -> Iterator[Session]:
    user, password = os.environ.get("NEO4J_USERNAME") or "neo4j", os.environ.get("NEO4J_PASSWORD")
    answered = False
    try:
        with GraphDatabase.driver(
            url,
            auth=(user, password) if password else None,
            connection_timeout=_SECONDS,
            connection_acquisition_timeout=_SECONDS,
            max_transaction_retry_time=_SECONDS,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        ) as driver:
            driver.verify_connectivity()  # Unlike a transaction, this fails without retrying.
            answered = True
            with driver.session(database=os.environ.get("NEO4J_DATABASE") or None) as session:
                yield session
    except AuthError:
        cause = f"refused the password of {user!r}" if password else "needs a password"
        raise SinkError(f"Neo4j at {url} {cause}. Set NEO4J_USERNAME and NEO4J_PASSWORD.") from None
    except (ServiceUnavailable, SessionExpired, OSError):
        cause = (
            "stopped answering part of the way through. Start it again."
            if answered
            else "does not answer. Start it, or check the host, the Bolt port and the scheme's +s."
        )
        raise SinkError(f"Neo4j at {url} {cause}") from None
    except Neo4jError as error:
        fix = _FIXES.get(error.code or "", "The server's log may say more.")
        raise SinkError(f"Neo4j at {url} refused: {(error.message or '').rstrip('.')}. {fix}") from None
    except DriverError as error:
        raise SinkError(f"Neo4j at {url} cannot be used: {error}. Check that it is Neo4j 5.26 or later.") from None
