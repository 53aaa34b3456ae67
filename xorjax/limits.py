"""Sizes past which input is refused at once. docs/options.md lists them for users."""

ROWS = 1_000_000
FILE_BYTES = 200_000_000  # of a data file
CLASSES = 10
INPUTS = 1024
FEATURES = 1024
FEATURE_CELLS = 200_000_000  # rows times features
EXPRESSION_LENGTH = 2000  # characters in the list of features
EXPRESSION_DEPTH = 40  # levels of nesting in a feature
LAYERS = 8  # hidden layers
WIDTH = 1024  # units in one layer
PIECES = 12_000  # flat pieces of a ReLU network, in one picture
STEPS = 10_000_000
SEED = 2**31 - 1  # the largest seed
SEEDS = 1_000_000  # in one sweep
RUN_BYTES = 1_000_000_000  # of a saved run, unpacked
FRAME_SIDE = (96, 7680)  # the fewest and the most pixels
FRAME_ASPECT = 3.0  # the long side over the short one
FPS = 120
DURATION = 3600  # seconds
VARIED = 20  # values of --vary
BATCH = 1000  # files from one command
WORK = 2e13  # runs times steps times rows times parameters: about half an hour
CHAPTERS = 200
CARD_LINES = 8
CARD_TEXT = 300  # characters in a title or a line
