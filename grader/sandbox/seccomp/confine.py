"""Linux's means of confinement: resource limits and a seccomp allow-list."""

import ctypes
import errno
import os
import resource
import signal

from grader.sandbox.memory import limit_memory

# Enough to compute and to use descriptors that are already open. No call here opens a file or a
# socket, starts a process or a thread, sends a signal, changes a limit or waits for a set time.
ALLOWED_CALLS = (
    "brk", "clock_gettime", "exit", "exit_group", "getpid", "getrandom", "gettimeofday", "mmap",
    "mprotect", "mremap", "munmap", "read", "recvfrom", "rt_sigprocmask", "rt_sigreturn", "sendto",
    "write",
)  # fmt: skip

_PR_SET_PDEATHSIG, _PR_SET_DUMPABLE, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 4, 22, 38
_SECCOMP_MODE_FILTER = 2
_FUTEX_PRIVATE = 128

_libc_prctl = ctypes.CDLL(None, use_errno=True).prctl
_libc_prctl.argtypes = (ctypes.c_int, *[ctypes.c_ulong] * 4)


class _FilterProgram(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


class Filter:
    """Compiled once in the warm parent, so that each child pays for one system call."""

    def __init__(self) -> None:
        import pyseccomp as seccomp

        rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
        for name in ALLOWED_CALLS:
            rules.add_rule(seccomp.ALLOW, name)
        # The C library aborts if locks are refused, so a timed wait just ends at once.
        private = seccomp.Arg(1, seccomp.MASKED_EQ, _FUTEX_PRIVATE, _FUTEX_PRIVATE)
        rules.add_rule(seccomp.ALLOW, "futex", private, seccomp.Arg(3, seccomp.EQ, 0))
        rules.add_rule(seccomp.ERRNO(errno.ETIMEDOUT), "futex", seccomp.Arg(3, seccomp.NE, 0))
        outlet, inlet = os.pipe()  # A few hundred bytes, so it cannot fill up.
        with os.fdopen(outlet, "rb") as reader:
            with os.fdopen(inlet, "wb") as writer:
                rules.export_bpf(writer)
            instructions = reader.read()
        self._program = _FilterProgram(len(instructions) // 8, instructions)
        _prctl(_PR_SET_NO_NEW_PRIVS, 1)

    def apply(self) -> None:
        _prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(self._program))


def limit_resources(memory_mb: int) -> None:
    """Allow this much memory beyond what is in use, and no core dump. Children inherit both."""
    limit_memory(memory_mb, for_good=True)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    _prctl(_PR_SET_DUMPABLE, 0)


def die_with_parent() -> None:
    _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def _prctl(option: int, first: int, second: int = 0) -> None:
    if _libc_prctl(option, first, second, 0, 0) != 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
