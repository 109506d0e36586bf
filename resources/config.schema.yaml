# Written by `make docs` from src/rhizoflow/config.
$defs:
  AtlasConfig:
    additionalProperties: false
    properties:
      species:
        default: {}
        description: The species of an [atlas](atlas.md), a section each, by name.
        patternProperties:
          ^[A-Za-z0-9][A-Za-z0-9_.-]*$: {$ref: '#/$defs/AtlasSpecies'}
        title: Species
        type: object
      tissue: {default: root, description: The target tissue. A column is one if its
          name holds this word or phrase., minLength: 1, title: Tissue, type: string}
      tissues:
        anyOf:
        - {type: string}
        - items: {}
          type: array
        - {additionalProperties: true, type: object}
        default: []
        description: Other words for it or its parts, such as `endosperm` and `embryo`
          for `seed`.
        title: Tissues
      min_expression: {default: 5, description: 'What a specific gene must reach in
          a target tissue, and a negative in another tissue.', minimum: 0, title: Min
          Expression, type: number}
      fold_change: {default: 4, description: How many times a specific gene's expression
          must be that in every other tissue., exclusiveMinimum: 1, title: Fold Change,
        type: number}
      orthogroups:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: 'OrthoFinder''s `Orthogroups.tsv`, or a table with the columns
          `species`, `gene` and

          `orthogroup`. Without it, MMseqs2 clusters the proteomes.'
        title: Orthogroups
      family_sizes:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: 'OrthoFinder''s `Orthogroups.GeneCount.tsv`, best of many more
          species than the atlas has. It

          tells the score for function how conserved each family is.'
        title: Family Sizes
      family_identity: {default: 0.4, description: Identity at which MMseqs2 then
          joins a protein to a family., maximum: 1, minimum: 0.1, title: Family Identity,
        type: number}
      sources:
        anyOf:
        - {type: string}
        - items: {}
          type: array
        - {additionalProperties: true, type: object}
        default: []
        description: What a user of the model should cite. The page of `predict` lists
          them.
        title: Sources
      simulated: {default: false, description: 'The data are simulated. The report
          then says at its head that the model predicts nothing

          real.', title: Simulated, type: boolean}
    title: AtlasConfig
    type: object
  AtlasSpecies:
    additionalProperties: false
    properties:
      proteome:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: Protein FASTA. Without it, the species gives expression alone,
          through `orthogroups`.
        title: Proteome
      gff:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: Its annotation, which tells which proteins are one gene, and
          where each gene lies.
        title: Gff
      supported_genes:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: List of the well-supported genes. The others are not used.
        title: Supported Genes
      expression:
        anyOf:
        - {type: string}
        - items: {}
          type: array
        - {additionalProperties: true, type: object}
        default: []
        description: 'One or more [tables](expression.md) of genes by tissues. Without
          any, the

          species gives sequences alone.'
        title: Expression
      tissues:
        anyOf:
        - {type: string}
        - items: {}
          type: array
        - {additionalProperties: true, type: object}
        default: []
        description: What its tables call the target tissues, if not what `atlas.tissues`
          says.
        title: Tissues
      known_genes:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: 'List of genes with a known function in the tissue. With such
          a list for two species, the

          atlas also gets a [score for function](atlas.md#a-score-for-function).'
        title: Known Genes
      known_column:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: 'If that file is a table: the column that is 1 for the known
          genes, and 0 for genes that are

          known only for something else.'
        title: Known Column
      known_subsets:
        anyOf:
        - {type: string}
        - items: {}
          type: array
        - {additionalProperties: true, type: object}
        default: []
        description: Other columns of that table. The known genes that have 1 there
          are also judged apart.
        title: Known Subsets
      go_terms:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: Table of its genes with their GO terms. They describe the other
          species' genes only.
        title: Go Terms
      interactions:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: Its known protein interactions, as a table of pairs or a database's
          download.
        title: Interactions
      compared_scores:
        additionalProperties: {type: string}
        default: {}
        description: 'Other tools'' scores to judge beside `function_score`, by name:
          tables of genes with a column

          `score`.'
        title: Compared Scores
        type: object
      new_ids:
        anyOf:
        - {$ref: '#/$defs/NewIds'}
        - {type: 'null'}
        default: null
        description: Its genes' IDs in a newer annotation. Results use those that
          map one to one.
      orthogroups_name:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: What `orthogroups` calls the species, if neither its name here
          nor its proteome's.
        title: Orthogroups Name
    title: AtlasSpecies
    type: object
  AuditConfig:
    additionalProperties: false
    properties:
      resamples: {default: 1, description: Resamples that the controls run on., exclusiveMinimum: 0,
        title: Resamples, type: integer}
    title: AuditConfig
    type: object
  ComparedModel:
    additionalProperties: false
    description: Only the keys that it gives differ from the project's.
    properties:
      label: {pattern: '^[A-Za-z0-9][A-Za-z0-9 .+-]*$', title: Label, type: string}
      model:
        $ref: '#/$defs/ModelConfig'
        default:
          name: hypergraph-root
          features: [blosum62, pssm, embedding]
          graph: hypergraph
          neighbours: 10
          layers: [256, 64]
          attention: 64
          hidden: 1024
          regularisation: 1.0
      embedding:
        $ref: '#/$defs/EmbeddingConfig'
        default:
          model: facebook/esm2_t12_35M_UR50D
          layers: [0]
      protocol:
        $ref: '#/$defs/ComparedProtocol'
        default: {resamples: null, negatives_per_positive: null}
    required: [label]
    title: ComparedModel
    type: object
  ComparedProtocol:
    additionalProperties: false
    properties:
      resamples:
        anyOf:
        - {exclusiveMinimum: 0, type: integer}
        - {type: 'null'}
        default: null
        title: Resamples
      negatives_per_positive:
        anyOf:
        - {minimum: 1, type: number}
        - {type: 'null'}
        default: null
        title: Negatives Per Positive
    title: ComparedProtocol
    type: object
  ContactsConfig:
    additionalProperties: false
    properties:
      model:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: 'The ESM-2 model that predicts contacts. Without it `embedding.model`
          does, so ProtT5 needs

          this key.'
        title: Model
    title: ContactsConfig
    type: object
  DatasetConfig:
    additionalProperties: false
    properties:
      proteome:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: 'Protein FASTA in which gene IDs are looked up, and from which
          negatives and decoys are

          drawn.'
        title: Proteome
      gff:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: 'The proteome''s [annotation](genes.md#what-a-gene-is) as GFF3,
          GTF or BED. It says which

          proteins are one gene, and what that gene is called.'
        title: Gff
      string_aliases:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: STRING's `protein.aliases` file. Gene IDs are looked up here
          before the proteome.
        title: String Aliases
      string_sequences:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: STRING's `protein.sequences` file.
        title: String Sequences
      supported_genes:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: List of the well-supported genes. Drawn proteins match the positives
          in being on it.
        title: Supported Genes
      expression:
        anyOf:
        - {type: string}
        - items: {}
          type: array
        - {additionalProperties: true, type: object}
        default: []
        description: 'One or more [tables](expression.md) of genes by tissues that
          label the

          proteome: a file, or `{file, samples, unit, numbered, keep, ignore}`.'
        title: Expression
      tissues:
        anyOf:
        - {type: string}
        - items: {}
          type: array
        - {additionalProperties: true, type: object}
        default: []
        description: 'The tissues that the model is about, and that its pages name.
          A column of an expression

          table is one if its name holds one of these words or phrases; without any,
          that is `root`. A

          species takes these, `min_expression` and `fold_change` unless it has its
          own.'
        title: Tissues
      min_expression: {default: 5, description: 'What a positive must reach in a target
          tissue, and a negative in another tissue.', minimum: 0, title: Min Expression,
        type: number}
      fold_change: {default: 4, description: How many times a positive's expression
          must be that in every other tissue., exclusiveMinimum: 1, title: Fold Change,
        type: number}
      species:
        additionalProperties: {$ref: '#/$defs/SpeciesConfig'}
        default: {}
        description: For several species, a section each, by name, with the keys above.
        title: Species
        type: object
      positives:
        anyOf:
        - {type: string}
        - items: {}
          type: array
        - {additionalProperties: true, type: object}
        default: []
        description: Proteins of the positive class. Not needed with an expression
          table.
        title: Positives
      negatives:
        anyOf:
        - {type: string}
        - items: {}
          type: array
        - {additionalProperties: true, type: object}
        default: []
        description: Proteins of the negative class. Without them, they are drawn
          from the proteome.
        title: Negatives
      accept_missing:
        anyOf:
        - {type: string}
        - items: {}
          type: array
        - {additionalProperties: true, type: object}
        default: []
        description: 'Kinds of listed IDs that [may be lost](genes.md#when-ids-are-not-found)
          altogether, each

          given by an example or as a pattern such as `GLYMA00G00000`.'
        title: Accept Missing
      positives_name: {default: '', description: 'What the report calls the positives,
          such as `Arabidopsis root proteins`.', title: Positives Name, type: string}
      negatives_name: {default: '', description: What the report calls the negatives.,
        title: Negatives Name, type: string}
      negatives_per_positive: {default: 3, description: How many negatives are drawn
          from a proteome or an expression table for each positive., exclusiveMinimum: 0,
        title: Negatives Per Positive, type: integer}
      min_length: {default: 11, description: Shorter proteins are dropped. CD-HIT
          cannot take fewer than 11 residues., minimum: 11, title: Min Length, type: integer}
      max_length: {default: 1000, description: Longer proteins are dropped., maximum: 10000,
        minimum: 11, title: Max Length, type: integer}
      homology:
        default: families
        description: '`families` keeps paralogues and never parts a family; `cd-hit`
          keeps one protein a cluster,

          as the paper does; `none` is for lists that are already reduced.'
        enum: [families, cd-hit, none]
        title: Homology
        type: string
      family_identity: {default: 0.3, description: Identity at which MMseqs2 joins
          two proteins into one family., maximum: 1, minimum: 0.1, title: Family Identity,
        type: number}
      cd_hit_identity: {default: 0.4, description: CD-HIT's identity threshold., maximum: 1,
        minimum: 0.4, title: Cd Hit Identity, type: number}
      test_fraction: {default: 0.1, description: 'Share of each class that is held
          out for testing, unless the sources give the split.', exclusiveMinimum: 0,
        maximum: 0.5, title: Test Fraction, type: number}
    title: DatasetConfig
    type: object
  EmbeddingConfig:
    additionalProperties: false
    properties:
      model: {default: facebook/esm2_t12_35M_UR50D, description: 'An ESM-2 or ProtT5
          model, as a Hugging Face name or a folder.', title: Model, type: string}
      layers:
        default: [0]
        description: ESM-2 layers whose outputs are used side by side, counted from
          1. 0 is the last.
        items: {minimum: 0, type: integer}
        minItems: 1
        title: Layers
        type: array
    title: EmbeddingConfig
    type: object
  ExportConfig:
    additionalProperties: false
    properties:
      members: {default: 5, description: Most resamples whose fits the exported model
          averages., exclusiveMinimum: 0, title: Members, type: integer}
      include_test: {default: false, description: 'Train the exported model again
          on all labelled proteins, the test split included.', title: Include Test,
        type: boolean}
      prevalence:
        anyOf:
        - {exclusiveMaximum: 1, exclusiveMinimum: 0, type: number}
        - {type: 'null'}
        default: null
        description: 'Share of positives that probabilities are calibrated to. Without
          it, their share among the

          genes or records given.'
        title: Prevalence
    title: ExportConfig
    type: object
  ImportsConfig:
    additionalProperties: false
    properties:
      pssm:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: Folder of PSI-BLAST matrices, `ID_pssm.txt` or `ID.pssm`.
        title: Pssm
      embedding:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: Folder of embeddings as CSV with a row a residue, `ID` or `ID.csv`.
        title: Embedding
      contacts:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: Folder of SPOT-Contact-LM maps, `ID.npy`.
        title: Contacts
      compute_missing: {default: false, description: 'Compute what a folder lacks.
          Off by default, because a model can learn which source a

          protein''s features came from.', title: Compute Missing, type: boolean}
    title: ImportsConfig
    type: object
  ModelConfig:
    additionalProperties: false
    properties:
      name:
        default: hypergraph-root
        description: 'The model that is audited and exported. `ensemble` averages
          `hypergraph-root` and

          `pooled-kernel`.'
        enum: [hypergraph-root, pooled-linear, pooled-kernel, ensemble]
        title: Name
        type: string
      features:
        default: [blosum62, pssm, embedding]
        description: The inputs. Without `pssm`, neither BLAST+ nor a database is
          needed.
        items:
          enum: [blosum62, pssm, embedding]
          type: string
        minItems: 1
        title: Features
        type: array
      graph:
        default: hypergraph
        description: 'What the convolutions run on. `hypergraph` follows the paper''s
          text and

          `authors-hypergraph` their code.'
        enum: [hypergraph, authors-hypergraph, gcn, none]
        title: Graph
        type: string
      neighbours: {default: 10, description: 'K, the neighbours in a hyperedge.',
        maximum: 48, minimum: 1, title: Neighbours, type: integer}
      layers:
        default: [256, 64]
        description: Output size of each convolution.
        items: {exclusiveMinimum: 0, type: integer}
        title: Layers
        type: array
      attention: {default: 64, description: 'k and r, the attention''s hidden size
          and its number of heads.', exclusiveMinimum: 0, title: Attention, type: integer}
      hidden: {default: 1024, description: 'm, the size of the first linear layer.',
        exclusiveMinimum: 0, title: Hidden, type: integer}
      regularisation: {default: 1, description: Strength of the pooled models' penalty.,
        exclusiveMinimum: 0, title: Regularisation, type: number}
    title: ModelConfig
    type: object
  NewIds:
    additionalProperties: false
    properties:
      file: {description: 'Table with the proteome''s IDs in one column, and the new
          IDs in another.', title: File, type: string}
      column: {description: The heading of the new IDs., title: Column, type: string}
    required: [file, column]
    title: NewIds
    type: object
  PairDatasetConfig:
    additionalProperties: false
    properties:
      pairs:
        anyOf:
        - {type: string}
        - items: {}
          type: array
        - {additionalProperties: true, type: object}
        description: Pair tables, or BioGRID, MITAB or STRING links files.
        title: Pairs
      proteins:
        anyOf:
        - {type: string}
        - items: {}
          type: array
        - {additionalProperties: true, type: object}
        description: FASTA files with their proteins.
        title: Proteins
      gff:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: Their annotation, as GFF3, GTF or BED, if the pairs name genes
          that the headers do not.
        title: Gff
      negatives:
        default: auto
        description: '`auto` takes the given ones. Without any it samples by `degree`,
          and for the papers'' methods

          by `compartments` or at `random`.'
        enum: [auto, given, degree, random, compartments]
        title: Negatives
        type: string
      negatives_per_positive: {default: 1, description: How many are sampled., maximum: 100,
        minimum: 1, title: Negatives Per Positive, type: integer}
      compartments:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: 'Table of protein IDs and their subcellular compartments. Among
          other columns, head theirs

          `compartment`.'
        title: Compartments
      min_score: {default: 700, description: The combined score that a STRING link
          needs., maximum: 1000, minimum: 0, title: Min Score, type: number}
      self_pairs:
        default: drop
        description: A protein paired with itself is nearly always a positive, which
          flatters a model.
        enum: [drop, keep]
        title: Self Pairs
        type: string
      trained_on:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: Another dataset's name. This one is then only scored, by models
          trained on that one.
        title: Trained On
      compare_with:
        default: arabidopsis
        description: The papers' dataset whose settings are used, and whose figures
          stand beside ours.
        enum: [arabidopsis, rice, maize, yeast, human]
        title: Compare With
        type: string
      is_papers_own: {default: false, description: 'This is that very dataset, so
          the report gives differences from the published figures.', title: Is Papers
          Own, type: boolean}
    required: [pairs, proteins]
    title: PairDatasetConfig
    type: object
  PairsConfig:
    additionalProperties: false
    properties:
      datasets:
        additionalProperties: {$ref: '#/$defs/PairDatasetConfig'}
        default: {}
        description: 'Datasets of protein pairs, a section each, by name. The first
          is the one whose model is

          exported.'
        propertyNames: {minLength: 1}
        title: Datasets
        type: object
      model:
        default: pair-kernel
        description: '`pair-kernel` embeds every protein that it scores. `pair-relatives`,
          the shipped kind, needs

          no language model to predict, but scores only the relatives of interacting
          proteins.'
        enum: [pair-kernel, pair-relatives]
        title: Model
        type: string
      regularisation: {default: 0.2, description: Strength of `pair-kernel`'s penalty.,
        exclusiveMinimum: 0, title: Regularisation, type: number}
      sources:
        anyOf:
        - {type: string}
        - items: {}
          type: array
        - {additionalProperties: true, type: object}
        default: []
        description: What a user of the exported model should cite.
        title: Sources
    title: PairsConfig
    type: object
  PaperConfig:
    additionalProperties: false
    properties:
      resamples:
        anyOf:
        - {exclusiveMinimum: 0, type: integer}
        - {type: 'null'}
        default: null
        description: Fewer resamples than `protocol.resamples` for every part but
          table 3.
        title: Resamples
      neighbours:
        default: [5, 10, 15, 20, 25, 30, 35]
        description: Values of K in figure 5 and in the first step of the search.
        items: {maximum: 48, minimum: 1, type: integer}
        title: Neighbours
        type: array
      attention:
        default: [32, 64, 128]
        description: Attention sizes in the first step of the search.
        items: {exclusiveMinimum: 0, type: integer}
        title: Attention
        type: array
      layers:
        default: [64, 128, 256, 512]
        description: Sizes that each convolution takes in the second step.
        items: {exclusiveMinimum: 0, type: integer}
        title: Layers
        type: array
      hidden:
        default: [256, 512, 1024]
        description: Sizes of the first linear layer in the second step.
        items: {exclusiveMinimum: 0, type: integer}
        title: Hidden
        type: array
      string_links:
        anyOf:
        - {type: string}
        - items: {}
          type: array
        - {additionalProperties: true, type: object}
        default: []
        description: STRING `protein.links` files, for Graph-Root's network branch.
        title: String Links
      string_aliases:
        anyOf:
        - {type: string}
        - items: {}
          type: array
        - {additionalProperties: true, type: object}
        default: []
        description: 'STRING `protein.aliases` files, to find proteins in the network
          whose IDs are not

          STRING''s.'
        title: String Aliases
      interproscan:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: InterProScan's TSV for the dataset, for Graph-Root's domain branch
          and table 7.
        title: Interproscan
      go_annotations:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: Table of protein IDs and GO terms, for table 7.
        title: Go Annotations
    title: PaperConfig
    type: object
  PredictConfig:
    additionalProperties: false
    properties:
      proteins:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: FASTA file that the `predict` target scores.
        title: Proteins
      gff:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: Its annotation. The keys from here to `partners` are options
          of `rhizoflow predict`.
        title: Gff
      names:
        anyOf:
        - {type: string}
        - items: {}
          type: array
        - {additionalProperties: true, type: object}
        default: []
        description: Tables of genes with symbols or descriptions.
        title: Names
      genes:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: Score only the genes of this list.
        title: Genes
      regions:
        anyOf:
        - {type: string}
        - items: {}
          type: array
        - {additionalProperties: true, type: object}
        default: []
        description: Score only the genes here. Each is `Chr1:100-900`, a single position
          or a file.
        title: Regions
      gwas:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: A GWAS's table of markers, or a list of hits. The significant
          ones become loci.
        title: Gwas
      p_value:
        anyOf:
        - {exclusiveMinimum: 0, maximum: 1, type: number}
        - {type: 'null'}
        default: null
        description: The threshold for `gwas`, by default 0.05 over the number of
          markers.
        title: P Value
      window:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: Bases on each side of a marker or a single position, by default
          `100kb`.
        title: Window
      variants:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: A VCF that SnpEff, VEP or bcftools csq has annotated.
        title: Variants
      expression:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: Your own expression table.
        title: Expression
      samples:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: A sample sheet, which says which column of `expression` is which
          tissue.
        title: Samples
      partners: {default: 0, description: How many partners each of the best genes
          is given., minimum: 0, title: Partners, type: integer}
      model: {default: shipped, description: 'A model folder, `shipped`, or the project''s
          own: `results/model` or `results/atlas/model`.', title: Model, type: string}
    title: PredictConfig
    type: object
  ProtocolConfig:
    additionalProperties: false
    properties:
      resamples: {default: 50, description: 'Training sets, each with its own draw
          of negatives and its own folds.', maximum: 1000, minimum: 1, title: Resamples,
        type: integer}
      folds: {default: 5, description: Cross-validation folds in each resample., maximum: 20,
        minimum: 2, title: Folds, type: integer}
      negatives_per_positive: {default: 1, description: 'Negatives for each positive
          in a resample. The exportable models weight both classes

          equally.', minimum: 1, title: Negatives Per Positive, type: number}
      validation_fraction: {default: 0.15, description: Share of a network's training
          data that is set aside to choose the epoch., exclusiveMinimum: 0, maximum: 0.5,
        title: Validation Fraction, type: number}
    title: ProtocolConfig
    type: object
  PssmConfig:
    additionalProperties: false
    properties:
      database: {default: 'https://ftp.uniprot.org/pub/databases/uniprot/current_release/knowledgebase/complete/uniprot_sprot.fasta.gz',
        description: 'A FASTA file, a BLAST database''s prefix, or the URL of a FASTA
          file.', title: Database, type: string}
      engine:
        default: exact
        description: '`exact` is plain PSI-BLAST. `fast` first narrows the database
          with MMseqs2.'
        enum: [exact, fast]
        title: Engine
        type: string
      iterations: {default: 3, description: PSI-BLAST's rounds., maximum: 10, minimum: 2,
        title: Iterations, type: integer}
      evalue: {default: 0.001, description: PSI-BLAST's E-value., exclusiveMinimum: 0,
        title: Evalue, type: number}
    title: PssmConfig
    type: object
  ShardSizes:
    additionalProperties: false
    properties:
      pssm: {default: 1000, description: Proteins a PSI-BLAST job., exclusiveMinimum: 0,
        title: Pssm, type: integer}
      embedding: {default: 5000, description: Proteins a language-model or prediction
          job., exclusiveMinimum: 0, title: Embedding, type: integer}
      fits: {default: 60, description: Fits a training job., exclusiveMinimum: 0,
        title: Fits, type: integer}
    title: ShardSizes
    type: object
  SpeciesConfig:
    additionalProperties: false
    properties:
      proteome:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: 'Protein FASTA in which gene IDs are looked up, and from which
          negatives and decoys are

          drawn.'
        title: Proteome
      gff:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: 'The proteome''s [annotation](genes.md#what-a-gene-is) as GFF3,
          GTF or BED. It says which

          proteins are one gene, and what that gene is called.'
        title: Gff
      string_aliases:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: STRING's `protein.aliases` file. Gene IDs are looked up here
          before the proteome.
        title: String Aliases
      string_sequences:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: STRING's `protein.sequences` file.
        title: String Sequences
      supported_genes:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: List of the well-supported genes. Drawn proteins match the positives
          in being on it.
        title: Supported Genes
      expression:
        anyOf:
        - {type: string}
        - items: {}
          type: array
        - {additionalProperties: true, type: object}
        default: []
        description: 'One or more [tables](expression.md) of genes by tissues that
          label the

          proteome: a file, or `{file, samples, unit, numbered, keep, ignore}`.'
        title: Expression
      tissues:
        anyOf:
        - {type: string}
        - items: {}
          type: array
        - {additionalProperties: true, type: object}
        default: [root]
        description: The target tissues. A column is one if its name holds one of
          these words or phrases.
        title: Tissues
      min_expression: {default: 5, description: 'What a positive must reach in a target
          tissue, and a negative in another tissue.', minimum: 0, title: Min Expression,
        type: number}
      fold_change: {default: 4, description: How many times a positive's expression
          must be that in every other tissue., exclusiveMinimum: 1, title: Fold Change,
        type: number}
    title: SpeciesConfig
    type: object
  TrainingConfig:
    additionalProperties: false
    properties:
      learning_rate: {default: 0.0003, description: Adam's rate., exclusiveMinimum: 0,
        title: Learning Rate, type: number}
      weight_decay: {default: 0.0001, description: Adam's weight decay., minimum: 0,
        title: Weight Decay, type: number}
      batch_size: {default: 32, description: Proteins a step., exclusiveMinimum: 0,
        title: Batch Size, type: integer}
      max_epochs: {default: 40, description: Most epochs of a fit., exclusiveMinimum: 0,
        title: Max Epochs, type: integer}
      patience: {default: 3, description: Epochs without a better validation loss
          after which a fit stops., exclusiveMinimum: 0, title: Patience, type: integer}
    title: TrainingConfig
    type: object
  UniProtConfig:
    additionalProperties: false
    properties:
      api: {default: 'https://rest.uniprot.org', description: 'UniProt''s REST service,
          for queries and accessions.', title: Api, type: string}
      release:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: FASTA of one UniProt release. Accessions are then looked up in
          it, not in the service.
        title: Release
    title: UniProtConfig
    type: object
additionalProperties: false
properties:
  dataset:
    $ref: '#/$defs/DatasetConfig'
    default:
      proteome: null
      gff: null
      string_aliases: null
      string_sequences: null
      supported_genes: null
      expression: []
      tissues: []
      min_expression: 5.0
      fold_change: 4.0
      species: {}
      positives: []
      negatives: []
      accept_missing: []
      positives_name: ''
      negatives_name: ''
      negatives_per_positive: 3
      min_length: 11
      max_length: 1000
      homology: families
      family_identity: 0.3
      cd_hit_identity: 0.4
      test_fraction: 0.1
  uniprot:
    $ref: '#/$defs/UniProtConfig'
    default: {api: 'https://rest.uniprot.org', release: null}
  protocol:
    $ref: '#/$defs/ProtocolConfig'
    default: {resamples: 50, folds: 5, negatives_per_positive: 1.0, validation_fraction: 0.15}
  model:
    $ref: '#/$defs/ModelConfig'
    default:
      name: hypergraph-root
      features: [blosum62, pssm, embedding]
      graph: hypergraph
      neighbours: 10
      layers: [256, 64]
      attention: 64
      hidden: 1024
      regularisation: 1.0
  training:
    $ref: '#/$defs/TrainingConfig'
    default: {learning_rate: 0.0003, weight_decay: 0.0001, batch_size: 32, max_epochs: 40,
      patience: 3}
  embedding:
    $ref: '#/$defs/EmbeddingConfig'
    default:
      model: facebook/esm2_t12_35M_UR50D
      layers: [0]
  contacts:
    $ref: '#/$defs/ContactsConfig'
    default: {model: null}
  pssm:
    $ref: '#/$defs/PssmConfig'
    default: {database: 'https://ftp.uniprot.org/pub/databases/uniprot/current_release/knowledgebase/complete/uniprot_sprot.fasta.gz',
      engine: exact, iterations: 3, evalue: 0.001}
  imports:
    $ref: '#/$defs/ImportsConfig'
    default: {pssm: null, embedding: null, contacts: null, compute_missing: false}
  compare:
    default: []
    description: 'Further models to cross-validate on the same folds. Each has a `label`,
      and any keys of

      `model` and `embedding` that differ.'
    items: {$ref: '#/$defs/ComparedModel'}
    title: Compare
    type: array
  audit:
    $ref: '#/$defs/AuditConfig'
    default: {resamples: 1}
  export:
    $ref: '#/$defs/ExportConfig'
    default: {members: 5, include_test: false, prevalence: null}
  parts:
    anyOf:
    - {type: string}
    - items: {}
      type: array
    - {additionalProperties: true, type: object}
    default: []
    description: 'Parts of the papers that every run builds and reports, named as
      its targets are: `table5`,

      `dst-rof`, or `paper` and `ppi-papers` for all. A target on the command line
      counts for that

      run alone.'
    title: Parts
  paper:
    $ref: '#/$defs/PaperConfig'
    default:
      resamples: null
      neighbours: [5, 10, 15, 20, 25, 30, 35]
      attention: [32, 64, 128]
      layers: [64, 128, 256, 512]
      hidden: [256, 512, 1024]
      string_links: []
      string_aliases: []
      interproscan: null
      go_annotations: null
  ppi:
    $ref: '#/$defs/PairsConfig'
    default:
      datasets: {}
      model: pair-kernel
      regularisation: 0.2
      sources: []
  atlas:
    $ref: '#/$defs/AtlasConfig'
    default:
      species: {}
      tissue: root
      tissues: []
      min_expression: 5.0
      fold_change: 4.0
      orthogroups: null
      family_sizes: null
      family_identity: 0.4
      sources: []
      simulated: false
  predict:
    $ref: '#/$defs/PredictConfig'
    default:
      proteins: null
      gff: null
      names: []
      genes: null
      regions: []
      gwas: null
      p_value: null
      window: null
      variants: null
      expression: null
      samples: null
      partners: 0
      model: shipped
  shard_size:
    $ref: '#/$defs/ShardSizes'
    default: {pssm: 1000, embedding: 5000, fits: 60}
    description: The size of a job. It grows where a step would need more than 1,000
      jobs.
  modules:
    default: []
    description: Environment modules that provide the programs, loaded under `--sdm
      env-modules`.
    items: {pattern: '^[\w./+-]+$', type: string}
    title: Modules
    type: array
  store: {default: store, description: Folder of the feature store. Projects can share
      one., title: Store, type: string}
  downloads:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: null
    description: Folder of downloaded files, by default `rhizoflow/downloads` in the
      user's cache.
    title: Downloads
  precision:
    default: auto
    description: 'Arithmetic of the language model and of training. `auto` is float16
      on a GPU, bfloat16 on

      a CPU that has instructions for it, and otherwise float32.'
    enum: [auto, float32, bfloat16]
    title: Precision
    type: string
  allow_cpu_fallback: {default: false, description: Let a job that was granted a GPU
      run without one., title: Allow Cpu Fallback, type: boolean}
  seed: {default: 1, description: Seed of every draw and fit., exclusiveMaximum: 4294967296,
    minimum: 0, title: Seed, type: integer}
title: Config
type: object
