"""All that knows a gene's ID, place or name. Start at `proteome`, which joins the rest.

what a gene is   gene, proteome, index (finding one), causes (why none was found)
its IDs          identifiers (their patterns), spellings (their variants)
from FASTA       headers, conventions (where only the IDs can tell)
from annotation  annotation, on top of annotation_files/
from tables      lists and names, on top of headings, layout and name_columns
its place        loci/
from UniProt     uniprot/, reference_names
"""
