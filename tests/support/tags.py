from django.template import Context, RequestContext, Template


def render(text, request=None, **more):
    """A host's template that uses our tags."""
    context = RequestContext(request, more) if request else Context(more)
    return Template("{% load board_arcade %}" + text).render(context)
