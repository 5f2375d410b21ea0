"""Reading files and data frames. Every format gives the tables of tables.py, and nothing here talks to Neo4j."""
