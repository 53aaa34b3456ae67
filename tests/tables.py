"""Made-up tables of the kinds that courses use, and independent answers about them."""

import numpy as np
import pandas as pd
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss, recall_score
from sklearn.preprocessing import StandardScaler

KINDS = ("overlapping", "imbalanced", "separable", "nearly", "curved")


def table(kind, seed=0, rows=60, off_centre=False):
    """Two inputs and the classes "no" and "yes"."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rows, 2))
    score = x @ (1, 0.6)
    if kind == "overlapping":
        y = score + rng.normal(0, 1.2, rows) > 0
    elif kind == "imbalanced":
        y = np.arange(rows) < max(rows // 30, 3)
    elif kind == "curved":
        y = np.hypot(*x.T) > np.median(np.hypot(*x.T))
    else:
        y = score > np.median(score)
        x += np.where(y[:, None], 0.2, -0.2)
    if kind == "nearly":
        y[np.argsort(score)[-rows // 4]] = False
    x = x * (4, 90) + (2010, 400) if off_centre else x
    return pd.DataFrame({"a": x[:, 0], "b": x[:, 1], "kind": np.where(y, "yes", "no")})


def hulls_meet(x, y):
    """Whether a point is a mixture of each class. By Farkas's lemma, that is when no hyperplane separates them."""
    sign = np.where(y, 1, -1)
    equations = np.vstack([(StandardScaler().fit_transform(x) * sign[:, None]).T, y == 1, y == 0])
    return linprog(np.zeros(len(y)), A_eq=equations, b_eq=[0] * x.shape[1] + [1, 1]).success


def least_loss(x, y):
    x = StandardScaler().fit_transform(x)
    return log_loss(y, LogisticRegression(C=1e10, tol=1e-9, max_iter=5000).fit(x, y).predict_proba(x))


def recalls(run, rows):
    return recall_score(run.data.y[rows], run.final.predict(run.data.x[rows]), average=None)
