from urllib.parse import urlsplit

import pytest


def test_the_link_sets_a_cookie_and_leaves_the_address_bar(stranger, shared_table):
    reply = stranger.get(urlsplit(shared_table.link).path)
    assert (reply.status, reply.headers["Location"]) == (302, "/")
    (cookie,) = stranger.cookies.values()
    assert (cookie["httponly"], cookie["samesite"]) == (True, "Lax")
    page = stranger.get()
    assert page.status == 200
    assert cookie.value not in page.html
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]


@pytest.mark.parametrize("path", ["/", "/?dialog=new", "/log", "/gm/guess", "/gm/%C3%A9", "/nowhere"])
def test_without_the_link_there_is_nothing_to_see(gm, stranger, path):
    gm.line_up()
    reply = stranger.get(path)
    assert (reply.status, "Vasana" in reply.html, len(stranger.cookies)) == (403, False, 0)


def test_a_wrong_cookie_is_refused(gm, shared_table):
    gm.cookies[f"strikerank-gm-{shared_table.port}"] = "guess"
    assert [gm.get().status, gm.post("/do/undo").status, gm.post("/draft").status] == [403] * 3


@pytest.mark.parametrize(("host", "status"), [("elsewhere.example", 400), ("localhost", 200)])
def test_only_this_computers_names_are_answered(gm, shared_table, host, status):
    assert gm.get(headers={"Host": f"{host}:{shared_table.port}"}).status == status


@pytest.mark.parametrize("headers", [{"X-CSRFToken": ""}, {"Origin": "http://elsewhere.example"}])
def test_another_site_cannot_post_a_command(gm, headers):
    gm.line_up()
    assert gm.post("/do/end-fight", headers=headers).status == 403
    assert "End fight" in gm.get().html


def test_a_link_cannot_run_a_command(gm):
    assert gm.get("/do/undo").status == 405
