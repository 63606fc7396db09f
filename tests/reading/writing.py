"""A small story of our own, and the files that a teacher might bring it in."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from corpora.reading.book import read_book
from corpora.text.languages import ENGLISH

STORY = [
    "The ferry left the harbour before the sun was up, and the only passenger was a girl with a basket of "
    "pears. She sat on the wet bench at the back and watched the lights of the town grow small, until the "
    "fog came down and there was nothing left to watch.",
    "“It’s a long way to the island,” said the old man at the wheel, who had not spoken to anyone for a "
    "week. He gave her his coat and a mug of tea from the café, and in return she gave him the finest of "
    "all the pears, which he put in his pocket for later.",
    "When they came to the other side the tide was out, so they had to wait for an hour among the rocks. The "
    "girl did not mind at all, because a seal had come up beside the boat and seemed to have a great deal "
    "to say about the weather and the price of fish.",
]
TEXT = "\n\n".join(STORY)
GERMAN_STORY = (
    "Die Fähre verließ den Hafen, bevor die Sonne aufging, und an Bord war nur ein Mädchen mit einem großen "
    "Korb. Es saß auf der nassen Bank und sah zu, wie die Lichter der Stadt immer kleiner wurden, bis der "
    "Nebel über das Wasser kam und nichts mehr zu sehen war."
)


def printed(data, name="book.txt", language=ENGLISH):
    data = data.encode() if isinstance(data, str) else data
    return [passage.cut.printed for passage in read_book(data, name, language).passages]


def zipped(files):
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def epub(chapters, extra=()):
    items = "".join(
        f'<item id="{name}" href="{name}" media-type="application/xhtml+xml"/>' for name in chapters
    )
    spine = "".join(f'<itemref idref="{name}"/>' for name in chapters)
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="book/package.opf"/></container>',
            "book/package.opf": f"<package><title>The Ferry</title>{items}<spine>{spine}</spine></package>",
            **{f"book/{name}": f"<html><body>{chapters[name]}</body></html>" for name in sorted(chapters)},
            **dict(extra),
        }
    )


def pdf(pages, trailer=""):
    """Each page is a list of lines."""
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>>>>>"
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for lines in pages:
        content = "BT /F 10 Tf 14 TL 50 750 Td " + "".join(f"({line}) Tj T* " for line in lines) + "ET"
        page = f"/Parent 2 0 R/MediaBox[0 0 600 800]/Resources{font}/Contents {len(objects) + 2} 0 R"
        objects += [f"<</Type/Page{page}>>", f"<</Length {len(content)}>>stream\n{content}\nendstream"]
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF".encode("cp1252")


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{''.join(runs)}</w:p>"


def word(body, styles="", links="", extra=()):
    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    link = '<Relationship Type="http://example.org/{}" Target="{}"/>'.format
    return zipped(
        {
            "_rels/.rels": f"<Relationships>{link('officeDocument', '/word/document2.xml')}</Relationships>",
            "word/_rels/document2.xml.rels": f"<Links>{link('styles', 'styles.xml')}{links}</Links>",
            "word/document2.xml": f"<w:document {namespace}><w:body>{body}</w:body></w:document>",
            "word/styles.xml": f"<w:styles {namespace}>{styles}</w:styles>",
            **dict(extra),
        }
    )
