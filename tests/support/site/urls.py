from django.conf import settings
from django.http import HttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from arcade import urls
from board_arcade import timing


@csrf_exempt
def set_times(request):
    for name, seconds in request.POST.items():
        if name == "BOT_DELAY":
            settings.BOARD_ARCADE[name] = float(seconds)
        else:
            assert hasattr(timing, name), name
            setattr(timing, name, float(seconds))
    return HttpResponse(status=204)


def toggle_login_wall(request):
    """The app's own views read this setting anew for each request."""
    wall = "django.contrib.auth.middleware.LoginRequiredMiddleware"
    others = [each for each in settings.MIDDLEWARE if each != wall]
    settings.MIDDLEWARE = others if wall in settings.MIDDLEWARE else [*others, wall]
    return HttpResponse(status=204)


urlpatterns = [
    path("test-times/", set_times),
    path("test-login-wall/", toggle_login_wall),
    *urls.urlpatterns,
]
handler400, handler500 = urls.handler400, urls.handler500
