"""Windows, pointer and keyboard on X11."""
