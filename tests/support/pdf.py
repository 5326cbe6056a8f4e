"""Reading a PDF back."""

from io import BytesIO

from pypdf import PdfReader


def pages(pdf):
    """Each page's text, with single spaces."""
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(pdf)).pages]


def text_of(pdf):
    return " ".join(pages(pdf))


def size_of(pdf):
    box = PdfReader(BytesIO(pdf)).pages[0].mediabox
    return round(box.width), round(box.height)
