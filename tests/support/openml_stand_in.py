"""A server on loopback that the real `openml` client can talk to."""

import hashlib
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DESCRIPTION = """<oml:data_set_description xmlns:oml="http://openml.org/openml">
<oml:id>{id}</oml:id><oml:name>stand-in</oml:name><oml:version>1</oml:version><oml:format>ARFF</oml:format>
<oml:url>{address}/{id}.arff</oml:url>{extra}</oml:data_set_description>"""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, status = self.server, 200
        server.requests.append(self.path)
        if server.fault == "silence":
            server.closing.wait(60)
            return
        if server.fault == "status 500":
            status, body = 500, b"Internal Server Error"
        elif server.fault == "html":
            body = b"<html><body><p>Please sign in</p></body></html>"
        elif self.path.endswith(".arff"):
            cut = server.arff.rindex(b"\n", 0, len(server.arff) * 9 // 10) + 1
            body = server.arff[:cut] if server.fault.startswith("truncated") else server.arff
        else:
            md5 = hashlib.md5(b"other" if server.fault == "wrong checksum" else server.arff).hexdigest()
            checksum = (
                ""
                if server.fault == "truncated, no checksum"
                else f"<oml:md5_checksum>{md5}</oml:md5_checksum>"
            )
            extra = server.extra + checksum
            body = DESCRIPTION.format(
                id=self.path.split("/")[-1], address=server.address, extra=extra
            ).encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/plain; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(arff):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.arff, server.fault, server.extra, server.requests = arff, "", "", []
    server.address, server.closing = f"http://127.0.0.1:{server.server_port}", threading.Event()
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    try:
        yield server
    finally:
        server.closing.set()
        server.shutdown()
        server.server_close()
