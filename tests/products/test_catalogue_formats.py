"""Catalogues as shops and the paper write them."""

import json
from contextlib import closing

import polars as pl
import pytest

from graphrec.ingest.contract import Context, Options
from graphrec.ingest.derive import merged
from graphrec.ingest.formats import shopify
from graphrec.ingest.reading import read

SHOPIFY = """\
Handle,Title,Body (HTML),Vendor,Product Category,Type,Tags,Published,Option1 Value,Variant Price,Image Src,Status
mug,Clay Mug,"<p>Holds <b>tea</b> &amp; coffee.</p><script>x()</script><ul><li>Glazed</li></ul>",Kiln,Home > Mugs,Mug,"clay, gift",TRUE,Large,14.50,,active
mug,,,,,,,,Small,9.00,,
mug,,,,,,,,,,https://example.com/mug.jpg,
vase,Vase,,Kiln,Uncategorized,Vases,,true,Default Title,30,,draft
bowl,Bowl,,Kiln,,,,true,Default Title,12,,Archived
jug,Jug,,Kiln,hg-11-8,Jugs,,false,Default Title,20,,active
Total,,,,,,,,,85.50,,
"""  # noqa: E501


def tables(folder, files, **options):
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    with closing(read([folder], Options(**options))) as reading:
        found = {name: merged(name, reading.table(name)) for name in ("products", "users", "posts", "ratings")}
        return found | {"rejected": reading.rejects.count}


def by_id(table, *columns):
    return {id: tuple(rest) for id, *rest in table.select("id", *columns).iter_rows()}


def test_shopify_variants_are_one_product(tmp_path):
    found = tables(tmp_path, {"products_export_1.csv": SHOPIFY})
    products = found["products"]
    assert found["rejected"] == 1
    assert by_id(products, "name", "description", "tags", "price", "url")["mug"] == (
        "Clay Mug",
        "Holds tea & coffee.\nGlazed",
        ["clay", "gift"],
        9.0,
        "/products/mug",
    )
    assert by_id(products, "category", "available") == {
        "mug": ("Home > Mugs", True),
        "vase": ("Vases", False),
        "bowl": (None, False),
        "jug": ("Jugs", False),
    }


def test_shopify_new_titles_and_a_missing_handle(tmp_path):
    text = "Title,URL handle,Description,Vendor,Type,Published on online store,Price\nTea Pot!,,Big,Kiln,Pots,TRUE,5\n"
    products = tables(tmp_path, {"export.csv": text})["products"]
    assert by_id(products, "description", "category", "price", "available") == {"tea-pot": ("Big", "Pots", 5.0, True)}


def test_shopify_keeps_the_lowest_price_and_the_status_across_batches():
    context, schema = Context("", "", Options()), ["line", "handle", "title", "variant_price", "status"]
    batches = [(2, "mug", "Mug", "9", "draft")], [(3, "mug", None, "12", None)]
    rows = [next(shopify.read(pl.DataFrame(batch, schema, orient="row"), context))[1] for batch in batches]
    assert [(float(row["price"][0]), row["available"][0]) for row in rows] == [(9, False), (9, None)]


def test_best_buy_open_data_and_api_pages(tmp_path):
    path = [{"id": "c1", "name": "Audio"}, {"id": "c2", "name": "Radios"}]
    listed = [
        {"sku": 11, "name": "Radio&#174;", "price": 5.5, "category": path, "description": "AM; FM", "url": "u"},
        {"sku": 12, "name": None, "upc": "0", "category": [], "description": "Plain"},
        {"sku": 13, "category": [{"id": "c1"}]},
    ]
    paged = {"sku": 14, "name": "Old", "salePrice": 2, "active": False, "longDescription": "Long"}
    page = {"total": 1, "products": [paged | {"categoryPath": [{"name": "Best Buy"}, *path]}]}
    found = tables(tmp_path, {"products.json": json.dumps(listed), "page.json": json.dumps(page)})
    assert found["rejected"] == 1
    assert by_id(found["products"], "name", "description", "category", "price", "available") == {
        "11": ("Radio®", "AM; FM", "Audio > Radios", 5.5, None),
        "12": (None, "Plain", None, None, None),
        "14": ("Old", "Long", "Audio > Radios", 2.0, False),
    }


@pytest.mark.parametrize(
    "titles",
    [
        "category_3,category_1,category_2",
        "Category Level 3,Category Level 1,Category Level 2",
        "level2,level0,level1",
        "L3,L1,L2",
        "Sub-subcategory,Category,Subcategory",
        "subcategory_2,category,subcategory_1",
        "category3,category,category2",
        "sub_category,main_category,category",
    ],
)
def test_a_category_as_one_column_a_level(tmp_path, titles):
    text = f"sku,title,{titles}\n1,A,Earbuds,Audio,Headphones\n2,B,,Audio, \n3,C,,,\n"
    products = tables(tmp_path, {"stock.csv": text})["products"]
    assert by_id(products, "category") == {"1": ("Audio > Headphones > Earbuds",), "2": ("Audio",), "3": (None,)}


def test_levels_in_another_table_are_no_categories(tmp_path):
    found = tables(tmp_path, {"users.csv": "id,name,level_1,level_2\n1,Ada,x,y\n"})
    assert (len(found["users"]), len(found["products"])) == (1, 0)


PAPER = {
    "user.txt": "7; F; 31; Twitter\n8; M; 40; Facebook\n",
    "product.txt": "1; kettle; steel; two litres; kitchen;\n2; lamp; desk lamp;\n3; cut short\n",
    "social_data.txt": "7; kettle, boil; rain, walk; rain, walk;\n8; lamp\n",
    "Assessment.txt": "user ID; product ID; assessment;\n7; 1; 4\n",
}


def test_the_papers_four_files(tmp_path):
    found = tables(tmp_path, PAPER)
    assert by_id(found["users"], "gender") == {"7": ("female",), "8": ("male",)}
    assert by_id(found["products"], "name", "description", "category") == {
        "1": ("kettle", "steel; two litres", "kitchen"),
        "2": ("lamp", "desk lamp", None),
    }
    posts = sorted(found["posts"].select("author", "text").rows())
    assert posts == [("7", "kettle, boil"), ("7", "rain, walk"), ("7", "rain, walk"), ("8", "lamp")]
    assert (found["ratings"].rows(), found["rejected"]) == ([("7", "1", 4.0)], 1)
    assert set(tables(tmp_path, PAPER)["posts"]["id"]) == set(found["posts"]["id"])


def test_a_text_file_with_another_header_is_an_ordinary_table(tmp_path):
    products = tables(tmp_path, {"products.txt": "id;price;name;category\n1;2;Lamp;Home\n"})["products"]
    assert by_id(products, "name", "price") == {"1": ("Lamp", 2.0)}
