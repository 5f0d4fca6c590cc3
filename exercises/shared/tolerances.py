"""How far off a result may be, where the checks allow more than their default."""

# A tiny epsilon in a denominator does no harm, and neither does a clipped probability.
ROOM = 1e-5

# Beside very small values even an epsilon shows, so their checks ask only for the right size.
ROUGHLY = {"rtol": 0.05, "atol": 1e-7}
