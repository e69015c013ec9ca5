"""Makes a whole table from a seed. See docs/generated-tables.md."""

from racing_core.tables.generating.generator import EDITION, generate_table, table_digest
from racing_core.tables.generating.seeds import MAX_SEED, seed_of_day

__all__ = ["EDITION", "MAX_SEED", "generate_table", "seed_of_day", "table_digest"]
