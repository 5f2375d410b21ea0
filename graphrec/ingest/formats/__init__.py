"""One file a format. The first in its table that recognises a file reads it; contract.py says what each must offer."""

from graphrec.ingest.contract import ArchiveFormat, LineFormat, RecordFormat, TableFormat
from graphrec.ingest.formats import (
    account_list,
    bestbuy,
    bluesky_api,
    bluesky_jetstream,
    category_levels,
    edge_list,
    gephi,
    mastodon_api,
    mastodon_archive,
    nodexl,
    prando,
    shopify,
    twarc_csv,
    twitter_v1,
    twitter_v2,
    x_archive,
)

ARCHIVE_FORMATS: list[ArchiveFormat] = [x_archive, mastodon_archive]
RECORD_FORMATS: list[RecordFormat] = [bluesky_jetstream, bluesky_api, mastodon_api, twitter_v1, twitter_v2, bestbuy]
TABLE_FORMATS: list[TableFormat] = [twarc_csv, shopify, category_levels, nodexl, gephi, account_list, edge_list]
"""The plain tables are tried after these."""
LINE_FORMATS: list[LineFormat] = [prando]
