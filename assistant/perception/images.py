"""A screenshot in a file, read as a screen."""

from pathlib import Path

import numpy as np

from assistant.core.errors import DeskhandError
from assistant.core.geometry import Box, Pixels
from assistant.core.screen import Depth, Frame, Screen
from assistant.perception import fusion
from assistant.perception.history import History
from assistant.perception.pixels import PixelReader

MOST_PIXELS = 40_000_000


def _load(path: Path) -> Pixels:
    from PIL import Image

    too_large = DeskhandError(f"{path} has more than {MOST_PIXELS // 10**6} million pixels. Crop it.")
    try:
        with Image.open(path) as image:
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            return np.asarray(Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")))[
                ..., :3
            ]
    except Image.DecompressionBombError:
        raise too_large from None
    except OSError as fault:
        raise DeskhandError(
            f"Cannot read {path} as an image: {fault.strerror or 'it is not a whole PNG or JPEG'}."
        ) from fault


def read_image(path: Path, reader: PixelReader, history: History) -> Screen:
    image = _load(path)
    box = Box(0, 0, image.shape[1], image.shape[0])
    frame = Frame(box, image)
    found = reader.elements(frame, box, [])
    found = history.identify(fusion.with_captions([*found, *reader.icons(frame, box, found)]), 0)
    history.see(Screen(tuple(fusion.tidied(found)), box, frame=frame, depth=Depth.ICONS))
    return history.now
