"""Data of three inputs, as a floor and a height frame it."""

from dataclasses import fields, replace
from functools import cached_property, lru_cache

import numpy as np

from xorjax.data.dataset import Dataset
from xorjax.data.outliers import outliers


@lru_cache(maxsize=8)
def first_two(data: Dataset) -> Dataset:
    """The points of `data` with only their first two inputs."""
    return replace(data, x=data.x[:, :2], columns=data.columns[:2], slice_at={})


class _InSpace(Dataset):
    """Its frame is a box in space, and not that of a flat view."""

    @cached_property
    def in_view(self) -> np.ndarray:
        floor = Dataset(self.x[:, :2], self.y, self.classes, self.columns[:2], xlim=self.xlim, ylim=self.ylim)
        is_in_box = floor.in_view & ~outliers(self.x[:, 2:], self.y.astype(int))[:, 0]
        return is_in_box if is_in_box.any() else floor.in_view


@lru_cache(maxsize=8)
def in_space(data: Dataset) -> Dataset:
    """`data` with just those points in view that are over the floor, and are no outliers in height."""
    return _InSpace(**{field.name: getattr(data, field.name) for field in fields(data)})
