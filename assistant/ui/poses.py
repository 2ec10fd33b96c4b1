"""How the character holds itself in each mood. Lengths are in the figure's own 120 x 120 units."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal


class Mood(StrEnum):
    IDLE = "idle"
    LISTENING = "listening"
    THINKING = "thinking"
    ACTING = "acting"
    ASKING = "asking"
    DONE = "done"
    FAILED = "failed"


Arm = tuple[tuple[float, float], tuple[float, float], tuple[float, float]]
"""Two control points and the tip of a curve from the right shoulder. A left arm is its mirror image."""

RESTING: Arm = ((90, 98), (108, 102), (108, 85))
RAISED: Arm = ((100, 88), (108, 74), (107, 58))
CUPPED: Arm = ((108, 90), (108, 68), (97, 60))
POINTING: Arm = ((92, 94), (104, 90), (104, 70))
SHRUGGING: Arm = ((92, 94), (98, 76), (111, 78))
PONDERING: Arm = ((118, 100), (96, 66), (110, 56))
LIMP: Arm = ((96, 86), (94, 106), (107, 108))


@dataclass(frozen=True, slots=True)
class Pose:
    left: Arm = RESTING
    right: Arm = RESTING
    tilt: float = 0
    slump: float = 0
    cap_tilt: float = -9
    gaze: tuple[float, float] = (0, 0)
    eyes: Literal["open", "wide", "happy"] = "open"
    brows: tuple[float, float] | None = None
    """How far the inner end of each is lifted."""
    mouth: Literal["smile", "grin", "round", "flat", "frown"] = "smile"
    prop: Literal["waves", "dots", "pointer", "question", "tick", "cross"] | None = None


POSES = {
    Mood.IDLE: Pose(),
    Mood.LISTENING: Pose(left=CUPPED, tilt=5, eyes="wide", gaze=(-1, 0), prop="waves"),
    Mood.THINKING: Pose(right=PONDERING, tilt=-3, cap_tilt=4, gaze=(-2, -2.4), mouth="flat", prop="dots"),
    Mood.ACTING: Pose(left=POINTING, tilt=-5, cap_tilt=6, gaze=(-2.6, -1), prop="pointer"),
    Mood.ASKING: Pose(SHRUGGING, SHRUGGING, tilt=-8, eyes="wide", brows=(2, 0), mouth="round", prop="question"),
    Mood.DONE: Pose(RAISED, RAISED, slump=-2, eyes="happy", mouth="grin", prop="tick"),
    Mood.FAILED: Pose(LIMP, LIMP, slump=5, cap_tilt=-24, gaze=(0, 1.6), brows=(3, 3), mouth="frown", prop="cross"),
}
