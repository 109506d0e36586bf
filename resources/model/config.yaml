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
model: {name: pooled-kernel}
embedding: {layers: [2,3,4,5,6,7,8,9,10,11,12]}
protocol: {resamples: 1, negatives_per_positive: 4}
precision: bfloat16
store: /var/tmp/rf/store
