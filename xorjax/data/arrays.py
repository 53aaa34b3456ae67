"""Named arrays from the files of NumPy, MATLAB and Weka."""

import html
import io
import math
import re
import struct
import zipfile
import zlib
from pathlib import Path

import numpy as np

from xorjax import limits
from xorjax.data.cells import check_unpacked_size, read_text, too_large
from xorjax.errors import InputError

MAT_HEADER_BYTES = 128
MAT_COMPRESSED = 15  # the type of an element that is a zlib stream
MAT_5 = 1  # SciPy's number for the format of MATLAB 5 to 7.2. Before it comes 4, and after it HDF5.
MAT_NO_COLUMNS = {"struct", "object", "function", "opaque", "sparse", "unknown"}
ARFF_DATA = re.compile(r"^@data.*", re.IGNORECASE | re.MULTILINE | re.DOTALL)
ARFF_QUOTED_OR_COMMA = re.compile(r"""(['"])(.*?)\1| *, *""")
LONGEST_CAUSE = 200  # characters of SciPy's message that an error quotes
VALUE_BYTES = 8
PIECE_BYTES = 2**14  # unpacks to 17 MB at most


def read_npz(path: Path) -> dict[str, np.ndarray]:
    """The arrays in the `.npz` file at `path`."""
    try:
        check_unpacked_size(path, limits.RUN_BYTES)
        with np.load(path, allow_pickle=False) as archive:
            return {name: np.asarray(archive[name]) for name in archive.files}
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, ValueError, OSError, EOFError, MemoryError, RuntimeError):
        raise InputError("not a whole .npz file of plain arrays") from None


def read_mat(path: Path) -> dict[str, np.ndarray]:
    """The matrices and cell arrays in the `.mat` file at `path`. A row or a column becomes a vector."""
    from scipy.io import matlab

    try:
        version, _ = matlab.matfile_version(path)
        if version > MAT_5:
            raise InputError("a MATLAB v7.3 file, which cannot be read; save it again with -v7")
        if version == MAT_5:
            _check_unpacked_mat(path)
        shapes = {name: shape for name, shape, kind in matlab.whosmat(path) if kind not in MAT_NO_COLUMNS}
        if VALUE_BYTES * sum(map(math.prod, shapes.values())) > limits.RUN_BYTES:
            raise too_large(limits.RUN_BYTES)
        variables = matlab.loadmat(path, variable_names=list(shapes), squeeze_me=True)
        return {name: np.asarray(variables[name]) for name in shapes if not name.startswith("__")}
    except InputError:
        raise
    except Exception:  # SciPy has no one error for a damaged file
        raise InputError("not a whole .mat file of plain arrays; save X and y as matrices, with -v7") from None


def _check_unpacked_mat(path: Path) -> None:
    """By unpacking it in pieces, since a cell array's shape says nothing of how much it holds."""
    unpacked = 0
    with path.open("rb") as file:
        byte_order = "<" if file.read(MAT_HEADER_BYTES).endswith(b"IM") else ">"
        tag = struct.Struct(byte_order + "II")
        while head := file.read(tag.size):
            kind, size = tag.unpack(head)
            element = io.BytesIO(file.read(min(size, limits.FILE_BYTES)))
            if kind != MAT_COMPRESSED:
                continue
            stream = zlib.decompressobj()
            while not stream.eof and (piece := element.read(PIECE_BYTES)):
                unpacked += len(stream.decompress(piece))
                if unpacked > limits.RUN_BYTES:
                    raise too_large(limits.RUN_BYTES)


def read_arff(path: Path) -> dict[str, np.ndarray]:
    """The attributes in the ARFF file at `path`."""
    from scipy.io import arff

    # SciPy holds labels as ASCII, so other letters pass through it as character references.
    escaped = read_text(path).replace("&", "&amp;").encode("ascii", "xmlcharrefreplace").decode()
    lines = io.StringIO(escaped, newline=None).read()
    try:
        rows, about = arff.loadarff(io.StringIO(ARFF_DATA.sub(_in_one_dialect, lines)))
    except NotImplementedError:
        raise InputError("has a string attribute, which cannot be read; remove it, or save the data as CSV") from None
    except StopIteration:
        raise InputError("not a whole ARFF file: it has no @data line") from None
    except IndexError:
        raise InputError("a row has fewer values than there are attributes") from None
    except Exception as error:  # SciPy has no one error for a damaged file
        cause = html.unescape(" ".join(str(error).split()))[:LONGEST_CAUSE]
        raise InputError(f"not a readable ARFF file ({cause}); save the data as CSV") from None
    return {_unescaped(name): _arff_column(rows[name]) for name in about.names()}


def _in_one_dialect(rows: re.Match[str]) -> str:
    """SciPy holds every row to the quotes and spacing of the first, but Weka quotes only where it must."""
    return ARFF_QUOTED_OR_COMMA.sub(lambda found: f'"{found[2]}"' if found[1] else ",", rows[0])


def _arff_column(values: np.ndarray) -> np.ndarray:
    if values.dtype.kind != "S":
        return values
    labels, rows = np.unique(values, return_inverse=True)
    return np.array([_unescaped(label.decode()) for label in labels], object)[rows]


def _unescaped(text: str) -> str:
    return html.unescape(text).strip("'\"")
