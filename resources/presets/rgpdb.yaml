# The paper's whole chain, from raw gene lists. Any address can be replaced by a local file.
#
# RGPDB has no download address, so you have to save its three lists yourself:
#   1. Open the database from its paper, https://doi.org/10.1093/database/baaa038.
#   2. List all the genes of maize, then of sorghum, then of soybean.
#   3. Save each list's gene IDs in this folder, one a line, under the names below. They look like
#      GRMZM2G066049, Sobic.001G000200 and Glyma19g31450.
# Lists of your own work too. The preset `paper` downloads the authors' lists, and needs no such step.
dataset:
  positives:
    - {file: maize_genes.txt, species: maize}
    - {file: sorghum_genes.txt, species: sorghum}
    - {file: soybean_genes.txt, species: soybean}
  negatives:
    uniprot: reviewed:true AND taxonomy_id:33090 # green plants
  max_length: 1000
  homology: cd-hit
  cd_hit_identity: 0.4
  test_fraction: 0.1
  # A gene is looked up in STRING, then in Ensembl Plants.
  species:
    maize:
      string_aliases: https://stringdb-downloads.org/download/protein.aliases.v11.5/4577.protein.aliases.v11.5.txt.gz
      string_sequences: https://stringdb-downloads.org/download/protein.sequences.v11.5/4577.protein.sequences.v11.5.fa.gz
      proteome: https://ftp.ensemblgenomes.ebi.ac.uk/pub/plants/release-31/fasta/zea_mays/pep/Zea_mays.AGPv3.31.pep.all.fa.gz
    sorghum:
      string_aliases: https://stringdb-downloads.org/download/protein.aliases.v11.5/4558.protein.aliases.v11.5.txt.gz
      string_sequences: https://stringdb-downloads.org/download/protein.sequences.v11.5/4558.protein.sequences.v11.5.fa.gz
      proteome: https://ftp.ensemblgenomes.ebi.ac.uk/pub/plants/release-42/fasta/sorghum_bicolor/pep/Sorghum_bicolor.Sorghum_bicolor_NCBIv3.pep.all.fa.gz
    soybean:
      string_aliases: https://stringdb-downloads.org/download/protein.aliases.v11.5/3847.protein.aliases.v11.5.txt.gz
      string_sequences: https://stringdb-downloads.org/download/protein.sequences.v11.5/3847.protein.sequences.v11.5.fa.gz
      proteome: https://ftp.ensemblgenomes.ebi.ac.uk/pub/plants/release-31/fasta/glycine_max/pep/Glycine_max.V1.0.31.pep.all.fa.gz

embedding:
  model: Rostlab/prot_t5_xl_half_uniref50-enc

contacts:
  model: facebook/esm2_t33_650M_UR50D

protocol:
  resamples: 50
  folds: 5
