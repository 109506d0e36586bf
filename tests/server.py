"""A loopback server that pages, throttles and truncates as UniProt and file mirrors do."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, quote, urlsplit


class Server(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files, self.entries, self.merged, self.inactive, self.archive = {}, {}, {}, {}, {}
        self.faults = []  # one for each coming request: a status, "truncate", "html", "omit", None
        self.requests = []
        self.page_size = 500

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def fasta(self, accessions):
        return "".join(
            f">sp|{a}|NAME_ARATH A protein OS=Plant\n{self.entries[a]}\n" for a in accessions
        )

    def answer(self, path, query, omit):
        name = path.rpartition("/")[2].removesuffix(".json")
        if path == "/uniprotkb/search":
            if "bad:" in query["query"]:
                return 400, "'bad' is not a valid search field", {}
            start = int(query.get("cursor", 0))
            end = start + min(int(query["size"]), self.page_size)
            headers = {"x-total-results": len(self.entries)}
            if end < len(self.entries):
                rest = f"query={quote(query['query'])}&fields=id,sequence&size=500&cursor={end}"
                headers["Link"] = f'<{self.url}{path}?{rest}>; rel="next"'
            return 200, self.fasta(list(self.entries)[start + omit : end]), headers
        if path == "/uniprotkb/accessions":
            return (
                200,
                self.fasta(a for a in query["accessions"].split(",") if a in self.entries),
                {},
            )
        if name in self.merged:
            return 303, "", {"Location": f"/uniprotkb/{self.merged[name]}.json?from={name}"}
        if name in self.inactive:
            return 200, json.dumps({"entryType": "Inactive"} | self.inactive[name]), {}
        if sequence := (self.entries | self.archive).get(name):
            return 200, json.dumps({"primaryAccession": name, "sequence": {"value": sequence}}), {}
        return (200, self.files[name], {}) if name in self.files else (404, "Not found", {})


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, address = self.server, urlsplit(self.path)
        server.requests.append(self.path)
        fault = server.faults.pop(0) if server.faults else None
        query = {key: values[0] for key, values in parse_qs(address.query).items()}
        status, body, headers = server.answer(address.path, query, fault == "omit")
        if isinstance(fault, int):
            status, body, headers = fault, "Busy", {"Retry-After": 0}
        elif fault == "html":
            body = "<!DOCTYPE html><html><body>Down for maintenance</body></html>"
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        if fault != "truncate silently":
            self.send_header("Content-Length", len(body))
        for name, value in (headers | {"x-uniprot-release": "2026_04"}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if "truncate" in str(fault) else body)

    def log_message(self, *_):
        pass
