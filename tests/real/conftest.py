from integration.conftest import fleet

__all__ = ["fleet"]
