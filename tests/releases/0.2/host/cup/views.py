from django.shortcuts import render

from .models import Slot, advance


def cup_page(request, cup):
    own = [t for t in advance(cup) if any(seat.user == request.user for seat in t.seats)]
    slots = Slot.objects.filter(cup=cup, user__isnull=False).order_by("number")
    return render(request, "cup/cup.html", {"tables": own, "slots": slots})
