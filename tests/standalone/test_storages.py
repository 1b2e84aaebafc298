"""Static files in a storage that has only the documented API, as a bucket does."""

import json
import re
from itertools import count
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import ManifestFilesMixin
from django.core.checks import run_checks
from django.core.files.base import ContentFile
from django.core.files.storage import Storage
from django.db import OperationalError

from board_arcade.standalone import views
from tests.support.standalone import HOME

pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("ignore:Calling format_html")]

BUCKET = "https://bucket.example/board_arcade/js/standalone/site/"
SIGNATURES = ["X-Amz-Signature", "Signature", "X-Goog-Signature", "sig"]
_numbers = count()


class Bucket(Storage):
    """`address` may use the file's `name`, and a `number` that is new each time."""

    def __init__(self, address=BUCKET + "{name}"):
        self.address = address

    def url(self, name):
        return self.address.format(name=name, number=next(_numbers))

    def _open(self, name, mode="rb"):
        raise RuntimeError("Access denied")


class RenamingBucket(Bucket):
    def url(self, name):
        return super().url(name.replace(".css", ".123.css"))


class ReadableBucket(RenamingBucket):
    def _open(self, name, mode="rb"):
        return ContentFile(Path(finders.find(name.replace(".123.", "."))).read_bytes())


class BucketWithManifest(ManifestFilesMixin, Bucket):
    def read_manifest(self):
        return None

    def url(self, name):
        return Bucket.url(self, name)


class BucketWithoutCredentials(Bucket):
    def url(self, name):
        raise RuntimeError("Unable to locate credentials")


@pytest.fixture
def use(settings):
    def use(storage, **options):
        chosen = {"BACKEND": f"{__name__}.{storage.__name__}", "OPTIONS": options}
        settings.STORAGES = {**settings.STORAGES, "staticfiles": chosen}

    return use


def saved_files(client):
    response = client.get(f"{HOME}worker.js")
    assert response.status_code == 200
    return json.loads(re.match(r"const APP = (.*);\n", response.text)[1]).get("files")


def warnings(**options):
    return [each.id for each in run_checks(tags=["board_arcade"], **options)]


@pytest.mark.parametrize("query", ["", "?v=7"])
def test_the_worker_saves_the_same_files_from_a_bucket(client, use, query):
    usual = {url.removeprefix("/static/") for url in saved_files(client)}
    use(Bucket, address=BUCKET + "{name}" + query)
    files = saved_files(client)
    assert {url.removeprefix(BUCKET).removesuffix(query) for url in files} == usual
    assert f"{BUCKET}board_arcade/js/standalone/main.js{query}" in files
    assert warnings() == []


def test_renamed_files_are_read_from_the_bucket(client, use):
    use(ReadableBucket)
    assert f"{BUCKET}board_arcade/css/arcade.123.css" in saved_files(client)


def test_a_bucket_that_cannot_be_read_leaves_devices_their_copy(client, use, caplog):
    use(RenamingBucket)
    assert client.get(f"{HOME}worker.js").status_code == 503
    assert re.search(r"\.123\.css: .*Access denied", caplog.text)


@pytest.mark.parametrize(
    ("address", "check"),
    [
        *((f"{BUCKET}{{name}}?a=1&{name}={{number}}", "W015") for name in SIGNATURES),
        ("https://files.example/{number}", "W016"),
        ("https://files.example/get?file={name}", "W016"),
    ],
)
def test_addresses_that_cannot_be_saved_are_warned_of(client, use, address, check):
    use(Bucket, address=address)
    assert warnings() == [f"board_arcade.{check}"]
    assert client.get(HOME).status_code == 200
    assert saved_files(client) is None


def test_any_addresses_will_do_without_standalone_games(use, settings):
    settings.BOARD_ARCADE = {}
    use(Bucket, address="https://files.example/{number}?sig=1")
    assert warnings() == []


def test_a_storage_with_a_manifest_is_opened_only_by_the_deployment_checks(use):
    use(BucketWithManifest, address=BUCKET + "{name}?sig=1")
    assert warnings() == []
    assert warnings(include_deployment_checks=True) == ["board_arcade.W015"]


def test_the_checks_pass_where_the_storage_cannot_be_reached(use):
    use(BucketWithoutCredentials)
    assert warnings() == []


@pytest.mark.parametrize("part", ["", "guide/", "data.json", "manifest.webmanifest", "worker.js"])
def test_without_the_database_every_part_asks_to_wait(client, monkeypatch, part):
    def fail(slug):
        raise OperationalError

    monkeypatch.setattr(views, "standalone_listing", fail)
    assert client.get(HOME + part).status_code == 503
