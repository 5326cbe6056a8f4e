"""Creating, renaming, backing up and restoring, and what a GM is told when a file is at fault."""

import json
import shutil
import sqlite3
import sys
import time
from contextlib import closing
from datetime import date
from http.client import HTTPConnection
from pathlib import Path

import pytest
from web.client import Client
from web.test_server import finish


@pytest.fixture
def gm(own_table):
    return Client(own_table()).enter()


def files(gm):
    return gm.page("campaign", "files")


def title(gm):
    return files(gm).find(r'name="title" value="(.*?)"')[0]


def present(gm, command, **fields):
    """How many are at the table after the command, wherever that has led."""
    gm.do(command, **fields)
    return len(gm.get().creatures)


def backups(gm, kind="kept"):
    """Their files, the newest first."""
    return files(gm).find(rf'id="backup-([^"]*-{kind}.strikerank)"')


def others(gm):
    rows = files(gm).find(r'<tr id="campaign-.*?hx-post="/do/open-campaign" hx-vals="(.*?)>')
    return {row.partition('aria-label="Open ')[2][:-1]: json.loads(row.partition('" aria')[0])["file"] for row in rows}


def path_of(gm):
    return Path(files(gm).find(r"saved at once, in (.*?)</p>")[0])


def download(gm, path):
    cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in gm.cookies.items())
    with closing(HTTPConnection("127.0.0.1", gm.server.port, timeout=20)) as connection:
        connection.request("GET", path, headers={"Cookie": cookies})
        return connection.getresponse().read()


def upload(gm, body):
    head = b'--cut\r\nContent-Disposition: form-data; name="file"; filename="mine.strikerank"\r\n\r\n'
    headers = {"Content-Type": "multipart/form-data; boundary=cut", "X-CSRFToken": gm.csrf, "HX-Request": "true"}
    return gm.send("POST", "/do/restore", head + body + b"\r\n--cut--\r\n", headers)


def test_campaigns_are_made_renamed_and_kept_apart(gm):
    gm.do("enroll", name="vasana")
    (first,) = gm.get().find('data-campaign="(.*?)"')
    gm.do("rename-campaign", title="  Tuesday   night ")
    assert "is open" in gm.post("/do/new-campaign", {"title": "tuesday NIGHT"}).problem
    assert gm.do("new-campaign", title="Friday").creatures == []
    assert "already a campaign" in gm.post("/do/rename-campaign", {"title": "Tuesday night"}).problem
    assert "another campaign" in gm.post("/do/enroll", {"name": "harmast"}, {"Campaign": first}).problem
    assert "no longer there" in gm.post("/do/open-campaign", {"file": "../notes/secret"}).problem
    assert present(gm, "open-campaign", file=others(gm)["Tuesday night"]) == 1

    # A second start finds it by its new name, although the file is locked and named for the old one.
    code, out, _ = finish(gm.server, "Tuesday night")
    assert (code, json.loads(out)) == (0, {"url": gm.server.link})
    gm.server.kill()
    gm.server.start()
    assert (title(gm), list(others(gm))) == ("Tuesday night", ["Friday"])


def binned(gm):
    rows = files(gm).find(r'hx-post="/do/undelete-campaign" hx-vals="(.*?)" aria-label="Bring back .*?"')
    return [json.loads(row)["file"] for row in rows]


def test_a_deleted_campaign_comes_back_whole_and_replaces_none(gm):
    gm.do("enroll", name="vasana")
    assert "is open" in gm.post("/do/delete-campaign", {"file": path_of(gm).name}).problem
    for newcomers in (["harmast", "vostor"], []):
        gm.do("new-campaign", title=f"Spare {len(newcomers)}")
        gm.do("delete-campaign", file=others(gm)["My campaign"])
        assert "My campaign" not in others(gm)
        if newcomers:
            gm.do("new-campaign", title="My campaign")
        for name in newcomers:
            gm.do("enroll", name=name)
    assert "no longer there" in gm.post("/do/undelete-campaign", {"file": "../notes/secret"}).problem
    for file in sorted(binned(gm)):
        gm.do("undelete-campaign", file=file)
    back = others(gm)
    assert [present(gm, "open-campaign", file=back[name]) for name in ("My campaign", "My campaign 2")] == [
        1,
        2,
    ]
    assert (binned(gm), len(gm.do("undo").creatures)) == ([], 1)


def test_a_damaged_campaign_can_be_deleted_but_not_one_in_use(gm):
    other = path_of(gm)
    gm.do("new-campaign", title="Friday")
    with closing(sqlite3.connect(other)) as db:
        db.execute("BEGIN EXCLUSIVE")
        assert "open in another program" in gm.post("/do/delete-campaign", {"file": other.name}).problem
    other.write_bytes(damaged := other.read_bytes()[:9000])
    gm.do("delete-campaign", file=other.name)
    assert others(gm) == {}
    gm.do("undelete-campaign", file=binned(gm)[0])
    assert [other.with_name(name).read_bytes() for name in others(gm).values()] == [damaged]


def test_a_backup_keeps_its_moment_however_often_it_is_opened_and_played_on(gm):
    gm.do("enroll", name="vasana")
    gm.do("back-up")
    gm.do("enroll", name="harmast")
    gm.do("back-up")
    gm.do("enroll", name="vostor")
    later, earlier = backups(gm)
    (path,) = gm.server.home.rglob(earlier)
    saved = path.read_bytes()
    for name, count in ((earlier, 1), (later, 2), (earlier, 1)):
        assert present(gm, "open-campaign", file=name) == count
        gm.do("enroll", name="sorala")
    assert title(gm).startswith("My campaign (restored")

    gm.server.kill()
    gm.server.start(str(path))
    assert len(gm.enter().do("enroll", name="yanioth").creatures) == 2
    assert path.read_bytes() == saved


