"""Sizes past which input is refused at once. docs/options.md lists them for users."""

ROWS = 1_000_000
FILE_BYTES = 200_000_000
CLASSES = 10
INPUTS = 1024
FEATURES = 1024
FEATURE_CELLS = 200_000_000  # rows times features
EXPRESSION_LENGTH = 2000
EXPRESSION_DEPTH = 40
LAYERS = 8
WIDTH = 1024
STEPS = 10_000_000
SEED = 2**31 - 1
SEEDS = 1_000_000
RUN_BYTES = 1_000_000_000
FRAME_SIDE = (96, 7680)
FRAME_ASPECT = 3.0
FPS = 120
DURATION = 3600
VARIED = 20
BATCH = 1000
WORK = 2e13  # runs times steps times rows times parameters: about half an hour
CHAPTERS = 200
CARD_LINES = 8
CARD_TEXT = 300
