"""The search is a stack of frames. Frame d has fixed d chords, at the front or at the back."""

from typing import NamedTuple

from tilewalk.kernels import Array, kernel
from tilewalk.ricochet.intervals import Interval, interval_at, store_interval

DONE_TILE = -1.0


class Stack(NamedTuple):
    chords: int
    tiles: int
    nodes: int
    depth: Array  # one number
    frames: Array  # the numbers of each Frame in turn
    branches: Array  # by frame: the position whose moves it tries
    ends: Array  # two intervals a frame: where the front and back chords may be joined
    weights: Array  # by frame and tile; DONE_TILE if it has been passed
    starts: Array  # by frame and position: where its list of moves lies in `lists`
    stops: Array
    lists: Array
    scores: Array  # beside `lists`: the heaviest chain through each move
    chain: Array  # by position, the move fixed there


class Frame(NamedTuple):
    """The positions from `low` up to `high` are open. They lie between two nodes."""

    depth: int
    low: int
    high: int
    front: int
    back: int


FRAME = len(Frame._fields)


@kernel
def frame_at(stack: Stack, depth: int) -> Frame:
    words, at = stack.frames, depth * FRAME
    return Frame(words[at], words[at + 1], words[at + 2], words[at + 3], words[at + 4])


@kernel
def ends_at(stack: Stack, depth: int) -> tuple[Interval, Interval]:
    return interval_at(stack.ends, 2 * depth), interval_at(stack.ends, 2 * depth + 1)


@kernel
def store_frame(stack: Stack, frame: Frame, front: Interval, back: Interval) -> None:
    for index, word in enumerate(frame):
        stack.frames[frame.depth * FRAME + index] = word
    store_interval(stack.ends, 2 * frame.depth, front)
    store_interval(stack.ends, 2 * frame.depth + 1, back)


@kernel
def list_at(stack: Stack, depth: int, position: int) -> tuple[int, int]:
    """Where in `lists` a frame's moves for one position start and stop."""
    at = depth * stack.chords + position
    return stack.starts[at], stack.stops[at]


@kernel
def store_list(stack: Stack, depth: int, position: int, start: int, stop: int) -> None:
    at = depth * stack.chords + position
    stack.starts[at], stack.stops[at] = start, stop
