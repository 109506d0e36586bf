# Train and judge a classifier on your own proteins. Every key is in docs/configuration.md.
dataset:
  # A FASTA file, or a list of gene IDs or UniProt accessions.
  positives: positives.fasta
  # Gene IDs are looked up here. Negatives are drawn from here, matched to the positives in
  # length, so that the model cannot tell the classes apart by where they came from.
  proteome: proteome.fasta

  # If the annotation has many doubtful genes, list the good ones, to match on that too.
  # supported_genes: supported_genes.txt

  # In place of `positives`, an expression table can label the proteome, for any tissue.
  # expression: expression.tsv
  # tissues: [root]

  # Your own negatives, in place of drawn ones.
  # negatives: negatives.fasta

model:
  # This one is audited and exported. It fits in seconds, and is hard to beat on a few hundred proteins.
  name: pooled-kernel
  # What the network reads. Add `pssm` for the paper's full model. It downloads Swiss-Prot and
  # costs seconds a protein.
  features: [blosum62, embedding]

# The paper's network, on the same folds. If the report says that it did better, set `model.name`
# to hypergraph-root. It takes most of the run's time: remove these lines to leave it out.
compare:
  - {label: Hypergraph-Root, model: {name: hypergraph-root}}

embedding:
  model: facebook/esm2_t12_35M_UR50D

protocol:
  resamples: 3
  folds: 5

# Projects that name the same folder share their features and fits.
store: store
