"""Keeps everyone but the GM out of the console."""

from hmac import compare_digest

from flask import Flask, g, redirect, request
from werkzeug import Response

from gmtool.web.permits import THE_OWNER

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # With no-referrer, browsers would blank the Origin of the console's own forms.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def protect(app: Flask, key: str, port: int) -> None:
    # Browsers share cookies between ports, so two consoles need two names.
    cookie = f"gmtool-{port}"
    hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}

    def fits(offered: str) -> bool:
        return compare_digest(offered.encode(errors="replace"), key.encode())

    @app.before_request
    def admit() -> Response | None:
        host, reads = request.headers.get("Host", ""), request.method in ("GET", "HEAD")
        if host not in hosts:
            return _forbidden()
        if reads and fits(request.args.get("key", "")):
            welcome = redirect("/", 303)
            welcome.set_cookie(cookie, key, httponly=True, samesite="Strict")
            return welcome
        if fits(request.cookies.get(cookie, "")) and (reads or request.headers.get("Origin") == f"http://{host}"):
            g.passes, g.asker = [THE_OWNER], THE_OWNER
            return None
        return _forbidden()

    @app.after_request
    def seal(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response


def _forbidden() -> Response:
    text = "This console is locked. Open gmtool again, or the address that gmtool web printed, with its key.\n"
    return Response(text, 403, mimetype="text/plain")
