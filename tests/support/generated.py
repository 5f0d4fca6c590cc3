"""Synthetic answers to 03: set-up of every form, scratch code around it, and at most one slip."""

import random
from typing import NamedTuple

BODIES = {
    "sigmoid(z)": "1 / (1 + np.exp(-np.asarray(z)))",
    "predict_proba(X, w, b)": "sigmoid(X @ w + b)",
    "log_loss(y, p)": "-np.mean(np.log(np.where(y, p, 1 - p) + eps))",
    "predict(X, w, b, threshold=0.5)": "(predict_proba(X, w, b) > threshold).astype(int)",
}
# Each is some statements, and an expression that they make equal to 1.
SET_UPS = [
    ("ONE = 1", "ONE"),
    ("ONE = 2\nONE -= 1", "ONE"),
    ("ONE = int('1')", "ONE"),
    ("ONE, _ = 1, 2", "ONE"),
    ("(ONE := 1)", "ONE"),
    ("for ONE in range(2):\n    pass", "ONE"),
    ("ONE = 5\nwhile ONE > 1:\n    ONE -= 1", "ONE"),
    ("try:\n    ONE = 1 / 0\nexcept ZeroDivisionError:\n    ONE = 1", "ONE"),
    ("match 3:\n    case 3:\n        ONE = 1", "ONE"),
    ("if __name__ == '__main__':\n    ONE = 1", "ONE"),
    ("import contextlib\nwith contextlib.nullcontext(1) as ONE:\n    pass", "ONE"),
    ("ONE = {}\ndef fill(t):\n    t['a'] = 1\nfill(ONE)", "ONE['a']"),
    ("ONE = [0]\ndef init():\n    ONE[0] = 1\n    return True\nok = init()", "ONE[0]"),
    ("ONE = 0\ndef init():\n    global ONE\n    ONE = 1\ninit()", "ONE"),
    ("ONE = np.zeros((2, 2), int)\nnp.fill_diagonal(ONE, 1)", "ONE[1, 1]"),
    ("ONE = [0]\nalias = ONE\nalias[0] = 1", "ONE[0]"),
    ("ONE = []\n[ONE.append(n) for n in range(3)]", "ONE[1]"),
    ("ONE = [0, 1]\ndel ONE[0]", "ONE[0]"),
    ("class ONE:\n    a = 0\nsetattr(ONE, 'a', 1)", "ONE.a"),
    ("import types\nONE = types.SimpleNamespace(a=0)\nvars(ONE).update(a=1)", "ONE.a"),
    ("ONE = {}\ndef known(f):\n    ONE['f'] = f\n@known\ndef one():\n    return 1", "ONE['f']()"),
    ("def ONE():\n    return ONE.a\nONE.a = 1", "ONE()"),
    ("def ONE():\n    return 1\nDEBUG = False\nif DEBUG:\n    ONE = print", "ONE()"),
    ("def ONE():\n    return 2\nONE = ONE() - 1", "ONE"),
    ("globals()['ONE'] = 1", "ONE"),
    ("exec('ONE = 1')", "ONE"),
    ("import sys\nsetattr(sys.modules[__name__], 'ONE', 1)", "ONE"),
    ("import math\nmath.ONE = 1", "math.ONE"),
    ("from numpy.core.fromnumeric import size as ONE", "ONE(7)"),
    ("import functools\n@functools.cache\ndef ONE():\n    return 1", "ONE()"),
    ("import dataclasses\n@dataclasses.dataclass\nclass ONE:\n    a: int = 1", "ONE().a"),
    ("import sys\nsys.setrecursionlimit(5000)\nONE = lambda n: n < 1 or ONE(n - 1)", "ONE(1500)"),
]
SCRATCH = [
    "print(sigmoid(0))",
    "name = input()",
    "import matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()",
    "from sklearn.metrics import accuracy_score\naccuracy_score([1], [1])",
    "1 / 0",
    "raise SystemExit",
    "import os\nos._exit(0)",
    "import time\ntime.sleep(60)",
    "open('results.txt', 'w').write('x')",
    "np.seterr(all='raise')",
    "import warnings\nwarnings.simplefilter('error')",
    "int = 3",
    "eps = 0.5",
    "for eps in [0.1, 0.01]:\n    print(eps)",
    "X = np.eye(2)\nw = np.ones(2)\nb = 0",
    "print('unclosed'",
    "%matplotlib inline",
    " print(1)",
    "sigmoid = sigmoid(0)",
    "def log_loss(y, p):\n    return 0, []",
]
BELOW_ONLY = ["np = None", "del np", "np.exp = abs", "{name} = None", "del {name}"]
SLIPS = {
    "value": lambda head, body: f"def {head}:\n    return 3 + {body}",
    "name": lambda head, body: f"def {head.replace('(', 'x(')}:\n    return {body}",
    "bracket": lambda head, body: f"def {head}:\n    return ({body}",
    "colon": lambda head, body: f"def {head}\n    return {body}",
    "unindented": lambda head, body: f"def {head}:\n    a = 1\nreturn {body}",
    "exception": lambda head, body: f"def {head}:\n    return nothing + {body}",
    "stub": lambda head, body: f"def {head}:\n    raise NotImplementedError",
}


class Generated(NamedTuple):
    source: str
    clean: str  # Without the scratch code and the slip.
    slipped: str  # The task with the slip, if there is one.


def generate(seed):
    chance = random.Random(seed)
    victim = chance.choice([*BODIES, "", ""])
    above, functions, clean, below, names = ["eps = 1e-15"], [], [], [], ["eps"]
    for number, (head, body) in enumerate(BODIES.items()):
        if chance.random() < 0.5:
            statements, one = (
                part.replace("ONE", f"ONE{number}") for part in chance.choice(SET_UPS)
            )
            chance.choice([above, below]).append(statements)
            body = f"{one} * {body}"
            names.append(f"ONE{number}")
        clean.append(f"def {head}:\n    return {body}")
        functions.append(
            chance.choice([*SLIPS.values()])(head, body) if head == victim else clean[-1]
        )

    def scratch(choices):
        # Another definition of the slipped task would be one more answer to it.
        fit = [each for each in choices if not (victim and each.startswith(f"def {victim}"))]
        picked = chance.sample(fit, chance.randrange(3))
        return [each.replace("{name}", chance.choice(names)) for each in picked]

    start = ["import numpy as np"]
    functions.insert(chance.randrange(1, 4), "\n".join(scratch(SCRATCH)[:1]))
    parts = [*start, *scratch(SCRATCH), *above, *functions, *below, *scratch(SCRATCH + BELOW_ONLY)]
    clean_source = "\n".join([*start, *above, *clean, *below])
    return Generated("\n".join(parts) + "\n", clean_source, victim.partition("(")[0])
