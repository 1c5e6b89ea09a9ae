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


def flow(path, *parts):
    """A string is a paragraph, and a pair is a style's name and its text."""
    styled = [("BodyText", part) if isinstance(part, str) else part for part in parts]
    story = [Paragraph(part[1], STYLES[part[0]]) if isinstance(part, tuple) else part for part in styled]
    SimpleDocTemplate(str(path), pagesize=(WIDTH, HEIGHT)).build(story)
    return path
