"""The drawing: a small octopus in a deckhand's cap.

Every part has a dark outline. Without a compositor the half-covered pixels at a window's edge turn towards black,
and so they simply join the outline.
"""

from math import sin, tau

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter, QPainterPath, QTransform

from assistant.ui.ink import BLUE, GOLD, GREEN, INK, RED, WHITE, curve, draw_sign, lines, oval, pen
from assistant.ui.poses import POSES, Arm, Mood, Pose

UNITS = 120
OUTLINE = 2.4
SKIN = QColor("#ff8566")
SKIN_LIGHT = QColor("#ffa680")
SKIN_SHADE = QColor("#e9634f")
BLUSH = QColor("#f2545b")
CAP_SHADE = QColor("#f0f4fd")
MIRROR = QTransform(-1, 0, 0, 1, UNITS, 0)


def portrait(mood: Mood, pixels: int, phase: float = 0.0, blinking: bool = False) -> QImage:
    """The figure on a clear square. The phase runs from 0 to 1 through the mood's movement."""
    image = QImage(pixels, pixels, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    pose = POSES[mood]
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(pixels / UNITS, pixels / UNITS)
        _draw_body(painter, pose, sin(phase * tau), blinking)
        _draw_prop(painter, pose, phase)
    return image


def _draw_body(painter: QPainter, pose: Pose, sway: float, blinking: bool) -> None:
    lean = QTransform().translate(60, 86 + pose.slump).rotate(pose.tilt).translate(-60, -86)
    head = lean.map(
        curve((60, 25), (82, 25), (94, 41), (94, 60), (94, 80), (80, 90), (60, 90),
              (40, 90), (26, 80), (26, 60), (26, 41), (38, 25), (60, 25))
    )  # fmt: skip
    hind = _limb(((74, 84), (78, 100), (84, 112), (94, 107)), 7, 3.6)
    fore = _limb(((67, 84), (66, 102), (65, 114), (76, 112)), 7.5, 3.8)
    for leg in (hind, MIRROR.map(hind)):
        _outlined(painter, leg, SKIN_SHADE)
    body = head.united(fore).united(MIRROR.map(fore)).united(MIRROR.map(_arm(pose.left, sway)))
    body = body.united(_arm(pose.right, sway))
    skin = QLinearGradient(0, 28, 0, 84)
    skin.setColorAt(0, SKIN_LIGHT)
    skin.setColorAt(1, SKIN)
    _outlined(painter, body, skin)
    painter.save()
    painter.setTransform(lean, combine=True)
    _draw_eyes(painter, pose, blinking)
    _draw_mouth(painter, pose)
    _draw_cap(painter, pose)
    painter.restore()


def _arm(arm: Arm, sway: float) -> QPainterPath:
    first, second, (x, y) = arm
    return _limb(((78, 80), first, second, (x, y + 2 * sway)), 7, 3.8)


def _limb(spine: tuple[tuple[float, float], ...], root: float, tip: float) -> QPainterPath:
    """A tapering shape along a curve."""
    path = curve(*spine)
    one_side, other_side = [], []
    for step in range(25):
        along = step / 24
        centre = path.pointAtPercent(along)
        out = QTransform().rotate(90 - path.angleAtPercent(along)).map(QPointF(root + (tip - root) * along, 0))
        one_side.append((centre.x() + out.x(), centre.y() + out.y()))
        other_side.append((centre.x() - out.x(), centre.y() - out.y()))
    end = QTransform().translate(*spine[-1]).rotate(90 - path.angleAtPercent(1))
    rounded = [QTransform(end).rotate(-angle).map(QPointF(tip, 0)) for angle in range(15, 180, 15)]
    shape = lines(*one_side, *((point.x(), point.y()) for point in rounded), *reversed(other_side))
    shape.closeSubpath()
    shape.setFillRule(Qt.FillRule.WindingFill)
    return shape


def _outlined(painter: QPainter, shape: QPainterPath, fill: QColor | QLinearGradient) -> None:
    painter.strokePath(shape, pen(INK, 2 * OUTLINE))
    painter.fillPath(shape, fill)


def _draw_eyes(painter: QPainter, pose: Pose, blinking: bool) -> None:
    across, down = pose.gaze
    for index, (x, inward) in enumerate(((46, 1), (74, -1))):
        painter.fillPath(oval(x - 8 * inward, 72, 5, 3.2), QColor(BLUSH.red(), BLUSH.green(), BLUSH.blue(), 130))
        if pose.eyes == "happy" or blinking:
            bend = -7 if pose.eyes == "happy" else 3.5
            painter.strokePath(curve((x - 6, 62), (x - 4, 62 + bend), (x + 4, 62 + bend), (x + 6, 62)), pen(INK, 2.8))
        else:
            size = 1.12 if pose.eyes == "wide" else 1
            painter.fillPath(oval(x, 60, 7.8 * size, 8.8 * size), WHITE)
            painter.fillPath(oval(x + across + inward * 0.6, 60.4 + down, 5.2 * size, 6 * size), INK)
            painter.fillPath(oval(x + across + inward * 0.6 - 1.8, 57.8 + down, 1.9), WHITE)
        if pose.brows:
            lift = pose.brows[index]
            brow = lines((x - 5 * inward, 47.5 + lift / 2), (x + 4 * inward, 47.5 - lift / 2))
            painter.strokePath(brow, pen(INK, 2.2))


def _draw_mouth(painter: QPainter, pose: Pose) -> None:
    stroke = pen(INK, 2.4)
    match pose.mouth:
        case "smile":
            painter.strokePath(curve((54.5, 73), (57, 77.5), (63, 77.5), (65.5, 73)), stroke)
        case "frown":
            painter.strokePath(curve((55, 78), (57, 74), (63, 74), (65, 78)), stroke)
        case "flat":
            painter.strokePath(lines((55, 76), (63, 75)), stroke)
        case "round":
            painter.fillPath(oval(60, 76, 3.2, 3.8), INK)
        case "grin":
            painter.fillPath(curve((51, 70), (56, 71), (64, 71), (69, 70), (69, 85), (51, 85), (51, 70)), INK)
            painter.fillPath(oval(60, 77.6, 4.2, 2.5), BLUSH)


def _draw_cap(painter: QPainter, pose: Pose) -> None:
    painter.translate(60, 56)
    painter.rotate(pose.cap_tilt)
    painter.translate(0, -28)
    _outlined(painter, curve((-16, -4), (-15, -22), (15, -22), (16, -4)), CAP_SHADE)
    brim = curve((-25, -6), (-10, -11), (10, -11), (25, -6), (24, -1), (23, 3), (21, 7),
                 (8, 3.5), (-8, 3.5), (-21, 7), (-23, 3), (-24, -1), (-25, -6))  # fmt: skip
    _outlined(painter, brim, WHITE)
    painter.setClipPath(brim)
    painter.strokePath(curve((-26, 2.5), (-9, -2.5), (9, -2.5), (26, 2.5)), pen(BLUE, 3.4))


def _draw_prop(painter: QPainter, pose: Pose, phase: float) -> None:
    sway = sin(phase * tau)
    match pose.prop:
        case "waves":
            for wave in (curve((17, 35), (14, 38), (13, 42), (14, 46)), curve((10, 28), (4, 34), (3, 42), (5, 49))):
                painter.strokePath(wave, pen(INK, 6.4))
                painter.strokePath(wave, pen(GOLD, 2.8))
        case "dots":
            for index, (x, y, radius) in enumerate(((24, 35, 2.4), (18, 24.5, 3.8), (11, 11, 5.8))):
                _outlined(painter, oval(x, y, radius), GOLD if int(phase * 3) == index else WHITE)
        case "pointer":
            arrow = lines((0, 0), (0, 25), (6, 19.5), (10.5, 29), (15, 27), (10.6, 17.8), (18.5, 17.5), (0, 0))
            _outlined(painter, QTransform().translate(4, 41 + 2 * sway).rotate(2).map(arrow), WHITE)
        case "question" | "tick" | "cross":
            colour = {"question": GOLD, "tick": GREEN, "cross": RED}[pose.prop]
            centre = (102, 20 + 1.5 * sway)
            painter.fillPath(oval(*centre, 13 + OUTLINE), INK)
            draw_sign(painter, pose.prop, centre, 13, colour)
        case None:
            pass
