"""An error is a page with a way back for a person, and plain words for a program."""

from web.client import Client

BROWSER = {"Accept": "text/html,application/xhtml+xml"}


def test_only_a_person_gets_a_page(shared_table):
    gm = Client(shared_table).enter()
    gone = "/print/encounter?of=gone"
    assert gm.get(gone).html == "That encounter is no longer there."
    page = gm.get(gone, BROWSER)
    assert (page.status, page.find('class="lead">(.*?)<')) == (404, ["That encounter is no longer there."])
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    for reply, status in [(gm.get("/do/undo", BROWSER), 405), (gm.send("POST", "/do/undo", "", BROWSER), 403)]:
        assert (reply.status, reply.find('href="(.)">Back to the table')) == (status, ["/"])


def test_a_stranger_sees_no_menu(shared_table):
    stranger = Client(shared_table)
    for path in ("/", "/static/none.css"):
        assert 'id="menu"' not in stranger.get(path, BROWSER).html
    assert 'id="menu"' in Client(shared_table).enter().get("/nowhere", BROWSER).html
