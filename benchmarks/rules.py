"""Mining association rules, beside mlxtend and efficient-apriori, and the whole `graphrec rules` command.

    python benchmarks/rules.py DATA/groceries

The folder holds interests.csv. Each miner starts from the same list of baskets and ends with its rules that have one
consequent. The time is the best of three runs.
"""

import sys
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
from efficient_apriori import apriori
from harness import bench, report
from mlxtend import frequent_patterns
from mlxtend.preprocessing import TransactionEncoder
from scipy.sparse import csr_array

from graphrec.interests.rules import Thresholds, mine_rules
from graphrec.jobs.rules import named

THRESHOLDS = ((0.006, 0.25), (0.001, 0.5))


def with_graphrec(baskets, support, confidence):
    names = sorted(set().union(*baskets))
    column = {name: n for n, name in enumerate(names)}
    items, starts = [column[name] for basket in baskets for name in basket], np.cumsum([0, *map(len, baskets)])
    rules, _ = mine_rules(csr_array((np.ones(len(items)), items, starts)), Thresholds(support, confidence))
    return named(rules, names).select("antecedents", "consequent").rows()


def with_mlxtend(algorithm, baskets, support, confidence):
    encoder = TransactionEncoder()
    table = pd.DataFrame(encoder.fit_transform(baskets), columns=encoder.columns_)
    itemsets = algorithm(table, support, use_colnames=True)
    # Its confidence is a quotient of two shares, which can fall just short of a threshold that it equals.
    rules = frequent_patterns.association_rules(itemsets, len(baskets), min_threshold=confidence - 1e-9)
    return [(left, *right) for left, right in zip(rules.antecedents, rules.consequents, strict=True) if len(right) == 1]


def with_efficient_apriori(baskets, support, confidence):
    _, rules = apriori(baskets, support, confidence, max_length=100)
    return [(rule.lhs, *rule.rhs) for rule in rules if len(rule.rhs) == 1]


MINERS = {
    "graphrec": with_graphrec,
    "mlxtend, FP-growth": partial(with_mlxtend, frequent_patterns.fpgrowth),
    "mlxtend, Apriori": partial(with_mlxtend, partial(frequent_patterns.apriori, low_memory=True)),
    "efficient-apriori": with_efficient_apriori,
}


def mining(baskets, support, confidence):
    ours = None
    for name, miner in MINERS.items():
        seconds = []
        for _ in range(3):
            start = time.perf_counter()
            rules = miner(baskets, support, confidence)
            seconds.append(time.perf_counter() - start)
        found = {(frozenset(left), right) for left, right in rules}
        ours = ours or found
        setting = {"support": support, "confidence": confidence, "miner": name}
        yield setting | {"rules": len(found), "the same rules": str(found == ours), "seconds": min(seconds)}


def main(folder):
    table = pl.read_csv(folder / "interests.csv", infer_schema=False).unique()
    baskets = table.group_by("user").agg("interest")["interest"].to_list()
    miners = [row for thresholds in THRESHOLDS for row in mining(baskets, *thresholds)]
    commands = []
    with bench() as b:
        b.graphrec("import", folder)
        for support, confidence in THRESHOLDS:
            command = ("rules", "--support", support, "--confidence", confidence)
            run = b.graphrec(*command)
            commands.append({"command": " ".join(map(str, command)), "rules stored": b.count("THEN"), **run.cells})
    report(miners, commands)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
