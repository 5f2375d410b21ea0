import pytest

from graphrec.ingest.contacts import without_contacts


@pytest.mark.parametrize(
    "contact",
    ["a.b+c@mail.example", "+44 20 7946 0000", "+1 (555) 010-0199", "(555) 010-0199", "555.010.0199", "07700 900123"],
)
def test_contacts_are_removed(contact):
    assert without_contacts(f"Reach me: {contact}, or not.") == "Reach me: , or not."


@pytest.mark.parametrize(
    "text",
    [
        "@ada@town.example and @bo.sky.example",
        "https://town.example/@ada@far.example/0123456789",
        "live@8.30 on 2024-03-06, 01-02-2024 10:30",
        "1 000 000 000 and +3.5% of 1765308780000000001",
        "ISBN 978-0-306-40615-7, doi 10.1000/0123456789",
    ],
)
def test_their_lookalikes_stay(text):
    assert without_contacts(text) == text
