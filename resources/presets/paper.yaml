# Hypergraph-Root as published (doi:10.1038/s41598-026-35110-7). `rhizoflow run` gives table 3 and
# `rhizoflow run paper` every table and figure. Any address can be replaced by a local file.
dataset:
  # The authors' own lists and split, already filtered by length and CD-HIT.
  positives:
    - split: train
      file: https://raw.githubusercontent.com/ken0414/Graph-Root/574a9fec353cf3e6344b2207dfd52e721f17bdd0/dataset/trainset_positive.txt#sha256=1caabf108f709c7a29b3b15af1cac2f10e396cab50b1d224bcdaf1ceef67b775
    - split: test
      file: https://raw.githubusercontent.com/ken0414/Graph-Root/574a9fec353cf3e6344b2207dfd52e721f17bdd0/dataset/independent_testset_positive.txt#sha256=4ca75a08ae94d4931ad9e82b2724cf4e3948cea0495be79d75ec074b7b0a5cf6
  negatives:
    - split: train
      file: https://raw.githubusercontent.com/ken0414/Graph-Root/574a9fec353cf3e6344b2207dfd52e721f17bdd0/dataset/trainset_negative.txt#sha256=19f35e56b28fc20ca2aeb7918339d682f8e65bcea6ac30267eb0d67729fbaa93
    - split: test
      file: https://raw.githubusercontent.com/ken0414/Graph-Root/574a9fec353cf3e6344b2207dfd52e721f17bdd0/dataset/independent_testset_negative.txt#sha256=74ce85029662377d52b8b7c388a697cf389c9360de258576e3c4d695825b2e43
  homology: none
  species:
    maize:
      proteome: https://ftp.ensemblgenomes.ebi.ac.uk/pub/plants/release-31/fasta/zea_mays/pep/Zea_mays.AGPv3.31.pep.all.fa.gz
    sorghum:
      proteome: https://ftp.ensemblgenomes.ebi.ac.uk/pub/plants/release-42/fasta/sorghum_bicolor/pep/Sorghum_bicolor.Sorghum_bicolor_NCBIv3.pep.all.fa.gz
    soybean:
      proteome: https://ftp.ensemblgenomes.ebi.ac.uk/pub/plants/release-31/fasta/glycine_max/pep/Glycine_max.V1.0.31.pep.all.fa.gz

uniprot:
  release: &swissprot https://ftp.uniprot.org/pub/databases/uniprot/previous_releases/release-2023_01/knowledgebase/uniprot_sprot-only2023_01.tar.gz#member=uniprot_sprot.fasta.gz

pssm:
  database: *swissprot
  engine: exact

embedding:
  model: Rostlab/prot_t5_xl_half_uniref50-enc

# SPOT-Contact-LM, the paper's predictor, cannot be bundled. If you have its maps, import them.
contacts:
  model: facebook/esm2_t33_650M_UR50D
# imports:
#   contacts: spot_contact_maps

protocol:
  resamples: 50
  folds: 5

# Without these files, Graph-Root runs without its network and domain branches.
# paper:
#   string_links: [4577.protein.links.v11.5.txt.gz, 3702.protein.links.v11.5.txt.gz]
#   string_aliases: 3702.protein.aliases.v11.5.txt.gz
#   interproscan: interproscan.tsv
