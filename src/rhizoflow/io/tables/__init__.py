"""Tables as rows of text, from and to delimited files and workbooks."""
