# Protein-protein interactions. As it stands this runs a small bundled example: pairs of Arabidopsis
# proteins of one complex. `rhizoflow run ppi-papers` adds the tables of DST-RoF and DHT-SVD-DNN.
ppi:
  # `pair-relatives`, the shipped kind, searches a proteome in seconds. It needs a large network.
  model: pair-kernel
  datasets:
    # The first dataset's model is exported to results/ppi/model.
    example:
      # A table with protein_a, protein_b and, if you have them, label and split; or a BioGRID,
      # MITAB or STRING links file. Without negatives, they are sampled.
      pairs: pair-example/pairs.tsv
      proteins: pair-example/proteins.fasta
      # The papers' methods take their negatives from different compartments, if these are known.
      compartments: pair-example/compartments.tsv

    # another-species:
    #   pairs: other_pairs.tsv
    #   proteins: other_proteins.fasta
    #   trained_on: example

embedding:
  # For real work: facebook/esm2_t12_35M_UR50D, with `layers: [2, 7, 12]`.
  model: facebook/esm2_t6_8M_UR50D

# Only the papers' methods need PSSMs. For real work, delete this to search Swiss-Prot.
pssm:
  database: pair-example/proteins.fasta