def test_a_downloaded_copy_comes_back_beside_the_original(gm, tmp_path):
    gm.do("enroll", name="vasana")
    copy = tmp_path / "copy"
    copy.write_bytes(download(gm, "/backup"))
    # Larger than any other request may be.
    with closing(sqlite3.connect(copy)) as db, db:
        db.execute("INSERT INTO meta VALUES ('padding', zeroblob(3000000))")
    gm.do("enroll", name="harmast")
    reply = upload(gm, copy.read_bytes())
    assert (reply.problem, len(gm.get().creatures)) == ("", 1)
    assert title(gm).startswith(f"My campaign (uploaded {date.today().year}")
    assert present(gm, "open-campaign", file=others(gm)["My campaign"]) == 2
    assert Client(gm.server).send("POST", "/do/restore", headers={"Content-Length": "3000000"}).status == 413


def test_a_bad_copy_is_named_and_nothing_is_kept_of_it(gm):
    whole = download(gm, "/backup")
    newer = whole[:60] + (99).to_bytes(4, "big") + whole[64:]  # SQLite's user version
    for body, cause in [
        (b"", "is empty"),
        (b"# A journal", "is damaged, or is not a strikerank campaign"),
        (whole[:5000], "is damaged"),
        (newer, "was saved by a newer strikerank"),
    ]:
        assert upload(gm, body).problem.startswith(f"mine.strikerank {cause}")
    assert "Choose the file" in gm.post("/do/restore").problem
    assert (title(gm), others(gm)) == ("My campaign", {})


@pytest.mark.parametrize("named", [(), ("My campaign",)])
def test_a_damaged_campaign_offers_its_latest_backup_and_what_still_reads(gm, named):
    gm.do("enroll", name="vasana")
    while not backups(gm, "automatic"):
        time.sleep(0.2)
    gm.do("enroll", name="harmast")
    path = path_of(gm)
    gm.server.kill()
    with closing(sqlite3.connect(path)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'change'").fetchone()
    whole = path.read_bytes()
    path.write_bytes(damaged := whole[: (page - 1) * 4096] + bytes(4096) + whole[page * 4096 :])

    gm.server.start(*named)
    offer = gm.enter().get("/")
    assert offer.find(r"<b>([^<]*)</b> is damaged") == ["My campaign"]
    (backup,) = offer.find(r'id="damaged".*?hx-post="/do/open-campaign" hx-vals="(.*?)"')
    assert present(gm, "salvage-campaign") == 2
    assert 'id="damaged"' in gm.post("/do/open-campaign", {"file": path.name}).html
    assert present(gm, "open-campaign", **json.loads(backup)) == 1
    assert (path.read_bytes(), "Fresh start" in others(gm)) == (damaged, False)


def test_what_cannot_be_noted_on_a_full_disk_is_not_done(gm, tmp_path):
    gm.do("enroll", name="vasana")
    gm.do("new-campaign", title="Friday")
    first = others(gm)["My campaign"]
    # With a file where its scratch folder goes, no note can be written.
    shutil.rmtree(tmp_path / "tmp")
    (tmp_path / "tmp").write_text("")
    for command, fields in (("open-campaign", {"file": first}), ("new-campaign", {"title": "Monday"})):
        assert "Cannot write" in gm.post(f"/do/{command}", fields).problem
        assert (title(gm), list(others(gm))) == ("Friday", ["My campaign"])
    gm.do("rename-campaign", title="Saturday")
    assert title(gm) == "Saturday"
    (tmp_path / "tmp").unlink()
    assert present(gm, "open-campaign", file=first) == 1


def test_a_second_process_cannot_have_the_file(gm, tmp_path):
    gm.do("enroll", name="vasana")
    gm.do("back-up")
    gm.page("campaign", "files")
    # With another data folder it knows nothing of the first table but its lock.
    stranger = type(gm.server)(tmp_path / "elsewhere")
    code, out, err = finish(stranger, str(path_of(gm)), "--port", "0")
    assert (code, out, "open in another program" in err) == (2, "", True)
    assert len(gm.do("enroll", name="harmast").creatures) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="limits the size of another process's files")
def test_a_table_that_cannot_write_says_so_and_carries_on(gm):
    import resource

    gm.do("enroll", name="vasana")
    pid, usual = gm.server.process.pid, resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (4096, usual[1]))
    for command in ("enroll", "undo", "back-up", "rename-campaign", "new-campaign"):
        reply = gm.post(f"/do/{command}", {"name": "harmast", "title": "Friday"})
        assert "the disk is full" in reply.problem
        assert (len(reply.creatures), title(gm)) == (1, "My campaign")
    resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)
    gm.do("enroll", name="harmast")
    gm.server.kill()
    gm.server.start()
    assert (len(gm.get().creatures), others(gm)) == (2, {})


def test_a_title_is_only_words_in_a_download(gm):
    gm.do("rename-campaign", title='../"x"\r\nSet-Cookie: <b>龍')
    gm.do("save-note", title="The cook did it.")
    reply = gm.get("/journal")
    assert reply.headers["Content-Disposition"] == "attachment; filename*=utf-8''x-set-cookie-b-%E9%BE%8D.md"
    assert "(Secret) The cook did it." in reply.html
    assert "cook did" not in gm.get("/journal?for=players").html
    assert "&lt;b&gt;龍" in files(gm).html and "<b>龍" not in files(gm).html


def test_an_uploaded_campaign_keeps_a_title_that_is_free(gm):
    copy = download(gm, "/backup")
    gm.do("rename-campaign", title="Another")
    upload(gm, copy)
    assert title(gm) == "My campaign"
