"""The colours of all pictures."""

# Every picture has a paper of its own, so it reads the same on a light page and on a dark one.
PAPER, INK, EDGE, WHITE = "#fcfcf9", "#1d2125", "#8b9299", "#ffffff"
# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, PINK = "#0072b2", "#e69f00", "#009e73", "#cc79a7"
SKY, RED, YELLOW = "#56b4e9", "#d55e00", "#f0e442"
SERIES = BLUE, ORANGE, GREEN, PINK, SKY, RED, YELLOW


def nth_colour(n: int) -> str:
    """From 1, and round again when they run out."""
    return SERIES[(n - 1) % len(SERIES)]


def tint(colour: str, strength: float) -> str:
    """Mix a colour with white."""
    channels = (255 - strength * (255 - value) for value in bytes.fromhex(colour[1:]))
    return "#" + bytes(map(round, channels)).hex()
