"""Combinatorial games, with answers that come with checked proofs.

>>> import cgtproof as cg
>>> (cg.Game("{3|1}") + "^").canonical()
Game('{3^|1^}')
>>> cg.check(cg.prove("* + *", "=", 0).text).is_valid
True
"""

from .diagnostics import Diagnostic, Error, LimitError, ReadingWarning, limits
from .games import Details, Game, GameLike
from .pictures import Picture
from .positions import Position, game
from .proofs import Proof, Refuted, Report, Result, check, normalize, prove

__all__ = [
    "Details",
    "Diagnostic",
    "Error",
    "Game",
    "GameLike",
    "LimitError",
    "Picture",
    "Position",
    "Proof",
    "ReadingWarning",
    "Refuted",
    "Report",
    "Result",
    "check",
    "game",
    "limits",
    "normalize",
    "prove",
]
