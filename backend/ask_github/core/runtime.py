"""How the interpreter is set up in a process that stays up and serves several requests at once."""

import ctypes
import platform
import sys

# How long a busy thread keeps the event loop waiting, which happens dozens of times in a request.
_THREAD_SWITCH_SECONDS = 0.0005
_M_MMAP_THRESHOLD = -3
_LARGE_BLOCK_BYTES = 1_000_000


def share_the_process() -> None:
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    if platform.libc_ver()[0] == "glibc":
        # Left alone, each thread keeps the large blocks that it has freed: 200 MB after a few large logs.
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK_BYTES)
