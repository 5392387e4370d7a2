"""Batch texts for a neural network."""

from collections.abc import Callable, Iterable, Iterator


def batch_items_by_length[T](
    items: Iterable[T], length: Callable[[T], int], size: int
) -> Iterator[list[T]]:
    """Sort `items` by `length` to minimize padding, and yield them in batches.

    A batch ends when its item count times its maximum length reaches `size`.
    """
    batch: list[T] = []
    for item in sorted(items, key=length):
        batch.append(item)
        if len(batch) * length(item) >= size:
            yield batch
            batch = []
    if batch:
        yield batch
