"""The files of Word and Excel, which are zip archives of XML."""
