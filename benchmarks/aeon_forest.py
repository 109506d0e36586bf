"""python aeon_forest.py FOLD.npz TREES GROUP THREADS: aeon's seconds and accuracy on one fold."""

import sys
import time

import numpy as np
from aeon.classification.sklearn import RotationForestClassifier

trees, group, threads = map(int, sys.argv[2:])
train, train_labels, test, test_labels = np.load(sys.argv[1]).values()
forest = RotationForestClassifier(
    n_estimators=trees,
    min_group=group,
    max_group=group,
    remove_proportion=0.25,
    n_jobs=threads,
    random_state=1,
)
started = time.perf_counter()
accuracy = np.mean(forest.fit(train, train_labels).predict(test) == test_labels)
print(time.perf_counter() - started, accuracy)
