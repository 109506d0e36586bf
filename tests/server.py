"""A loopback server that behaves, and fails, as UniProt, Hugging Face and file mirrors do."""

import hashlib
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

ERROR_TEXT = "\n\nError encountered when streaming data. Please try again later.\n"
ERROR_PAGE = "<!DOCTYPE html><html><body>Down for maintenance</body></html>"


class Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files, self.entries, self.merged, self.inactive, self.archive = {}, {}, {}, {}, {}
        self.names = {}  # by taxon: a row for each entry, by field
        self.commits, self.main = {}, None  # of a model: each commit's folder, and the newest
        # One for each coming request: None, a status, "truncate", "truncate silently", "stall",
        # "silence", "html", "error text" or "omit".
        self.faults = []
        self.requests, self.ranges = [], []
        self.page_size = 500
        self.sends_etags = self.honours_ranges = False
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def fasta(self, accession):
        return f">sp|{accession}|NAME_ARATH A protein OS=Plant\n{self.entries[accession]}\n"

    def answer(self, path, query, omit):
        name = path.rpartition("/")[2].removesuffix(".json")
        if path == "/uniprotkb/search":
            return self.search(query, omit)
        if path == "/uniprotkb/accessions":
            known = [name for name in query["accessions"].split(",") if name in self.entries]
            return 200, "".join(map(self.fasta, known)), {}
        if path.startswith("/api/models/") or "/resolve/" in path:
            return self.model(path)
        if name in self.merged:
            return 303, "", {"Location": f"/uniprotkb/{self.merged[name]}.json?from={name}"}
        if name in self.inactive:
            return 200, json.dumps({"entryType": "Inactive"} | self.inactive[name]), {}
        if sequence := (self.entries | self.archive).get(name):
            return 200, json.dumps({"primaryAccession": name, "sequence": {"value": sequence}}), {}
        return (200, self.files[name], {}) if name in self.files else (404, "Not found", {})

    def search(self, query, omit):
        if "bad:" in query["query"]:
            return 400, "'bad' is not a valid search field", {}
        if query["format"] == "tsv":
            fields = query["fields"].split(",")
            rows = self.names.get(int(re.search(r"organism_id:(\d+)", query["query"])[1]), [])
            heading = "\t".join(fields) + "\n"
            entries = ["\t".join(row.get(field, "") for field in fields) + "\n" for row in rows]
        else:
            heading, entries = "", list(map(self.fasta, self.entries))
        unsent = 0 if "active:true" in query["query"] else len(self.inactive)
        headers = {"x-total-results": len(entries) + unsent}
        start = int(query.get("cursor", 0))
        end = start + min(int(query["size"]), self.page_size)
        if end < len(entries):
            rest = urlencode({"fields": "id,sequence"} | query | {"cursor": end}, safe=",")
            headers["Link"] = f'<{self.url}/uniprotkb/search?{rest}>; rel="next"'
        return 200, heading + "".join(entries[start + omit : end]), headers

    def model(self, path):
        revision, file = re.search(r"/(?:revision|resolve)/(\w+)/?(.*)", path).groups()
        commit = self.main if revision == "main" else revision
        if commit not in self.commits:
            return 404, "Not found", {}
        if file:
            content = (self.commits[commit] / file).read_bytes()
            return 200, content, {"X-Repo-Commit": commit, "ETag": _etag(content)}
        siblings = [{"rfilename": file.name} for file in self.commits[commit].iterdir()]
        return 200, json.dumps({"id": "model", "sha": commit, "siblings": siblings}), {}


def _etag(content):
    return f'"{hashlib.sha256(content).hexdigest()}"'


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, address = self.server, urlsplit(self.path)
        server.requests.append(self.path)
        fault = server.faults.pop(0) if server.faults else None
        if fault == "silence":
            server.closing.wait()
            return
        query = dict(parse_qsl(address.query))
        status, body, headers = server.answer(address.path, query, fault == "omit")
        if isinstance(fault, int):
            status, body, headers = fault, "Busy", {"Retry-After": 0}
        elif fault == "html":
            body = ERROR_PAGE
        body = body.encode() if isinstance(body, str) else body
        if fault == "error text":
            body += ERROR_TEXT.encode()
        if server.sends_etags:
            headers["ETag"] = _etag(body)
        if server.honours_ranges and status == 200 and "Range" in self.headers:
            start = int(re.fullmatch(r"bytes=(\d+)-", self.headers["Range"])[1])
            server.ranges.append(start)
            headers["Content-Range"] = f"bytes {start}-{len(body) - 1}/{len(body)}"
            status, body = 206 if start < len(body) else 416, body[start:]
        self.send_response(status)
        if fault != "truncate silently":
            self.send_header("Content-Length", len(body))
        for name, value in (headers | {"x-uniprot-release": "2026_04"}).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            is_cut = fault in ("truncate", "truncate silently", "stall")
            self.wfile.write(body[: len(body) // 2] if is_cut else body)
        if fault == "stall":
            server.closing.wait()

    do_HEAD = do_GET

    def log_message(self, *_):
        pass
