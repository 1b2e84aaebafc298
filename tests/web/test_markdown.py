"""What an operator's Markdown may put on a page."""

import pytest
from django.core.exceptions import ValidationError

from board_arcade.web.markdown import MAX_LENGTH, MarkdownField, render_markdown


@pytest.mark.parametrize(
    "address",
    ["https://example.com/a", "HTTP://example.com", "mailto:a@example.com", "/a:b", "a/b", "#top"],
)
def test_an_ordinary_link_is_kept(address):
    assert render_markdown(f"[a]({address})") == f'<p><a href="{address}">a</a></p>\n'


@pytest.mark.parametrize(
    "address",
    [
        "javascript:alert(1)",
        "JaVaScRiPt:alert(1)",
        "java&#9;script:alert(1)",
        "javascript&colon;alert(1)",
        "data:image/png;base64,AAAA",
        "ftp://example.com/",
        "//example.com/",
    ],
)
@pytest.mark.parametrize("form", ["[a]({})", "![a]({})", "<{}>", "[a]\n\n[a]: {}"])
def test_any_other_link_stays_text(form, address):
    html = render_markdown(form.format(address))
    assert "<a" not in html
    assert "<img" not in html


def test_html_is_shown_as_typed():
    html = render_markdown('<script>alert(1)</script>\n\n[a](/ "\\"><b>")')
    assert html == (
        "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>\n"
        '<p><a href="/" title="&quot;&gt;&lt;b&gt;">a</a></p>\n'
    )


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("![A board](/a.png)", '<img src="/a.png" alt="A board">'),
        (
            "![A board](https://example.com/a.png)",
            '<a href="https://example.com/a.png">A board</a>',
        ),
        ("[![A board](https://example.com/a.png)](/b)", '<a href="/b">A board</a>'),
        (r"![A board](/\\example.com/a.png)", '<img src="/%5Cexample.com/a.png" alt="A board">'),
    ],
)
def test_a_picture_is_loaded_only_from_this_site(text, html):
    assert render_markdown(text) == f"<p>{html}</p>\n"


@pytest.mark.parametrize("top", ["#", "##", "###"])
def test_the_largest_heading_is_h2(top):
    assert render_markdown(f"{top} A\n{top}# B") == "<h2>A</h2>\n<h3>B</h3>\n"


def test_a_table_is_aligned_without_an_inline_style():
    html = render_markdown("a|b\n-:|-\n1|2")
    assert '<td data-align="right">1</td>' in html
    assert "style" not in html


def test_a_no_break_space_after_a_mark_counts_as_a_space():
    plain = "# A\n- b\n\n1. 20\xa0km"
    assert render_markdown(plain.replace(" ", "\xa0")) == render_markdown(plain)
    assert "<li>20\xa0km</li>" in render_markdown(plain)


def test_text_from_windows_gives_the_same_page():
    assert render_markdown("\ufeff# A\r\n\r\nb\r\nc") == render_markdown("# A\n\nb\nc")


@pytest.mark.parametrize(
    "text",
    [
        ("a|" * 256 + "\n" + "-|" * 256 + "\n" + "a\n" * 256 + "\n") * 12,
        ("a|" * 256 + "\r" + "-|" * 256 + "\r" + "a\r" * 256 + "\r") * 12,
        "[a]: /" + "x" * 10_000 + "\n\n" + "[a] " * 2400,
        "![" * 3000 + "a" + "](b)" * 3000,
        ">" * MAX_LENGTH,
    ],
    ids=["short rows", "short rows with CR", "references", "pictures in pictures", "quotations"],
)
def test_no_text_within_the_limit_makes_a_huge_page(text):
    assert len(text) <= MAX_LENGTH
    assert len(render_markdown(text)) < 2 * MAX_LENGTH


def test_the_field_counts_a_lines_end_once_and_lets_no_browser_cut_a_paste():
    field = MarkdownField(max_length=3)
    assert field.clean("a\r\nb") == "a\nb"
    assert "maxlength" not in field.widget.attrs
    with pytest.raises(ValidationError, match="at most 3 characters"):
        field.clean("abcd")


@pytest.mark.parametrize("address", ["www.example.com", "example.com/a?b", "hi@example.com"])
@pytest.mark.parametrize("form", ["[a]({})", "![a]({})", "[a]\n\n[a]: {}"])
def test_the_field_refuses_an_address_that_lacks_its_scheme(form, address):
    with pytest.raises(ValidationError, match="Start it with https://"):
        MarkdownField().clean(form.format(address))


@pytest.mark.parametrize(
    "address", ["https://a.example", "mailto:a@a.example", "/a.pdf", "../a.b", "a/b.c", "#a.b"]
)
def test_the_field_accepts_an_address_that_leads_where_it_says(address):
    assert MarkdownField().clean(f"[a]({address}) `[b](www.example.com)`")
