import pytest
from django.contrib import admin
from django.contrib.admin.utils import label_for_field
from django.utils.functional import Promise

from board_arcade.models import Table
from board_arcade.operations.match_admin import MatchAdmin


@pytest.mark.parametrize("field", MatchAdmin.readonly_fields)
def test_every_label_on_a_matchs_page_is_marked_for_translation(field):
    assert isinstance(label_for_field(field, Table, admin.site.get_model_admin(Table)), Promise)
