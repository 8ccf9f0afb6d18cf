"""Pictures that a notebook shows."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Picture:
    """A drawing, as the text of an SVG file."""

    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg
