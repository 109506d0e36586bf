# Trains the shipped pair model. docs/pair-model-card.md says what `data` holds and how to run this.
ppi:
  datasets:
    arabidopsis:
      pairs: data/arabidopsis_c123/pairs.tsv.gz
      proteins: data/arabidopsis_c123/proteins.fasta.gz
      self_pairs: keep
    rice:
      pairs: data/rice/pairs.tsv.gz
      proteins: data/rice/proteins.fasta.gz
      trained_on: arabidopsis

embedding:
  model: facebook/esm2_t12_35M_UR50D
  layers: [2, 7, 12]

precision: bfloat16
