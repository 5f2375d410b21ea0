"""Accounts' stances on hashtags. A refresh stores those of prolific accounts; the rest are worked out when needed."""

import polars as pl

from graphrec.similar.stances import stances
from graphrec.store.database import Database
from graphrec.store.similar import pages, read_profiles, read_stances, read_tagged

_FEW_POSTS = 20
_VERSION = 1


def current_stances(db: Database, accounts: pl.DataFrame) -> pl.DataFrame:
    """Rows of `id`, `hashtag` and `stance` for these profiles."""
    stored = read_stances(db, accounts.filter(pl.col("posts") > _FEW_POSTS))
    rest = accounts.filter(pl.col("posts") > 0).join(stored, on="id", how="anti")
    fresh = (stances(*read_tagged(db, page)) for page in pages(rest) if page.height)
    return pl.concat([stored.explode("hashtag", "stance").drop_nulls(), *fresh])


def refresh_stances(db: Database, ids: pl.Series, posts: pl.DataFrame, changed: pl.Series | None) -> int:
    """Store the stances of the prolific accounts whose tweets have changed. `posts` numbers them as in `ids`."""
    digest = (pl.col("text").hash(_VERSION) // (1 << 32)).sum().cast(pl.Int64)
    digests = posts.filter(~pl.col("retweet")).group_by("account").agg(pl.len(), digest=digest)
    digests = digests.filter(pl.col("len") > _FEW_POSTS)
    digests = digests.select("digest", id=ids.gather(digests["account"]))
    stored = pl.DataFrame(db.one("similar/stance_digests"), {"id": pl.String, "digest": pl.Int64})
    gone = stored.join(digests, on="id", how="anti")
    if changed is not None:
        gone = gone.filter(pl.col("id").is_in(changed.implode()))
    if gone.height:
        db.change("similar/delete_stances", ids=gone["id"].to_list())
    due = digests.join(stored, on=["id", "digest"], how="anti")
    accounts = read_profiles(db, due["id"].to_list()).select("id", "posts").join(due, on="id")
    for page in pages(accounts) if accounts.height else ():
        lists = stances(*read_tagged(db, page)).group_by("id").agg("hashtag", "stance")
        rows = page.join(lists, on="id", how="left").with_columns(pl.col("hashtag", "stance").fill_null([]))
        db.change("similar/set_stances", **rows.to_dict(as_series=False))
    return gone.height + accounts.height
