"""Folders and archives as sources."""

import base64
import hashlib
import http.server
import io
import os
import random
import stat
import tarfile
import threading
import zipfile
from urllib.parse import urlsplit

import pytest

from plugins.module_utils import _tree
from plugins.module_utils._errors import FleetError
from plugins.plugin_utils import _archives, _source_spec
from plugins.plugin_utils._routes import Routes
from plugins.plugin_utils._servers import Servers
from plugins.plugin_utils._source_cache import SourceCache


def fetch(tmp_path, url_map=None, patience=60, **given):
    spec = _source_spec.parse("source", given, tmp_path)
    cache = SourceCache(tmp_path / "cache", Routes.of({"armtorch_url_map": url_map}), Servers(patience, pause=0.001))
    identity = cache.identify(spec)
    version = cache.fetch(spec, identity)
    _tree.ensure(tmp_path / "laid", identity, cache.archive(identity), None, [], check_mode=False)
    with tarfile.open(cache.archive(identity)) as tar:
        return identity, version, sorted(member.name for member in tar if not member.isdir())


def tar_of(*members):
    """Each member is a name and either its bytes, or its type and what it links to."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        for name, content in members:
            member = tarfile.TarInfo(name)
            if isinstance(content, bytes):
                member.size = len(content)
                tar.addfile(member, io.BytesIO(content))
            else:
                member.type, member.linkname = content
                tar.addfile(member)
    return packed.getvalue()


RELEASE = tar_of(
    ("pytorch-v2.6.0/version.txt", b"2.6.0a0\n"), ("pytorch-v2.6.0/big", random.Random(0).randbytes(10**5))
)
CHECKSUM = hashlib.sha256(RELEASE).hexdigest()
ARRIVED = (CHECKSUM, "2.6.0", ["big", "version.txt"])


class Files(http.server.BaseHTTPRequestHandler):
    def log_message(self, *_arguments):
        pass

    def do_GET(self):
        web, path = self.server, urlsplit(self.path).path
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        web.asked.append((self.path, start))
        web.logins.append(self.headers["Authorization"])
        if path == "/moved":
            return self.wfile.write(b"HTTP/1.0 302 Found\r\nLocation: /release\r\n\r\n")
        if path not in web.files or len(web.asked) > web.most_requests:
            return self.send_error(503 if path in web.files else 404)
        rest = web.files[path][start if web.resumes else 0 :]
        self.send_response(206 if start and web.resumes else 200)
        self.send_header("Content-Length", str(len(rest)))
        self.end_headers()
        portion = web.portions.pop(0) if web.portions else None
        self.wfile.write(rest[:portion])
        return portion and web.stalls and web.closing.wait()


@pytest.fixture
def web(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Files) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.files, server.asked, server.logins, server.portions = {"/release": RELEASE}, [], [], []
        server.resumes, server.stalls, server.most_requests, server.closing = True, False, 99, threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.closing.set()
        server.shutdown()


def test_a_folder_is_named_by_its_contents_and_leaves_old_builds_behind(tmp_path):
    for name in ("version.txt", ".git/config", "build/CMakeCache.txt", "tools/build/keep.py"):
        (tmp_path / "tree" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "tree" / name).write_bytes(b"2.7.1a0\r\n")
    identity, version, files = fetch(tmp_path, folder="tree")
    assert (version, files) == ("2.7.1", ["tools/build/keep.py", "version.txt"])
    os.utime(tmp_path / "tree/version.txt", (0, 0))
    assert fetch(tmp_path, folder="tree")[0] == identity
    (tmp_path / "tree/tools/build/keep.py").write_text("changed")
    assert fetch(tmp_path, folder="tree")[0] != identity


def test_an_archive_is_held_to_its_checksum_and_downloaded_once(tmp_path, web):
    for _round in range(2):
        assert fetch(tmp_path, archive=f"{web.url}/release", checksum=f"SHA256:{CHECKSUM.upper()}") == ARRIVED
    assert len(web.asked) == 1
    with pytest.raises(FleetError, match=f"has the SHA-256 {CHECKSUM}"):
        fetch(tmp_path, archive=f"{web.url}/release", checksum="0" * 64)
    with pytest.raises(FleetError, match="Give the archive's SHA-256"):
        fetch(tmp_path, archive=f"{web.url}/release")


def test_a_download_resumes_however_often_it_breaks(tmp_path, web):
    web.portions = [9000] * 10
    assert fetch(tmp_path, archive=f"{web.url}/release", checksum=CHECKSUM) == ARRIVED
    assert [start for _path, start in web.asked] == list(range(0, 99000, 9000))


def test_a_stalled_download_resumes(tmp_path, web):
    web.portions, web.stalls = [9000], True
    assert fetch(tmp_path, patience=0.5, archive=f"{web.url}/release", checksum=CHECKSUM) == ARRIVED
    assert web.asked[-1] == ("/release", 9000)


def test_the_next_run_resumes_a_download(tmp_path, web):
    web.portions, web.most_requests = [9000], 1
    with pytest.raises(FleetError, match=r"(?s)carries on.*HTTP 503"):
        fetch(tmp_path, archive=f"{web.url}/release", checksum=CHECKSUM)
    web.most_requests = 99
    assert fetch(tmp_path, archive=f"{web.url}/release", checksum=CHECKSUM) == ARRIVED
    assert web.asked[-1] == ("/release", 9000)


def test_a_server_that_cannot_resume_starts_again(tmp_path, web):
    web.portions, web.resumes = [9000, 5000], False
    assert fetch(tmp_path, archive=f"{web.url}/release", checksum=CHECKSUM) == ARRIVED


def test_the_users_map_comes_first_and_a_wrong_file_there_is_passed_over(tmp_path, web):
    web.files["/own/release"] = b"<html>Log in to this network</html>"
    url_map = {web.url: f"{web.url}/own"}
    assert fetch(tmp_path, url_map, archive=f"{web.url}/release", checksum=CHECKSUM) == ARRIVED
    assert web.asked == [("/own/release", 0), ("/release", 0)]


def test_a_map_may_name_a_folder_on_the_workstation(tmp_path, web):
    (tmp_path / "release").write_bytes(RELEASE)
    assert fetch(tmp_path, {web.url: str(tmp_path)}, archive=f"{web.url}/release", checksum=CHECKSUM) == ARRIVED
    assert web.asked == []


def test_a_download_goes_through_the_proxy(tmp_path, web, monkeypatch):
    monkeypatch.setenv("http_proxy", web.url)
    assert fetch(tmp_path, archive="http://files.invalid/release", checksum=CHECKSUM) == ARRIVED
    assert web.asked == [("http://files.invalid/release", 0)]


def test_a_login_follows_no_redirect_and_is_in_no_error(tmp_path, web):
    private = web.url.replace("://", "://me:hunter%2F2@")
    assert fetch(tmp_path, archive=f"{private}/moved", checksum=CHECKSUM) == ARRIVED
    assert web.logins == ["Basic " + base64.b64encode(b"me:hunter/2").decode(), None]
    with pytest.raises(FleetError, match=f"Cannot download {web.url}/absent") as failure:
        fetch(tmp_path, archive=f"{private}/absent?signature=hunter", checksum="0" * 64)
    assert "hunter" not in str(failure.value)


def test_links_and_programs_survive_tar_and_zip(tmp_path):
    links = [("top/soft", (tarfile.SYMTYPE, "version.txt")), ("top/hard", (tarfile.LNKTYPE, "top/version.txt"))]
    (tmp_path / "t.tgz").write_bytes(tar_of(("top/version.txt", b"2.5.1"), *links))
    with zipfile.ZipFile(tmp_path / "t.zip", "w") as archive:
        archive.writestr("__MACOSX/top/._version.txt", "")
        for name, mode, content in [("version.txt", 0o644, "2.5.1"), ("hard", 0o755, "2.5.1")]:
            archive.writestr(f"top/{name}", content)
            archive.getinfo(f"top/{name}").external_attr = mode << 16
        archive.writestr("top/soft", "version.txt")
        archive.getinfo("top/soft").external_attr = stat.S_IFLNK << 16
    for name in ("t.tgz", "t.zip"):
        assert fetch(tmp_path, archive=name)[1:] == ("2.5.1", ["hard", "soft", "version.txt"])
        assert (tmp_path / "laid/soft").is_symlink()
        assert (tmp_path / "laid/soft").read_text() == (tmp_path / "laid/hard").read_text() == "2.5.1"
    assert os.access(tmp_path / "laid/hard", os.X_OK)


@pytest.mark.parametrize(
    "members",
    [
        lambda outside: [("../../../outside/file", b"changed")],
        lambda outside: [(f"{outside}/file", b"changed")],
        lambda outside: [("link", (tarfile.SYMTYPE, outside)), ("link/file", b"changed")],
        lambda outside: [("link", (tarfile.SYMTYPE, f"{outside}/file")), ("link", b"changed")],
        lambda outside: [("link", (tarfile.SYMTYPE, outside)), ("link/new", (tarfile.SYMTYPE, "file"))],
        lambda outside: [("hard", (tarfile.LNKTYPE, f"{outside}/file")), ("hard", b"changed")],
        lambda outside: [("link", (tarfile.SYMTYPE, outside)), ("hard", (tarfile.LNKTYPE, "link/file"))],
        lambda outside: [("pipe", (tarfile.FIFOTYPE, ""))],
    ],
)
def test_an_archive_cannot_write_outside_its_folder(tmp_path, members):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/file").write_text("mine")
    (tmp_path / "t.tgz").write_bytes(tar_of(*members(str(tmp_path / "outside"))))
    with pytest.raises(FleetError, match="not a whole, safe"):
        fetch(tmp_path, archive="t.tgz")
    assert {file.name: file.read_text() for file in (tmp_path / "outside").iterdir()} == {"file": "mine"}


def test_an_archive_that_is_one_link_does_not_bring_the_workstations_files(tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/key").touch()
    (tmp_path / "t.tgz").write_bytes(tar_of(("top", (tarfile.SYMTYPE, str(tmp_path / "outside")))))
    assert fetch(tmp_path, archive="t.tgz")[2] == ["top"]


@pytest.mark.parametrize("content", [RELEASE[:50000], b"<html>Not found</html>", b""], ids=["cut", "page", "empty"])
def test_a_file_that_is_no_whole_archive_is_refused(tmp_path, content):
    (tmp_path / "t.tgz").write_bytes(content)
    with pytest.raises(FleetError, match="not a whole, safe"):
        fetch(tmp_path, archive="t.tgz")


def test_an_archive_may_not_fill_the_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(_archives, "MOST_BYTES", 1000)
    (tmp_path / "t.tgz").write_bytes(RELEASE)
    with pytest.raises(FleetError, match="it holds over"):
        fetch(tmp_path, archive="t.tgz")
