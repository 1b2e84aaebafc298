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


urlpatterns = [path("test-times/", set_times), *urls.urlpatterns]
handler400, handler500 = urls.handler400, urls.handler500
