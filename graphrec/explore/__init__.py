"""Results in the forms that other programs read: Neo4j Browser, spreadsheets and graph tools."""
