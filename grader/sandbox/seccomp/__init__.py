"""Linux's sandbox: children forked from a warm parent, under a seccomp allow-list."""
