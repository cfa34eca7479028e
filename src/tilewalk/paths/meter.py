"""What a sweep tells whoever runs it."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


class Meter:
    """`poll` is called several times a second, and may raise to stop the sweep."""

    def __init__(self, poll: Callable[[], None] = lambda: None) -> None:
        self.poll = poll

    def polling(self, items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            self.poll()
            yield item
