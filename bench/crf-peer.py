"""Trains python-crfsuite on the first of the sets on standard input, and tags the others. Only its training is timed."""
import json
import sys
import tempfile
import time

import pycrfsuite

train, *others = [[([list(map(str, keys)) for keys in features], tags) for features, tags in sequences] for sequences in json.load(sys.stdin)]
results = []
for name, algorithm, settings in [("L-BFGS, its default", "lbfgs", {}), ("SGD, 10 epochs", "l2sgd", {"max_iterations": 10})]:
    trainer = pycrfsuite.Trainer(algorithm, settings, verbose=False)
    for features, tags in train:
        trainer.append(features, list(map(str, tags)))
    with tempfile.TemporaryDirectory() as folder:
        started = time.process_time()
        trainer.train(f"{folder}/model")
        seconds = time.process_time() - started
        tagger = pycrfsuite.Tagger()
        tagger.open(f"{folder}/model")
    tags = [[list(map(int, tagger.tag(features))) for features, _ in sequences] for sequences in others]
    results.append({"algorithm": name, "seconds": seconds, "tags": tags})
json.dump(results, sys.stdout)
