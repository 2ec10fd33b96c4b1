"""The accessibility tree, OCR and icons, fused into one screen."""
