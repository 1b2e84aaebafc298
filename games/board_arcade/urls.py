app_name = "board_arcade"
urlpatterns = []
