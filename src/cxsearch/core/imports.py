"""Loading of `file.py:name` references to user-defined targets and specifications."""

import sys
from hashlib import sha256
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

from cxsearch.core.errors import UsageError
from cxsearch.core.values import describe_unknown


def load_object(reference: str) -> Any:
    """Execute the file, with its directory on `sys.path`, and return the named object."""
    file, _, name = reference.rpartition(":")
    path = Path(file).resolve()
    if not file.endswith(".py") or not name.isidentifier():
        raise UsageError(f'"{reference}" must have the form file.py:name.')
    if not path.is_file():
        raise UsageError(f"{file}: no such file.")
    module_name = f"cxsearch_user_{sha256(bytes(path)).hexdigest()[:12]}"
    spec = spec_from_file_location(module_name, path)
    assert spec is not None
    module = sys.modules[module_name] = module_from_spec(spec)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    try:
        # Compiled from source: cached bytecode would hide an edit made within the same second.
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except Exception as error:
        raise UsageError(f"{file} could not be loaded: {type(error).__name__}: {error}") from error
    if not hasattr(module, name):
        public = [key for key in vars(module) if not key.startswith("_")]
        raise UsageError(f"{file}: {describe_unknown('name', name, public)}")
    return getattr(module, name)
