# Every key of config.yaml, with its default. `make docs` turns this into docs/configuration.md.
$schema: https://json-schema.org/draft/2020-12/schema
type: object
additionalProperties: false
properties:
  dataset:
    type: object
    additionalProperties: false
    default: {}
    properties:
      positives:
        $ref: "#/$defs/sources"
        description: Proteins of the positive class. Not needed with an expression table.
      negatives:
        $ref: "#/$defs/sources"
        description: Proteins of the negative class. Without them, they are drawn from the proteome.
      proteome: &proteome
        type: string
        format: address
        description: Protein FASTA in which gene IDs are looked up, and from which negatives and decoys are drawn.
      string_aliases: &string_aliases
        type: string
        format: address
        description: STRING's `protein.aliases` file. Gene IDs are looked up here before the proteome.
      string_sequences: &string_sequences
        type: string
        format: address
        description: STRING's `protein.sequences` file.
      supported_genes: &supported_genes
        type: string
        format: address
        description: List of the well-supported genes. Drawn proteins match the positives in being on it.
      expression: &expression
        type: string
        format: address
        description: Table of genes by tissues, in TPM or FPKM, that labels the proteome.
      tissues: &tissues
        type: [string, array]
        items: {type: string}
        default: [root]
        description: The target tissues. A column is one if its name holds one of these words or phrases.
      min_expression: &min_expression
        type: number
        minimum: 0
        default: 5
        description: What a positive must reach in a target tissue, and a negative in another tissue.
      fold_change: &fold_change
        type: number
        exclusiveMinimum: 1
        default: 4
        description: How many times a positive's expression must be that in every other tissue.
      species:
        type: object
        default: {}
        description: For several species, a section each, by name, with the eight keys above.
        additionalProperties:
          type: object
          additionalProperties: false
          properties:
            proteome: *proteome
            string_aliases: *string_aliases
            string_sequences: *string_sequences
            supported_genes: *supported_genes
            expression: *expression
            tissues: *tissues
            min_expression: *min_expression
            fold_change: *fold_change
      negatives_per_positive:
        type: integer
        minimum: 1
        default: 3
        description: How many negatives are drawn from a proteome or an expression table for each positive.
      min_length:
        type: integer
        minimum: 11
        default: 11
        description: Shorter proteins are dropped. CD-HIT cannot take fewer than 11 residues.
      max_length:
        type: integer
        minimum: 11
        maximum: 10000
        default: 1000
        description: Longer proteins are dropped.
      homology:
        enum: [families, cd-hit, none]
        default: families
        description: "`families` keeps paralogues and never parts a family; `cd-hit` keeps one protein a cluster, as the paper does; `none` is for lists that are already reduced."
      family_identity:
        type: number
        minimum: 0.1
        maximum: 1
        default: 0.3
        description: Identity at which MMseqs2 joins two proteins into one family.
      cd_hit_identity:
        type: number
        minimum: 0.4
        maximum: 1
        default: 0.4
        description: CD-HIT's identity threshold.
      test_fraction:
        type: number
        exclusiveMinimum: 0
        maximum: 0.5
        default: 0.1
        description: Share of each class that is held out for testing, unless the sources give the split.
  uniprot:
    type: object
    additionalProperties: false
    default: {}
    properties:
      api:
        type: string
        default: https://rest.uniprot.org
        description: UniProt's REST service, for queries and accessions.
      release:
        type: string
        format: address
        description: FASTA of one UniProt release. Accessions are then looked up in it, not in the service.
  protocol:
    type: object
    additionalProperties: false
    default: {}
    properties:
      resamples:
        type: integer
        minimum: 1
        maximum: 1000
        default: 50
        description: Training sets, each with its own draw of negatives and its own folds.
      folds:
        type: integer
        minimum: 2
        maximum: 20
        default: 5
        description: Cross-validation folds in each resample.
      negatives_per_positive:
        type: number
        minimum: 1
        default: 1
        description: Negatives for each positive in a resample. The exportable models weight both classes equally.
      validation_fraction:
        type: number
        exclusiveMinimum: 0
        maximum: 0.5
        default: 0.15
        description: Share of a network's training data that is set aside to choose the epoch.
  model:
    type: object
    additionalProperties: false
    default: {}
    properties:
      name:
        enum: [hypergraph-root, pooled-linear, pooled-kernel, ensemble]
        default: hypergraph-root
        description: The model that is audited and exported. `ensemble` averages `hypergraph-root` and `pooled-kernel`.
      features:
        type: array
        minItems: 1
        uniqueItems: true
        items: {enum: [blosum62, pssm, embedding]}
        default: [blosum62, pssm, embedding]
        description: The inputs. Without `pssm`, neither BLAST+ nor a database is needed.
      graph:
        enum: [hypergraph, authors-hypergraph, gcn, none]
        default: hypergraph
        description: What the convolutions run on. `hypergraph` follows the paper's text and `authors-hypergraph` their code.
      neighbours:
        type: integer
        minimum: 1
        maximum: 48
        default: 10
        description: K, the neighbours in a hyperedge.
      layers:
        type: array
        items: {type: integer, minimum: 1}
        default: [256, 64]
        description: Output size of each convolution.
      attention:
        type: integer
        minimum: 1
        default: 64
        description: k and r, the attention's hidden size and its number of heads.
      hidden:
        type: integer
        minimum: 1
        default: 1024
        description: m, the size of the first linear layer.
      regularisation:
        type: number
        exclusiveMinimum: 0
        default: 1
        description: Strength of the pooled models' penalty.
  training:
    type: object
    additionalProperties: false
    default: {}
    properties:
      learning_rate: {type: number, exclusiveMinimum: 0, default: 0.0003, description: Adam's rate.}
      weight_decay: {type: number, minimum: 0, default: 0.0001, description: Adam's weight decay.}
      batch_size: {type: integer, minimum: 1, default: 32, description: Proteins a step.}
      max_epochs: {type: integer, minimum: 1, default: 40, description: Most epochs of a fit.}
      patience:
        type: integer
        minimum: 1
        default: 3
        description: Epochs without a better validation loss after which a fit stops.
  embedding:
    type: object
    additionalProperties: false
    default: {}
    properties:
      model:
        type: string
        default: facebook/esm2_t12_35M_UR50D
        description: An ESM-2 or ProtT5 model, as a Hugging Face name or a folder.
      layers:
        type: array
        minItems: 1
        uniqueItems: true
        items: {type: integer, minimum: 0}
        default: [0]
        description: ESM-2 layers whose outputs are used side by side, counted from 1. 0 is the last.
  contacts:
    type: object
    additionalProperties: false
    default: {}
    properties:
      model:
        type: string
        description: The ESM-2 model that predicts contacts. Without it `embedding.model` does, so ProtT5 needs this key.
  pssm:
    type: object
    additionalProperties: false
    default: {}
    properties:
      database:
        type: string
        format: database
        default: https://ftp.uniprot.org/pub/databases/uniprot/current_release/knowledgebase/complete/uniprot_sprot.fasta.gz
        description: A FASTA file, a BLAST database's prefix, or the URL of a FASTA file.
      engine:
        enum: [exact, fast]
        default: exact
        description: "`exact` is plain PSI-BLAST. `fast` first narrows the database with MMseqs2."
      iterations: {type: integer, minimum: 2, maximum: 10, default: 3, description: PSI-BLAST's rounds.}
      evalue: {type: number, exclusiveMinimum: 0, default: 0.001, description: PSI-BLAST's E-value.}
  imports:
    type: object
    additionalProperties: false
    default: {}
    properties:
      pssm: {type: string, format: folder, description: "Folder of PSI-BLAST matrices, `ID_pssm.txt` or `ID.pssm`."}
      embedding: {type: string, format: folder, description: "Folder of embeddings as CSV with a row a residue, `ID` or `ID.csv`."}
      contacts: {type: string, format: folder, description: "Folder of SPOT-Contact-LM maps, `ID.npy`."}
      compute_missing:
        type: boolean
        default: false
        description: Compute what a folder lacks. Off by default, because a model can learn which source a protein's features came from.
  compare:
    type: array
    default: []
    description: Further models to cross-validate on the same folds. Each has a `label`, and any keys of `model` and `embedding` that differ.
    items:
      type: object
      additionalProperties: false
      required: [label]
      properties:
        label: {type: string, pattern: "^[A-Za-z0-9][A-Za-z0-9 .+-]*$"}
        model: {$ref: "#/properties/model"}
        embedding: {$ref: "#/properties/embedding"}
        protocol:
          type: object
          additionalProperties: false
          properties:
            resamples: {type: integer, minimum: 1}
            negatives_per_positive: {type: number, minimum: 1}
  audit:
    type: object
    additionalProperties: false
    default: {}
    properties:
      resamples: {type: integer, minimum: 1, default: 1, description: Resamples that the controls run on.}
  export:
    type: object
    additionalProperties: false
    default: {}
    properties:
      members: {type: integer, minimum: 1, default: 5, description: Most resamples whose fits the exported model averages.}
      include_test:
        type: boolean
        default: false
        description: Train the exported model again on all labelled proteins, the test split included.
      prevalence:
        type: number
        exclusiveMinimum: 0
        exclusiveMaximum: 1
        description: Share of positives that probabilities are calibrated to. Without it, their share among the genes or records given.
  paper:
    type: object
    additionalProperties: false
    default: {}
    properties:
      resamples:
        type: integer
        minimum: 1
        description: Fewer resamples than `protocol.resamples` for every part but table 3.
      neighbours:
        type: array
        items: {type: integer, minimum: 1, maximum: 48}
        default: [5, 10, 15, 20, 25, 30, 35]
        description: Values of K in figure 5 and in the first step of the search.
      attention:
        type: array
        items: {type: integer, minimum: 1}
        default: [32, 64, 128]
        description: Attention sizes in the first step of the search.
      layers:
        type: array
        items: {type: integer, minimum: 1}
        default: [64, 128, 256, 512]
        description: Sizes that each convolution takes in the second step.
      hidden:
        type: array
        items: {type: integer, minimum: 1}
        default: [256, 512, 1024]
        description: Sizes of the first linear layer in the second step.
      string_links:
        type: [string, array]
        format: address
        items: {type: string, format: address}
        description: STRING `protein.links` files, for Graph-Root's network branch.
      string_aliases:
        type: [string, array]
        format: address
        items: {type: string, format: address}
        description: STRING `protein.aliases` files, to find proteins in the network whose IDs are not STRING's.
      interproscan:
        type: string
        format: address
        description: InterProScan's TSV for the dataset, for Graph-Root's domain branch and table 7.
      go_annotations:
        type: string
        format: address
        description: Table of protein IDs and GO terms, for table 7.
  ppi:
    type: object
    additionalProperties: false
    default: {}
    properties:
      datasets:
        type: object
        default: {}
        description: Datasets of protein pairs, a section each, by name. The first is the one whose model is exported.
        propertyNames: {minLength: 1}
        additionalProperties:
          type: object
          additionalProperties: false
          required: [pairs, proteins]
          properties:
            pairs:
              type: [string, array]
              format: address
              minItems: 1
              items: {type: string, format: address}
              description: Pair tables, or BioGRID, MITAB or STRING links files.
            proteins:
              type: [string, array]
              format: address
              minItems: 1
              items: {type: string, format: address}
              description: FASTA files with their proteins.
            negatives:
              enum: [auto, given, degree, random, compartments]
              default: auto
              description: "`auto` takes the given ones. Without any it samples by `degree`, and for the papers' methods by `compartments` or at `random`."
            negatives_per_positive:
              type: integer
              minimum: 1
              maximum: 100
              default: 1
              description: How many are sampled.
            compartments:
              type: string
              format: address
              description: Table of protein IDs and their subcellular compartments. Among other columns, head theirs `compartment`.
            min_score:
              type: number
              minimum: 0
              maximum: 1000
              default: 700
              description: The combined score that a STRING link needs.
            self_pairs:
              enum: [drop, keep]
              default: drop
              description: A protein paired with itself is nearly always a positive, which flatters a model.
            trained_on:
              type: string
              description: Another dataset's name. This one is then only scored, by models trained on that one.
            compare_with:
              enum: [arabidopsis, rice, maize, yeast, human]
              default: arabidopsis
              description: The papers' dataset whose settings are used, and whose figures stand beside ours.
            is_papers_own:
              type: boolean
              default: false
              description: This is that very dataset, so the report gives differences from the published figures.
      regularisation:
        type: number
        exclusiveMinimum: 0
        default: 0.2
        description: Strength of the pair model's penalty.
  predict:
    type: object
    additionalProperties: false
    default: {}
    properties:
      proteins: {type: string, format: address, description: FASTA file that the `predict` target scores.}
      model:
        type: string
        default: shipped
        description: A model folder, `shipped`, or `results/model` for the project's own.
  shard_size:
    type: object
    additionalProperties: false
    default: {}
    description: The size of a job. It grows where a step would need more than 1,000 jobs.
    properties:
      pssm: {type: integer, minimum: 1, default: 1000, description: Proteins a PSI-BLAST job.}
      embedding: {type: integer, minimum: 1, default: 5000, description: Proteins a language-model or prediction job.}
      fits: {type: integer, minimum: 1, default: 60, description: Fits a training job.}
  modules:
    type: array
    items: {type: string, pattern: "^[\\w./+-]+$"}
    default: []
    description: Environment modules that provide the programs, loaded under `--sdm env-modules`.
  store:
    type: string
    default: store
    description: Folder of the feature store. Projects can share one.
  downloads:
    type: string
    description: Folder of downloaded files, by default `rhizoflow/downloads` in the user's cache.
  precision:
    enum: [auto, float32, bfloat16]
    default: auto
    description: Arithmetic of the language model and of training. `auto` is float16 on a GPU and float32 on a CPU.
  allow_cpu_fallback:
    type: boolean
    default: false
    description: Let a job that was granted a GPU run without one.
  seed: {type: integer, minimum: 0, maximum: 4294967295, default: 1, description: Seed of every draw and fit.}

$defs:
  sources:
    type: [string, object, array]
    format: address
    minItems: 1
    items: {$ref: "#/$defs/sources", type: [string, object]}
    additionalProperties: false
    properties:
      file: {type: string, format: address}
      uniprot: {type: string}
      species: {type: string}
      split: {enum: [train, test]}
