from cli.conftest import run, server

__all__ = ["run", "server"]
