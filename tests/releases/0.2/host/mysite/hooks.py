def player_name(user):
    return user.last_name


def may_play(request, listing):
    return listing != "parchis" or request.user.is_staff
