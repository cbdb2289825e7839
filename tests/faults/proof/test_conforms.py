"""Every case can pass: a full run on the mended driver conforms."""

import pytest
from bench import run


@pytest.mark.parametrize("api", ["gl", "gles1"])
def test_mended_driver_conforms(api):
    results = run("mended", api)
    assert not results.failed, results.process.stdout
    assert "Verdict: conforms" in results.process.stdout
    assert results.process.returncode == 0
