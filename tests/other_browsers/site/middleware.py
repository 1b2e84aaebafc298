"""WebKit's driver can neither run a script ahead of a page's own nor read its console."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path

SPY = Path(__file__).with_name("spy.js").read_bytes()
ALLOWED = f"default-src 'sha256-{b64encode(sha256(SPY).digest()).decode()}'"
POLICY = "Content-Security-Policy"


def add_spy(get_response):
    """Inline, so that a page which is saved for offline use has it too."""

    def middleware(request):
        # Some views would compress their own answer.
        request.META.pop("HTTP_ACCEPT_ENCODING", None)
        response = get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            response.content = response.content.replace(
                b"<head>", b"<head><script>%b</script>" % SPY, 1
            )
        if POLICY in response:
            response[POLICY] = response[POLICY].replace("default-src", ALLOWED)
        return response

    return middleware
