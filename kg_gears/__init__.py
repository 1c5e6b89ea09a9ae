"""English literature in, a knowledge graph out, with every edge explained.

The names here are the public API. Plugins also have the modules `plugin_api`, `testing` and `spacy_component`.
The rest is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kg_gears import corrections, errors, protocols, records
    from kg_gears.errors import KgGearsError
    from kg_gears.knowledge_base import KnowledgeBase
    from kg_gears.pipeline import Pipeline
    from kg_gears.records import Findings, Source
    from kg_gears.settings import Settings

__all__ = [
    "Findings",
    "KgGearsError",
    "KnowledgeBase",
    "Pipeline",
    "Settings",
    "Source",
    "corrections",
    "errors",
    "protocols",
    "records",
]

_HOMES = {
    "Findings": "records",
    "KgGearsError": "errors",
    "KnowledgeBase": "knowledge_base",
    "Pipeline": "pipeline",
    "Settings": "settings",
    "Source": "records",
}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `kg-gears --help` loads no stage.
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    if name in __all__:
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
