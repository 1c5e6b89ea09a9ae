"""Requests to a CoreNLP server, and what each way of failing means."""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import cache
from http import HTTPStatus

import requests
from requests.auth import HTTPBasicAuth

from kg_gears.errors import ModelError, SourceError
from kg_gears.settings import Settings

_START = "docker build -t corenlp docker/corenlp && docker run --rm -p 127.0.0.1:9000:9000 corenlp"
# The same for every request, so that the server loads each model once. Its own offsets count UTF-16 units.
_SHARED = {"tokenize.codepoint": "true", "tokenize.options": "untokenizable=noneKeep"}


class Client:
    def __init__(self, settings: Settings) -> None:
        self._url = settings.corenlp_url.rstrip("/")
        self._timeout = settings.corenlp_timeout

    def annotate(self, text: str, properties: Mapping[str, str]) -> bytes:
        """A server that was never there stops the run. One that fails later fails only the source in hand."""
        try:
            _greet(self._url, self._timeout)
            response = requests.post(
                self._url,
                params={**_SHARED, **properties, "timeout": str(self._timeout * 1000)},
                data=text.encode(),
                headers={"Content-Type": "text/plain; charset=utf-8"},
                auth=_credentials(),
                timeout=self._timeout,
                allow_redirects=False,
            )
        except requests.Timeout:
            raise SourceError(
                f"CoreNLP at {self._url} gave no answer in {self._timeout} s. Try again, or raise --corenlp-timeout."
            ) from None
        except requests.RequestException:
            raise SourceError(f"CoreNLP at {self._url} has stopped answering. Restart it, and try again.") from None
        if response.status_code == HTTPStatus.UNAUTHORIZED:
            raise ModelError(f"CoreNLP at {self._url} refused the request. Set CORENLP_USERNAME and CORENLP_PASSWORD.")
        if response.status_code != HTTPStatus.OK:
            cause = " ".join(response.text.split())[:200].rstrip(".")
            raise SourceError(f"CoreNLP at {self._url} failed: {cause}. See the server's log, and try again.")
        return response.content


@cache
def _greet(url: str, timeout: int) -> None:
    try:
        found = requests.get(f"{url}/ping", timeout=timeout).text.strip() == "pong"
    except requests.ConnectionError:
        found = False
    if not found:
        raise ModelError(
            f"No CoreNLP server answers at {url}. Give --corenlp-url, or start one from the kg-gears folder: {_START}"
        )


def _credentials() -> HTTPBasicAuth | None:
    username = os.environ.get("CORENLP_USERNAME")
    return HTTPBasicAuth(username.encode(), os.environ.get("CORENLP_PASSWORD", "").encode()) if username else None
