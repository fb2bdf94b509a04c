import pypdfium2 as pdfium
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.platypus import PageBreak

from services.errors import PipelineError
from services.protocols.pdf import document
from services.protocols.pdf.document import open_pdf
from services.protocols.pdf.geometry import Box
from services.protocols.pdf.numbering import printed_numbers
from tests.protocols.drawing import Drawn, picture, text, write_pdf


def pages_of(*story, **options):
    with open_pdf(write_pdf(*story, **options)) as pdf:
        return pdf.pages


def test_pages_have_their_text_and_printed_number():
    pages = pages_of(text("First"), PageBreak(), text("Second"), PageBreak(), text("Third"), first_number=7)

    assert [(page.number, page.printed) for page in pages] == [(1, "7"), (2, "8"), (3, "9")]
    assert "Second" in pages[1].text


@settings(derandomize=True, max_examples=50)
@given(st.integers(0, 3), st.integers(1, 900), st.integers(3, 12))
def test_the_printed_number_is_the_one_that_counts_up(covers, first, count):
    numbers = [str(first + index) for index in range(count)]
    margins = ["Cover"] * covers + [f"Version 2.0, 14 May 2024\n{number} (950)" for number in numbers]

    assert printed_numbers(margins) == [None] * covers + numbers


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ('ANC <font name="Private">\uf0b3</font>1.5', "ANC ≥1.5"),
        ("ANC <u>&gt;</u>1.5 and ALT &gt;3", "ANC ≥1.5 and ALT >3"),
        ("Day 8 <u>+</u>2", "Day 8 ±2"),
        ("<u>Age &gt;18 years</u>", "Age >18 years"),
        ("In 109 patients, 100 x 10<super>9</super>/L", "In 109 patients, 100 x 10⁹"),
        ("A low power: 1.5 x 10<super rise=1.6 size=9.3>9</super>/L", "A low power: 1.5 x 10⁹"),
        ("A high power: 1.5 x 10<super rise=8 size=7>9</super>/L", "A high power: 1.5 x 10⁹"),
    ],
)
def test_signs_that_change_a_number_are_kept(typed, expected):
    assert expected in pages_of(text(typed, 11))[0].text


def test_a_picture_is_unread_and_a_blank_page_is_not():
    pages = pages_of(picture(), PageBreak(), text("Left blank"))

    assert [page.unread for page in pages] == [True, False]


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_a_crop_shows_the_upright_page(turn):
    def sideways(canvas):
        canvas.translate(250, -200)
        canvas.rotate(turn)
        canvas.drawString(0, 0, "# " + "so it goes " * 4)
        canvas.rect(0, 20, 40, 10, fill=1, stroke=0)

    with open_pdf(write_pdf(Drawn(sideways))) as pdf:
        ((bar, _),) = pdf.shapes(1).fills
        crop = pdf.image(1, 144, bar.grown(-1))
        beside = pdf.image(1, 144, Box(bar.right + 2, bar.top, bar.right + 10, bar.bottom))

    assert crop.size == pytest.approx((76, 16), abs=2)
    assert crop.convert("L").getextrema() == (0, 0)
    assert beside.convert("L").getextrema() == (255, 255)


def refusal(path):
    with pytest.raises(PipelineError) as caught, open_pdf(path):
        pass
    return str(caught.value)


def test_an_encrypted_pdf_is_refused():
    assert "protocol.pdf is encrypted" in refusal(write_pdf(text("Secret"), encrypt="password"))


def test_a_damaged_pdf_is_refused():
    path = write_pdf(text("Cut short"))
    path.write_bytes(path.read_bytes()[:300])

    assert "damaged" in refusal(path)


@pytest.mark.parametrize("content", [b"", b"PK\x03\x04 a Word file"])
def test_another_kind_of_file_is_refused(tmp_path, content):
    path = tmp_path / "protocol.pdf"
    path.write_bytes(content)

    assert "not a PDF" in refusal(path)


def test_an_oversized_pdf_is_refused(tmp_path):
    long = pdfium.PdfDocument.new()
    for _ in range(document.MAX_PAGES + 1):
        long.new_page(100, 100).close()
    long.save(tmp_path / "long.pdf")
    with (tmp_path / "large.pdf").open("wb") as large:
        large.truncate((document.MAX_MEGABYTES + 1) * 10**6)

    assert "2,001 pages" in refusal(tmp_path / "long.pdf")
    assert "201 MB" in refusal(tmp_path / "large.pdf")
