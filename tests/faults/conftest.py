from tests.browser.conftest import url, visit

__all__ = ["url", "visit"]
