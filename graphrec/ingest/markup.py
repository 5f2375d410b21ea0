"""HTML as plain text."""

import re

from selectolax.lexbor import LexborHTMLParser

_BREAKS = "p, br, div, li, tr, td, th, blockquote, pre, h1, h2, h3, h4, h5, h6"


def html_to_text(html: str | None) -> str | None:
    """What a reader would see. Inline tags leave no gap, so a hashtag that is split over spans stays whole."""
    if not html:
        return html
    tree = LexborHTMLParser(html)
    tree.strip_tags(["script", "style"])
    for node in tree.css(_BREAKS):
        node.insert_before("\n")
        node.insert_after("\n")
    return re.sub(r"\n\s*", "\n", tree.text()).strip()
