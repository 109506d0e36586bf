# The bundled example: Swiss-Prot plant proteins with a root-development term against those with
# a leaf, flower, pollen or seed term. It shows the workflow; it is too small for a useful model.
dataset:
  positives: resources/example/positives.fasta
  negatives: resources/example/negatives.fasta
  homology: cd-hit

embedding:
  model: facebook/esm2_t6_8M_UR50D

pssm:
  database: resources/example/homologues.fasta.gz

protocol:
  resamples: 2
