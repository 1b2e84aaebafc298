from .catalog import urls as catalog
from .embedding import urls as embedding
from .tables import urls as tables

app_name = "board_arcade"
urlpatterns = [*catalog.urlpatterns, *tables.urlpatterns, *embedding.urlpatterns]
