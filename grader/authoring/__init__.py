"""For those who write exercises: starting, building and auditing one."""
