"""Screen capture. Pictures stay in memory."""

import mss
import numpy as np

from assistant.core.errors import DeskhandError
from assistant.core.geometry import Box
from assistant.core.screen import Frame


class Camera:
    def __init__(self) -> None:
        self._source = mss.MSS()

    def grab(self, box: Box) -> Frame:
        try:
            shot = self._source.grab({"left": box.x, "top": box.y, "width": box.w, "height": box.h})
        except mss.ScreenShotError as fault:
            raise DeskhandError(f"Cannot capture the screen: {fault}. Check that the display is on.") from fault
        packed = np.frombuffer(shot.raw, np.uint8).reshape(box.h, box.w, 4)
        return Frame(box, packed[..., 2::-1], packed.view(np.uint32)[..., 0])

    def close(self) -> None:
        self._source.close()
