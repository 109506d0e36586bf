"""What the due jobs would download."""

from collections.abc import Iterator
from typing import NamedTuple

from rhizoflow.config.fields import files_named_in
from rhizoflow.features.source import PSSM
from rhizoflow.io.downloads.addresses import Address
from rhizoflow.io.downloads.web import stated_size
from rhizoflow.parallel import map_in_threads
from rhizoflow.workflow.dry_run import stand_ins
from rhizoflow.workflow.dry_run.project import PlannedProject

_SECTIONS_OF_RULE = {
    "collect_records": ("dataset", "uniprot"),
    "resolve_tools": ("paper",),
    "collect_pairs": ("ppi",),
    "collect_species": ("atlas",),
    "predict": ("predict",),
}
_USUAL_MEGABYTES = {
    "uniprot_sprot.fasta.gz": stand_ins.SWISS_PROT_MB,
    "uniprot_sprot-only2023_01.tar.gz": 1600,
}
_REQUESTS_AT_ONCE = 16


class Download(NamedTuple):
    name: str
    megabytes: float | None


def due_downloads(project: PlannedProject) -> list[Download]:
    """The largest first."""
    addresses = map(Address.parse, _addresses(project))
    lacking = {address.place: address for address in addresses if project.downloads.lacks(address)}
    downloads = list(map_in_threads(_sized, lacking.values(), _REQUESTS_AT_ONCE))
    if "resolve_tools" in project.due.rules:
        for name in project.models_to_download():
            _, megabytes = stand_ins.LANGUAGE_MODELS.get(name, (None, None))
            downloads.append(Download(name, megabytes))
    return sorted(downloads, key=lambda download: -(download.megabytes or 0))


def _addresses(project: PlannedProject) -> Iterator[str]:
    for rule, sections in _SECTIONS_OF_RULE.items():
        if rule in project.due.rules:
            yield from files_named_in([getattr(project.config, name) for name in sections])
    if "resolve_tools" in project.due.rules and PSSM in project.computed_features:
        yield project.config.pssm.database


def _sized(address: Address) -> Download:
    size = stated_size(address.place)
    megabytes = _USUAL_MEGABYTES.get(address.file_name) if size is None else size / 1e6
    return Download(address.file_name, megabytes)
