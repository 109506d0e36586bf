# Trains the shipped model. docs/model-card.md says what `data` holds and how to run this.
dataset:
  negatives_per_positive: 4
  max_length: 1022
  test_fraction: 0.2
  species:
    maize:
      proteome: data/maize_proteome.fasta.gz
      supported_genes: data/maize_supported_genes.txt
      expression: data/maize_expression.tsv.gz
      fold_change: 4
    arabidopsis:
      proteome: data/arabidopsis_proteome.fasta.gz
      expression: data/arabidopsis_expression.tsv.gz
      fold_change: 10

model:
  name: pooled-kernel

embedding:
  model: facebook/esm2_t12_35M_UR50D
  layers: [2, 5, 7]

protocol:
  resamples: 1
  negatives_per_positive: 4

export:
  include_test: true

precision: bfloat16

compare:
  - {label: linear, model: {name: pooled-linear}}
  - {label: layer 2, embedding: {layers: [2]}}
  - {label: layer 5, embedding: {layers: [5]}}
  - {label: layer 7, embedding: {layers: [7]}}
