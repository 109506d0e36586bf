dataset:
  positives: positives.fasta
  negatives: negatives.fasta
  homology: cd-hit
  test_fraction: 0.2
model:
  layers:
  - 8
  - 4
  attention: 4
  hidden: 8
  neighbours: 4
  name: ensemble
training:
  max_epochs: 3
  learning_rate: 0.01
embedding:
  model: tiny-esm
pssm:
  database: database.fasta
protocol:
  resamples: 1
  folds: 2
downloads: downloads
ppi:
  datasets:
    pairs:
      pairs: pairs.tsv
      proteins:
      - positives.fasta
      - negatives.fasta
