from rhizoflow.genes.names import read_string_aliases as read_string_aliases
