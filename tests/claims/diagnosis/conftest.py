import pytest

from claims.diagnosis import diagnose


@pytest.fixture
def saved(tmp_path):
    def save(content, name="log.csv"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def diagnosed(saved):
    """Diagnose rows that are separated by semicolons."""

    def run(rows, header="left,right,winner", **options):
        return diagnose(saved("\n".join([header, *rows.split(";")]) + "\n"), **options)

    return run
