from rhizoflow.genes.identifiers import accession_in as accession_in
