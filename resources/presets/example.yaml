# The bundled example: Arabidopsis proteins of the root against those of the leaf, from Swiss-Prot.
# It runs the paper's whole chain and the decoy test. The README beside its data says what to expect.
dataset:
  positives: example/positives.fasta
  negatives: example/negatives.fasta
  proteome: example/proteome.fasta
  homology: cd-hit
  tissues: root
  positives_name: Arabidopsis root proteins
  negatives_name: Arabidopsis leaf proteins

embedding:
  model: facebook/esm2_t6_8M_UR50D

pssm:
  database: example/homologues.fasta.gz

protocol:
  resamples: 1
