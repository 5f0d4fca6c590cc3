"""The portable sandbox: Python compiled to WebAssembly, in a Deno process with no permissions."""
