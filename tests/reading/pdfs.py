"""Makes PDFs for the tests, either line by line or through reportlab's own layout."""

from PIL import Image
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate

WIDTH, HEIGHT = 612, 792
LEFT, RIGHT = 60, 320
STYLES = getSampleStyleSheet()


def lines(x, y, text, size=10, font="Times-Roman"):
    """The lines of `text` from `y` points below the top. "^1^" is raised, and a tab starts a table's next cell."""
    return [(x, y + 1.2 * size * index, line.strip(" "), size, font) for index, line in enumerate(text.split("\n"))]


def bold(x, y, text, size=12):
    return lines(x, y, text, size, "Times-Bold")


def draw(path, *pages, title="", author="", turn=0, **options):
    """Each page is a list of `lines`, or "scan". `turn` draws it sideways and asks viewers to turn it back."""
    canvas = Canvas(str(path), (WIDTH, HEIGHT), **options)
    canvas.setTitle(title)
    canvas.setAuthor(author)
    for page in pages:
        if turn:
            canvas.setPageRotation(turn)
            canvas.translate(*{90: (HEIGHT, 0), 180: (WIDTH, HEIGHT), 270: (0, WIDTH)}[turn])
            canvas.rotate(turn)
        if page == "scan":
            canvas.drawImage(ImageReader(Image.new("L", (8, 8), 200)), 0, 0, WIDTH, HEIGHT)
        else:
            for line in page:
                _draw_line(canvas, *line)
        canvas.showPage()
    canvas.save()
    return path


def _draw_line(canvas, left, y, text, size, font):
    for column, cell in enumerate(text.split("\t")):
        x = left + 90 * column
        for index, part in enumerate(cell.split("^")):
            small = 0.7 * size if index % 2 else size
            canvas.setFont(font, small)
            canvas.drawString(x, HEIGHT - y + size - small, part)
            x += canvas.stringWidth(part, font, small)


def recognised(path, rows):
    """As OCR leaves a scan: invisible text over the picture, in sizes that wander."""
    canvas = Canvas(str(path), (WIDTH, HEIGHT))
    canvas.drawImage(ImageReader(Image.new("L", (8, 8), 200)), 0, 0, WIDTH, HEIGHT)
    for index, row in enumerate(rows):
        size = (10, 12, 9)[index % 3]
        text = canvas.beginText(LEFT, 700 - 13 * index)
        text.setTextRenderMode(3)
        text.setFont("Times-Roman", size)
        text.setHorizScale(1000 / size)
        text.textOut(row)
        canvas.drawText(text)
    canvas.save()
    return path


def bitmapped(path, rows):
    """As old TeX left its papers: in a Type 3 font whose size is given in dots."""
    glyph = b"42 0 0 0 36 50 d1 0 0 36 50 re f"
    names = [b"space" if code == 32 else b"uni%04X" % code for code in range(32, 127)]
    shown = b" T* ".join(b"(%s) Tj" % row.encode() for row in rows)
    streams = [b"BT /F 0.12 Tf 12 TL 60 700 Td %s ET" % shown, glyph]
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 5 0 R/Resources<</Font<</F 4 0 R>>>>>>",
        b"<</Type/Font/Subtype/Type3/FontMatrix[1 0 0 1 0 0]/FontBBox[0 0 36 50]/FirstChar 32/LastChar 126"
        b"/Widths[%s]/Encoding<</Differences[32/%s]>>/CharProcs<</%s 6 0 R>>>>"
        % (b"42 " * 95, b"/".join(names), b" 6 0 R/".join(names)),
        *(b"<</Length %d>>stream\n%s\nendstream" % (len(stream), stream) for stream in streams),
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % item for item in enumerate(objects, 1))
    path.write_bytes(b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF\n")
    return path


def flow(path, *parts):
    """A string is a paragraph, and a pair is a style's name and its text."""
    styled = [("BodyText", part) if isinstance(part, str) else part for part in parts]
    story = [Paragraph(part[1], STYLES[part[0]]) if isinstance(part, tuple) else part for part in styled]
    SimpleDocTemplate(str(path), pagesize=(WIDTH, HEIGHT)).build(story)
    return path
