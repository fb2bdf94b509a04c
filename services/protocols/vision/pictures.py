"""The pictures that a vision model is shown, and the ruled lines in a picture."""

from io import BytesIO
from itertools import groupby

from PIL import Image, ImageOps

from services.protocols.pdf.document import Pdf

# Servers scale a whole page down to less than this, so only the crops gain from more.
PAGE_DPI, CROP_DPI = 200, 450
CROP = 0.55
_INK = 150


def page_picture(pdf: Pdf, number: int) -> bytes:
    return _png(pdf.image(number, PAGE_DPI).convert("L"))


def crops(pdf: Pdf, number: int, labels_end: float) -> dict[str, bytes]:
    """The left and right 55% of what is printed. The row labels are set before the right one."""
    page = pdf.image(number, CROP_DPI).convert("L")
    left, top, right, bottom = ink(page).getbbox() or (0, 0, *page.size)
    width = round(CROP * (right - left))
    guess = round(min(max(labels_end * page.width, left + 1), right - width))
    near = (x for x in upright_lines(page, 0.2) if left < x and abs(x - guess) < 0.04 * page.width)
    labels = page.crop((left, top, min(near, key=lambda x: abs(x - guess), default=guess) + 4, bottom))
    gap = CROP_DPI // 10
    joined = Image.new("L", (labels.width + gap + width, bottom - top), "white")
    joined.paste(labels)
    joined.paste(page.crop((right - width, top, right, bottom)), (labels.width + gap, 0))
    return {"left": _png(page.crop((left, top, left + width, bottom))), "right": _png(joined)}


def ink(grey: Image.Image) -> Image.Image:
    """White where the picture is dark."""
    return grey.point(lambda shade: 255 * (shade < _INK))


def upright_lines(grey: Image.Image, share: float) -> list[int]:
    """The middle of each thin vertical stretch in which more than `share` of the height is dark."""
    darkness = ink(grey).resize((grey.width, 1), Image.Resampling.BOX).tobytes()
    runs = (list(run) for dark, run in groupby(range(grey.width), lambda x: darkness[x] > 255 * share) if dark)
    return [run[len(run) // 2] for run in runs if len(run) < max(5, grey.width / 200)]


def _png(grey: Image.Image) -> bytes:
    """Eight shades are enough to read by, and make a scan a quarter of the size."""
    file = BytesIO()
    ImageOps.posterize(grey, 3).point(lambda shade: shade * 255 // 224).save(file, "PNG")
    return file.getvalue()
