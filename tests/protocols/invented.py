"""An invented protocol, and an invented scan. Recorded answers depend on every word and pixel of them."""

from io import BytesIO
from pathlib import Path

from PIL import Image as Picture
from PIL import ImageDraw, ImageFont
from reportlab.lib.pagesizes import landscape, letter
from reportlab.platypus import PageBreak

from tests.protocols.drawing import RULED, grid, heading, text, write_pdf

SCHEDULE = [
    ["", "Screening", "Screening", "Cycle 1", "Cycle 1", "Cycle 2", "End of treatment"],
    ["Day", "-28 to -15", "-14 to -1", "1", "8", "1", ""],
    ["Window (days)", "", "", "0", "±1", "±3", "±7"],
    ["Informed consent", "X", "", "", "", "", ""],
    ["Tumour imaging", "X", "", "", "", "", "X"],
    ["Vital signs", "", "X", "X", "X", "X", "X"],
    ["Blood chemistry<super>a</super>", "", "X", "X", "", "X", "X"],
    ["12-lead ECG", "", "X", "X<super>b</super>", "", "", "X"],
    ["Dispense zelotinib", "", "", "X", "", "X", ""],
    ["Adverse events", "", "", "X", "X", "X", "X"],
    ["Concomitant medications", "", "X", "X", "", "X", "X"],
]
# Each section's heading, its printed page and its paragraphs. The cover has no number.
SECTIONS = [
    ("1 Background", 2, ["Zelotinib is an invented kinase inhibitor. It shrank tumours in 3 of 9 invented mice."]),
    (
        "2 Objectives and Endpoints",
        2,
        [
            "The primary endpoint is the objective response rate by RECIST 1.1, as assessed by the investigator.",
            "The secondary endpoint is progression-free survival, from the first dose to progression or death.",
        ],
    ),
    (
        "3.1 Inclusion Criteria",
        2,
        [
            "1. Aged 18 years or older on the day of consent.",
            "2. Metastatic soft-tissue sarcoma, confirmed by histology.",
            "3. Adequate marrow function: neutrophils of at least 1.5 × 10<super>9</super>/L and haemoglobin of at "
            "least 9 g/dL.",
        ],
    ),
    (
        "3.2 Exclusion Criteria",
        2,
        [
            "1. Chemotherapy within 21 days before the first dose.",
            "2. QTcF &gt; 470 ms on the screening ECG, unless the participant has a pacemaker.",
        ],
    ),
    ("4 Schedule of Activities", 3, []),
    (
        "5 Assessments",
        4,
        [
            "Blood pressure and pulse are measured after 5 minutes of rest in the supine position.",
            "When a participant misses a visit, the site makes 3 attempts by telephone and then sends a letter.",
        ],
    ),
    (
        "6 Safety",
        4,
        [
            "The investigator reports each serious adverse event to the sponsor within 24 hours of learning of it.",
            "For Grade 3 diarrhoea, hold zelotinib and give loperamide 4 mg. Resume at 100 mg once it is Grade 1.",
        ],
    ),
    (
        "7 Study Treatment and Records",
        4,
        [
            "Zelotinib 150 mg is taken by mouth once daily. The pharmacy stores the bottles at 2 to 8 °C.",
            "The investigator keeps all source documents for 25 years after the end of the trial.",
        ],
    ),
    (
        "8 Statistics",
        4,
        [
            "The modified intent-to-treat set is all participants who take a dose and have a scan after baseline.",
            "With 42 participants the trial has 80% power at a one-sided alpha of 0.05.",
        ],
    ),
    (
        "Appendix 1 Summary of Changes",
        5,
        ["Version 2 allowed 72 hours for reporting a serious adverse event. Section 6 now allows less."],
    ),
]

# One rule for each verdict, one that is split over two of ours, and one that the protocol does not have.
GOLDEN = [
    ("SOA-1", "SOA", "C1D8- Confirm that the Cycle 1 Day 8 visit took place on Day 8, give or take 1 day."),
    ("SOA-2", "SOA", "C1D1- Confirm that blood chemistry was drawn."),
    ("ELIG-1", "ELIG", "Confirm neutrophils of at least 1.5 × 10^9/L and haemoglobin of at least 9 g/dL."),
    ("ELIG-2", "ELIG", "Confirm that the participant was at least 18 years old at consent, from a passport."),
    ("SAF-1", "SAF", "Confirm that each serious adverse event was reported to the sponsor within 72 hours."),
    ("SAF-2", "SAF", "Confirm that source documents are kept for 25 years after the trial has ended."),
    ("OPS-1", "OPS", "Confirm that the emergency unblinding envelopes are sealed."),
]


def write_protocol():
    story = [
        heading("A Phase 2 Trial of Zelotinib in Soft-Tissue Sarcoma"),
        text("Sponsor: Example Therapeutics"),
        text("Date: 14 March 2026"),
        PageBreak(),
        heading("Contents"),
        *(text(f"{title} {'.' * 30} {page}") for title, page, _ in SECTIONS),
    ]
    at = 1
    for title, page, paragraphs in SECTIONS:
        story += [*[PageBreak()] * (page - at), heading(title), *(text(each, spaceAfter=3) for each in paragraphs)]
        at = page
        if not paragraphs:
            story += [
                grid(SCHEDULE, [*RULED, ("SPAN", (1, 4), (2, 4))]),
                text("<super>a</super> Sodium, potassium, creatinine, ALT and bilirubin, after a fast of 8 hours."),
                text("<super>b</super> In triplicate, before the dose and 2 hours after it."),
            ]
    return write_pdf(*story, first_number=0, invariant=True)


WEEKS = range(1, 15)
SCANNED = {
    "Body weight": [1, 2, 4, 6, 8, 10, 12, 14],
    "Urine sample": [1, 7, 8, 14],
    "Diary review": [3, 5, 9, 11, 13],
    "Hearing test": [2, 13],
}


def write_scan():
    """Two pages of one wide table, with no text layer. The last visit's window differs between them."""
    pages = [_scanned_page(list(SCANNED)[:2], "±2"), _scanned_page(list(SCANNED)[2:], "±4")]
    content = BytesIO()
    pages[0].save(content, "PDF", save_all=True, append_images=pages[1:], resolution=150)
    Path("scan.pdf").write_bytes(content.getvalue())
    return Path("scan.pdf")


def _scanned_page(procedures, last_window):
    width, height = (round(side * 150 / 72) for side in landscape(letter))
    page = Picture.new("1", (width, height), 1)
    draw, font = ImageDraw.Draw(page), ImageFont.load_default(24)
    rows = [
        ["Visit", *(f"V{week}" for week in WEEKS)],
        ["Week", *map(str, WEEKS)],
        ["Window (days)", *["±2"] * 13, last_window],
        *([name, *("X" * (week in SCANNED[name]) for week in WEEKS)] for name in procedures),
    ]
    draw.text((100, 130), "Schedule of Activities", font=font)
    edges = [100, *range(380, 1501, 80)]
    for top, row in zip(range(200, height, 50), rows, strict=False):
        for left, right, content in zip(edges, edges[1:], row, strict=False):
            draw.rectangle((left, top, right, top + 50), outline=0, width=2)
            draw.text((left + 14, top + 12), content, font=font)
    return page
