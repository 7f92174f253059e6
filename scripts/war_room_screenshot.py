"""Retakes docs/images/war-room.png from invented data. It needs playwright, pillow and chromium."""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

TOP = Path(__file__).parents[1]


def main() -> None:
    sys.path.insert(0, str(TOP / "tests"))
    from support import invented_store, war_room

    with tempfile.TemporaryDirectory() as root, sync_playwright() as driver:
        invented_store.fill(root)
        with war_room.running("--root", root) as link:
            browser = driver.chromium.launch(executable_path=war_room.find_chromium())
            page = browser.new_page(viewport={"width": 1280, "height": 1120}, device_scale_factor=1.5)
            page.goto(link)
            picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    palette = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE)
    palette.save(TOP / "docs" / "images" / "war-room.png", optimize=True)


if __name__ == "__main__":
    main()
