# Trains the shipped pair model. docs/pair-model-card.md says what `data` holds and how to run this.
ppi:
  model: pair-relatives
  datasets:
    arabidopsis:
      pairs: data/arabidopsis_biogrid_intact/pairs.tsv.gz
      proteins: data/arabidopsis_biogrid_intact/proteins.fasta.gz
    rice:
      pairs: data/rice/pairs.tsv.gz
      proteins: data/rice/proteins.fasta.gz
      trained_on: arabidopsis
    rice-rewired:
      pairs: data/rice/pairs.tsv.gz
      proteins: data/rice/proteins.fasta.gz
      negatives: degree
      negatives_per_positive: 10
      trained_on: arabidopsis
  sources:
    - "Arabidopsis interactions: BioGRID and IntAct to 2015, as compiled by the PhyHormInteractome project"
    - "Protein embeddings of the pair model: ESM-2, Lin et al. 2023"

embedding:
  model: facebook/esm2_t12_35M_UR50D
  layers: [4, 5, 6]

export:
  prevalence: 0.01
