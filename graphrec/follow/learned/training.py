import numpy as np

from graphrec.arrays import Pairs
from graphrec.follow import perceptron
from graphrec.follow.learned.signals import Signals

FOLDS = 10


def width(network):
    return 80


def train(network, terms):
    a = Pairs.of_rows(network.links, np.arange(len(network), dtype=np.int32))
    if len(a) < 300:
        return {}
    r = np.random.default_rng(0)
    h = a[r.random(len(a)) < 0.1]
    s = Signals(network.without(h), terms)
    f = s.find(np.sort(r.permutation(np.unique(h.source))[:10000]), Pairs.union(), 80)
    x, y = np.concatenate(list(s.inputs(f))), np.isin(f.pairs.keys, h.keys)
    return perceptron.train(x, y, (64, 32), min(2000, 100 + len(x) // 100), decay=0.2)
