"""Rendering a page. Everything is escaped, and nothing is loaded from elsewhere."""

import base64
from pathlib import Path

import pandas as pd
import yaml
from jinja2 import Environment, PackageLoader, StrictUndefined

from rhizoflow import __version__
from rhizoflow.io.files.atomic import write_text
from rhizoflow.wording import species_name


def number(value: object, pattern: str = ".3f") -> str:
    return "" if pd.isna(value) else format(value, pattern)


def _svg_address(svg: str) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()


def _yaml(value: object) -> str:
    return yaml.safe_dump(value, allow_unicode=True, default_flow_style=None)


def write_page(path: Path, template: str, **values: object) -> None:
    environment = Environment(
        loader=PackageLoader("rhizoflow.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"number": number, "svg_address": _svg_address, "yaml": _yaml}
    environment.filters["species_name"] = species_name
    write_text(path, environment.get_template(template).render(version=__version__, **values))
