"""How the program tells its caller how it ended."""

SUCCESS = 0
FAILURE = 1
BAD_INPUT = 2
