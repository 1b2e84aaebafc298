"""Makes MySQL and MariaDB store any text and compare it exactly, as the other databases do.

Their usual collations take "jose", "JOSE", "josé" and "jose " for the same user or slug.
"""

from typing import Any

from django.db import migrations, models


def compare_exactly(apps: Any, schema_editor: Any) -> None:
    connection, quote = schema_editor.connection, schema_editor.quote_name
    if connection.vendor != "mysql":
        return
    # Plain utf8mb4_bin would still ignore spaces at the end.
    collation = "utf8mb4_nopad_bin" if connection.mysql_is_mariadb else "utf8mb4_0900_bin"
    exact = f"CHARACTER SET utf8mb4 COLLATE {collation}"
    for model in apps.get_app_config("board_arcade").get_models():
        # Column by column, because CONVERT TO would take in UUIDs, which foreign keys hold fast.
        changes = [
            f"MODIFY {quote(field.column)} {field.db_type(connection)} {exact} NOT NULL"
            for field in model._meta.local_fields
            if isinstance(field, models.CharField | models.TextField)
        ]
        if changes:
            # The default is for the columns that later migrations add or alter.
            table = quote(model._meta.db_table)
            schema_editor.execute(f"ALTER TABLE {table} DEFAULT {exact}, {', '.join(changes)}")


class Migration(migrations.Migration):
    # MySQL cannot alter a table inside a transaction.
    atomic = False
    dependencies = [("board_arcade", "0005_users_in_any_database")]
    operations = [migrations.RunPython(compare_exactly, migrations.RunPython.noop)]
