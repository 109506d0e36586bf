"""How features are made."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, NonNegativeInt

from rhizoflow.config.fields import File, PositiveNumber, Section, without_repeats

SWISS_PROT = (
    "https://ftp.uniprot.org/pub/databases/uniprot/current_release/knowledgebase/complete/"
    "uniprot_sprot.fasta.gz"
)


class EmbeddingConfig(Section):
    model: str = "facebook/esm2_t12_35M_UR50D"
    """An ESM-2 or ProtT5 model, as a Hugging Face name or a folder."""
    layers: Annotated[
        list[NonNegativeInt], Field(min_length=1), AfterValidator(without_repeats)
    ] = [0]
    """ESM-2 layers whose outputs are used side by side, counted from 1. 0 is the last."""


class ContactsConfig(Section):
    model: str | None = None
    """The ESM-2 model that predicts contacts. Without it `embedding.model` does, so ProtT5 needs
    this key."""


class PssmConfig(Section):
    database: str = SWISS_PROT
    """A FASTA file, a BLAST database's prefix, or the URL of a FASTA file."""
    engine: Literal["exact", "fast"] = "exact"
    """`exact` is plain PSI-BLAST. `fast` first narrows the database with MMseqs2."""
    iterations: int = Field(3, ge=2, le=10)
    """PSI-BLAST's rounds."""
    evalue: PositiveNumber = 0.001
    """PSI-BLAST's E-value."""


class ImportsConfig(Section):
    pssm: File | None = None
    """Folder of PSI-BLAST matrices, `ID_pssm.txt` or `ID.pssm`."""
    embedding: File | None = None
    """Folder of embeddings as CSV with a row a residue, `ID` or `ID.csv`."""
    contacts: File | None = None
    """Folder of SPOT-Contact-LM maps, `ID.npy`."""
    compute_missing: bool = False
    """Compute what a folder lacks. Off by default, because a model can learn which source a
    protein's features came from."""

    @property
    def folders(self) -> dict[str, str]:
        """Those that are given, by kind of feature."""
        by_kind = {"pssm": self.pssm, "embedding": self.embedding, "contacts": self.contacts}
        return {kind: folder for kind, folder in by_kind.items() if folder}
