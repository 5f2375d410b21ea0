"""Running every command, and looking at all that a database holds."""

from dataclasses import asdict, is_dataclass, replace

from graphrec.results.explore import export_kinds


def contents(cypher):
    """Every node and relationship by its element id, with its labels or type and ends, and its properties."""
    rows = cypher("""
        MATCH (n) RETURN elementId(n) AS key, labels(n) AS kind, properties(n) AS properties
        UNION ALL MATCH (a)-[r]->(b)
        RETURN elementId(r) AS key, [type(r), elementId(a), elementId(b)] AS kind, properties(r) AS properties
    """)
    return {row["key"]: (row["kind"], row["properties"]) for row in rows}


def run_everything(graph, folder):
    """Derive all that can be derived from the seed, and read it in every way. Returns the results, by call."""
    graph.refresh(dry_run=True)
    graph.refresh()
    graph.rules()
    graph.similar_all(k=3)
    graph.products(all=True, k=2)
    results = {
        # The last reason quotes words from a few posts, and which those are depends on the order in the store.
        "recommend": [replace(row, reasons=row.reasons[:1]) for row in graph.recommend("@newton")],
        "live": [replace(row, reasons=row.reasons[:1]) for row in graph.recommend("@newton", live=True)],
        "explain": replace(graph.explain("@newton", "@pablo_hazel"), reasons=()),
        "neighborhood": graph.neighborhood("@newton"),
        "similar": graph.similar("@newton"),
        "communities": graph.communities(html=folder / "map.html"),
        "community": graph.communities("@newton"),
        "interests": graph.interests("@newton"),
        "products": graph.products("@newton"),
        "stats": graph.stats(),
    }
    for kind in export_kinds():
        graph.export(kind, folder / "export.csv")
        results[f"export {kind}"] = (folder / "export.csv").read_text(encoding="utf-8").splitlines()
    graph.evaluate("fof")
    graph.browser("@newton", folder)
    return {call: asdict(result) if is_dataclass(result) else list(result) for call, result in results.items()}
