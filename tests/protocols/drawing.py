"""Small invented protocols, typeset as PDFs."""

from io import BytesIO
from pathlib import Path

from PIL import Image as Picture
from reportlab.lib.pagesizes import landscape, letter
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Flowable, Image, Paragraph, SimpleDocTemplate, Table

from services.protocols.pdf.document import open_pdf
from services.protocols.soa.reader import read_schedule

RULED = [("GRID", (0, 0), (-1, -1), 0.5, "black")]

HEADER = [["Procedure", "Screening", "Day 1", "Day 8", "Day 15", "Follow-up"]]
BODY = [
    ["Consent", "X", "", "", "", ""],
    ["Vital signs", "X", "X", "X", "X", "X"],
    ["Blood count", "X", "", "X", "", "X"],
    ["Study drug", "", "X", "X", "X", ""],
]
MARKED = {
    "Consent": ["Screening"],
    "Vital signs": ["Screening", "Day 1", "Day 8", "Day 15", "Follow-up"],
    "Blood count": ["Screening", "Day 8", "Follow-up"],
    "Study drug": ["Day 1", "Day 8", "Day 15"],
}

# Word stores Symbol and Wingdings signs at private-use codes. This font does the same.
_private = TTFont("Private", "Vera.ttf")
for _code in (0xF02D, 0xF0B1, 0xF0B3, 0xF0FC):
    _private.face.charToGlyph[_code] = _private.face.charToGlyph[ord("±")]
    _private.face.charWidths[_code] = _private.face.charWidths[ord("±")]
pdfmetrics.registerFont(_private)
# And this one has no map to Unicode, so its tick is extracted as the letter "ü".
_unmapped = TTFont("Unmapped", "VeraBd.ttf")
_unmapped.face.name = b"Wingdings-Regular"
pdfmetrics.registerFont(_unmapped)


def text(words, size=9, **style):
    return Paragraph(words, ParagraphStyle("text", fontSize=size, leading=1.2 * size, **style))


def heading(words):
    return text(f"<b>{words}</b>", 12, spaceBefore=14, spaceAfter=8)


def grid(rows, style=RULED, labels=1, width=62):
    def cell(content, column):
        return text(content, alignment=int(column >= labels)) if isinstance(content, str) else content

    widths = [150 // labels] * labels + [width] * (len(rows[0]) - labels)
    content = [[cell(item, column) for column, item in enumerate(row)] for row in rows]
    padding = [(side, (0, 0), (-1, -1), 2) for side in ("LEFTPADDING", "RIGHTPADDING")]
    return Table(content, widths, style=[*padding, *style], spaceAfter=4)


def picture(width=500, height=350):
    content = BytesIO()
    Picture.new("L", (50, 35), 200).save(content, "PNG")
    return Image(content, width, height)


class Drawn(Flowable):
    """Whatever `draw(canvas)` draws, from the bottom left of the room that it takes."""

    def __init__(self, draw, width=0, height=0):
        super().__init__()
        self.width, self.height = width, height
        self.draw = lambda: draw(self.canv)


def write_pdf(*story, size=None, first_number=1, **options):
    def margins(canvas, document):
        canvas.setFont("Helvetica", 8)
        canvas.drawString(72, document.pagesize[1] - 40, "Protocol ZX-204, version 3")
        canvas.drawString(72, 40, f"Confidential      {document.page + first_number - 1}")

    document = SimpleDocTemplate("protocol.pdf", pagesize=size or landscape(letter), **options)
    document.build(list(story), onFirstPage=margins, onLaterPages=margins)
    return Path("protocol.pdf")


def read(*story, **options):
    with open_pdf(write_pdf(*story, **options)) as pdf:
        return read_schedule(pdf)


def read_one(*story, title="Schedule of Activities", **options):
    (table,) = read(heading(title), *story, **options).tables
    return table


def marked(table):
    """Each procedure's name with the labels of its visits."""
    return {
        procedure.name: [table.visits[cell.visit].label for cell in table.cells if cell.procedure == index]
        for index, procedure in enumerate(table.procedures)
    }


def with_mark(mark):
    return [[mark if item == "X" else item for item in row] for row in BODY]
