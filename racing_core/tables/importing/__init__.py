"""From a drawing or a survey of a circuit to a table."""

from racing_core.tables.importing.files.archives import MAX_SOURCE_BYTES
from racing_core.tables.importing.importer import (
    Imported,
    SeveralCircuits,
    import_table,
)

__all__ = ["MAX_SOURCE_BYTES", "Imported", "SeveralCircuits", "import_table"]
