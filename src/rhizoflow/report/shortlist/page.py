"""One offline file: the prose, the listed genes as JSON, and the styles and scripts."""

from base64 import b64encode
from pathlib import Path

from rhizoflow.prediction.result import Prediction
from rhizoflow.report.pages import write_page
from rhizoflow.report.shortlist import methods, opening
from rhizoflow.report.shortlist.listing import listing_of, script_json
from rhizoflow.report.shortlist.reliability import reliability

_STATIC = Path(__file__).with_name("static")
_STYLES = ["page.css", "loci.css", "table.css", "evidence.css", "figures.css"]
_UNSCORED_LISTED = 500
_LONGEST_TEXT = 300


def write_shortlist(path: Path, prediction: Prediction) -> None:
    record = reliability(prediction)
    unscored = [candidate for candidate in prediction.candidates if not candidate.sequence_score]
    write_page(
        path,
        "shortlist.html",
        prediction=prediction,
        heading=opening.heading(prediction),
        subject=opening.subject(prediction),
        verdict=opening.shown_verdict(prediction.model),
        statements=opening.statements(prediction, record),
        methods=methods.paragraphs(prediction, record),
        sources=methods.sources(prediction),
        unscored=unscored[:_UNSCORED_LISTED],
        unscored_count=len(unscored),
        longest_text=_LONGEST_TEXT,
        listing=script_json(listing_of(prediction)),
        styles="\n".join((_STATIC / name).read_text("utf-8") for name in _STYLES),
        import_map=script_json({"imports": _module_addresses()}),
    )


def _module_addresses() -> dict[str, str]:
    """An address holds its module's text, so the browser joins them and fetches nothing."""
    texts = {path.name: b64encode(path.read_bytes()) for path in sorted(_STATIC.glob("*.js"))}
    return {
        f"shortlist/{name}": f"data:text/javascript;base64,{text.decode()}"
        for name, text in texts.items()
    }
