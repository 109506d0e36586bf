"""Write the manual's page on the config, and its JSON schema. Run by `make docs`."""

import json
from collections.abc import Iterator
from typing import Literal, get_args, get_origin

import yaml

from rhizoflow.config.dataset import SpeciesConfig
from rhizoflow.config.fields import Section
from rhizoflow.config.loading import section_inside
from rhizoflow.config.project import Config
from rhizoflow.locations import RESOURCES, WORKFLOW

INTRODUCTION = """\
# Configuration

<!-- Written by `make docs` from src/rhizoflow/config. Edit that, not this file. -->

This is a complete `config.yaml`:

```yaml
dataset:
  positives: my_positives.fasta
  negatives: my_negatives.fasta
```

Paths are relative to the project folder. Wherever a file is named, an `http(s)` URL works too. Add
`#sha256=DIGEST` to have it checked, or `#member=PATH` to take one file of a tar archive. The
end of the path is enough if only one file has it.
[Training](training.md) shows the forms that `positives` and `negatives` can take.

| key | default | meaning |
| --- | --- | --- |"""


def choices_in(annotation: object) -> tuple[str, ...]:
    if get_origin(annotation) is Literal:
        return get_args(annotation)
    return tuple(choice for inner in get_args(annotation) for choice in choices_in(inner))


def rows(section: type[Section], prefix: str = "") -> Iterator[str]:
    for key, field in section.model_fields.items():
        is_section = isinstance(field.default, Section)
        if field.description:
            has_default = not (is_section or field.is_required() or field.default in (None, {}, []))
            default = f"`{json.dumps(field.default)}`".replace('"', "") if has_default else ""
            choices = ", ".join(f"`{choice}`" for choice in choices_in(field.annotation))
            meaning = " ".join(field.description.split())
            if choices:
                meaning += f" Values: {choices}."
            yield f"| `{prefix}{key}` | {default} | {meaning} |"
        inner = section_inside(field.annotation)
        if is_section:
            yield from rows(inner, f"{prefix}{key}.")
        elif inner not in (None, SpeciesConfig) and get_origin(field.annotation) is dict:
            yield from rows(inner, f"{prefix}{key}.NAME.")


def generated_files() -> dict:
    page = "\n".join([INTRODUCTION, *rows(Config), ""])
    schema = yaml.safe_dump(Config.model_json_schema(), sort_keys=False, default_flow_style=None)
    return {
        WORKFLOW / "docs/configuration.md": page,
        RESOURCES
        / "config.schema.yaml": f"# Written by `make docs` from src/rhizoflow/config.\n{schema}",
    }


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.write_text(text, encoding="utf-8")
