"""Small wheels laid out like PyTorch's, with really linked libraries, and a server to offer them from."""

import contextlib
import functools
import hashlib
import http.server
import subprocess
import tempfile
import threading
import zipfile
from pathlib import Path

MACHINES = {"x86_64": 62, "aarch64": 183}


@functools.cache
def library(needs=(), glibc="2.17", page_size=65536, text="", machine="aarch64"):
    """Linked on this machine against stubs of `needs` and of that glibc, and then marked as `machine`'s."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)

        def link(name, source, *options):
            command = ["gcc", "-shared", "-nostdlib", "-fPIC", f"-Wl,-soname,{name}", "-o", name, "-xc", "-", "-xnone"]
            subprocess.run([*command, *options], input=source, text=True, cwd=folder, check=True)

        (folder / "versions").write_text(f"GLIBC_{glibc} {{ global: f; }};")
        link("libc.so.6", "void f(void) {}", "-Wl,--version-script=versions")
        for name in needs:
            link(name, "int unused;")
        source = f'void f(void); const char *g(void) {{ f(); return "{text}"; }}'
        link("made.so", source, f"-Wl,--no-as-needed,-z,max-page-size={page_size}", "libc.so.6", *needs)
        made = (folder / "made.so").read_bytes()
    return made[:18] + MACHINES[machine].to_bytes(2, "little") + made[20:]


def wheel(folder, name="torch", version="2.8.0", tag="cp313-cp313-linux_aarch64", requires=(), files=None, **linked):
    info = f"{name}-{version}.dist-info"
    metadata = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    contents = {
        f"{info}/METADATA": "\n".join([*metadata, *(f"Requires-Dist: {line}" for line in requires), ""]),
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n",
        f"{name}/__init__.py": f"__version__ = {version!r}\n",
        **({} if tag.endswith("-any") else {f"{name}/lib/lib{name}_python.so": library(**linked)}),
        **(files or {}),
    }
    contents[f"{info}/RECORD"] = "".join(f"{file},,\n" for file in [*contents, f"{info}/RECORD"])
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{name}-{version}-{tag}.whl"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for file, data in contents.items():
            archive.writestr(zipfile.ZipInfo(file), data, zipfile.ZIP_DEFLATED)
    return path


def sha256(file):
    return hashlib.sha256(file.read_bytes()).hexdigest()


def write_index(root):
    """Make root/simple an index of root/files."""
    for name in {file.name.partition("-")[0] for file in root.glob("files/*.whl")}:
        files = root.glob(f"files/{name}-*.whl")
        links = (f'<a href="../../files/{file.name}#sha256={sha256(file)}">{file.name}</a>' for file in files)
        (root / "simple" / name).mkdir(parents=True, exist_ok=True)
        (root / "simple" / name / "index.html").write_text("\n".join(["<!DOCTYPE html>", *links]))


class _Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.server.login not in (None, self.headers["Authorization"]):
            self.send_error(403)
        else:
            super().do_GET()

    def log_message(self, *_arguments):
        pass


@contextlib.contextmanager
def serving(root):
    """Static files on loopback. `asked` lists the requests, and `login` is an Authorization header to insist on."""
    root.mkdir(parents=True, exist_ok=True)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(_Handler, directory=root)) as server:
        server.root, server.asked, server.login = root, [], None
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
