"""The ready-made site's `loaddata`, with files that someone has edited."""

import gzip
import io
import json

import pytest
from django.core.management import CommandError, call_command

from board_arcade.models import Category

pytestmark = pytest.mark.django_db

FIELDS = {"name": "Rápidos", "slug": "quick"}


def dump(model="category", **fields):
    row = {"model": f"board_arcade.{model}", "fields": {**FIELDS, **fields}}
    return json.dumps([row], ensure_ascii=False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["rows.json", "rows.json.gz", "-"])
def test_a_byte_order_mark_is_accepted(tmp_path, monkeypatch, encoding, name):
    data = dump().encode(encoding)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    call_command("loaddata", name, format="json", verbosity=0)
    assert Category.objects.get(slug="quick").name == "Rápidos"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (dump()[:-1].encode(), "rows.json': Expecting ',' delimiter: line 1"),
        (dump().encode("cp1252"), "rows.json' is not in UTF-8"),
        (dump(colour="red").encode(), "no field named 'colour'"),
        (dump(order="first").encode(), "must be an integer"),
        (dump("kategory").encode(), "board_arcade.kategory"),
        (dump(slug="a b").encode(), "“Rápidos”, slug: "),
    ],
)
def test_a_fault_is_one_line_that_names_the_cause(tmp_path, data, cause):
    (tmp_path / "rows.json").write_bytes(data)
    with pytest.raises(CommandError, match=cause) as caught:
        call_command("loaddata", tmp_path / "rows.json", verbosity=0)
    assert "\n" not in str(caught.value)
    assert Category.objects.count() == 3
