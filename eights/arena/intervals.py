"""95% intervals: the range in which a true figure lies, 19 times in 20."""

from dataclasses import dataclass
from math import inf, sqrt

_Z = 1.96
FEWEST_DEALS = 5  # fewer deals give no usable estimate of the spread


def wilson(count: int, total: int) -> tuple[float, float]:
    """Wilson's interval for a share of independent games, which holds for few games too."""
    middle, scale = count + _Z * _Z / 2, total + _Z * _Z
    margin = _Z * sqrt(count * (total - count) / total + _Z * _Z / 4)
    return max(0, (middle - margin) / scale), min(1, (middle + margin) / scale)


@dataclass(slots=True)
class PerDeal:
    """A count that each deal adds to. Games on one deal are alike, so only deals are samples."""

    deals: int = 0
    total: int = 0
    squares: int = 0

    def add(self, count: int) -> None:
        self.deals += 1
        self.total += count
        self.squares += count * count

    @property
    def mean(self) -> float:
        return self.total / self.deals

    @property
    def margin(self) -> float:
        """Half of Student's interval for the mean."""
        if self.deals < FEWEST_DEALS:
            return inf
        free = self.deals - 1
        student = _Z + 2.372 / free + 2.823 / free**2 + 2.556 / free**3  # Fisher's expansion
        # One game's worth is added, or a few deals that happen to agree would look certain.
        spread = (self.squares * self.deals - self.total**2) / self.deals + 1
        return student * sqrt(spread / free / self.deals)

    @property
    def is_clear(self) -> bool:
        """Whether the interval leaves out zero."""
        return abs(self.mean) > self.margin
