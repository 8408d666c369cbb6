"""The Fairy-Stockfish inside pyffish, as a UCI engine."""

import ctypes
import importlib.util
from pathlib import Path

package = importlib.util.find_spec("pyffish")
assert package and package.origin
library = next(Path(package.origin).parent.glob("*pyffish*.so"))
ctypes.CDLL(str(library)).main(1, (ctypes.c_char_p * 1)(b"fairy-stockfish"))
