// Runs in Deno, in the runtime's folder. With no arguments, it imports what a child needs and
// prints a snapshot of Python's memory. Given that snapshot, it is a child: see guest.py.
import process from "node:process";
import { pathToFileURL } from "node:url";

const [snapshot, timeScale, ...oldNames] = Deno.args;
const CRASHED = 70; // As in piped.py.
const load = (name) => import(pathToFileURL(name).href);

function copyIn(FS, name, from) {
  FS.mkdirTree(`/${name.slice(0, name.lastIndexOf("/"))}`);
  FS.writeFile(`/${name}`, Deno.readFileSync(from), { canOwn: true });
}

// Compiled libraries are linked before Python starts, so that they get the snapshot's addresses.
// Only the environment is in memory by then, so all of that is fixed below.
let endOfLibraries;
async function createPyodideModule(module) {
  module.onRuntimeInitialized = () => {
    const names = JSON.parse(Deno.readTextFileSync("compiled.json"));
    for (const name of names) {
      copyIn(module.FS, name, name);
      const allowUndefined = name != names.at(-1); // Resolving is slow, and once is enough.
      module.loadDynamicLibrary(`/${name}`, { nodelete: true, allowUndefined });
    }
    endOfLibraries = module._malloc(2 ** 16);
    if (snapshot) module.growMemory(module.INITIAL_MEMORY);
  };
  return (await load("pyodide.asm.mjs")).default(module);
}

globalThis.require = () => ({}); // Or Pyodide would look for a WebSocket library.
const pyodide = await (await load("pyodide.mjs")).loadPyodide({
  indexURL: Deno.cwd(),
  _sysExecutable: "/python",
  env: { LANG: "C.UTF-8", PYTHONPATH: "/site", PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" },
  createPyodideModule,
  ...(snapshot ? { _loadSnapshot: Deno.readFileSync(snapshot) } : { _makeSnapshot: true }),
});

if (!snapshot) {
  const sources = await new Response(Deno.stdin.readable).json();
  for (const [name, from] of Object.entries(sources)) copyIn(pyodide.FS, name, from);
  pyodide.runPython("from grader.sandbox.wasm import guest; guest.warm_up()");
  pyodide.runPython(`end_of_libraries = ${endOfLibraries}`);
  await new Blob([pyodide.makeMemorySnapshot()]).stream().pipeTo(Deno.stdout.writable);
  Deno.exit(0);
}

if (pyodide.globals.get("end_of_libraries") != endOfLibraries) {
  throw new Error("the libraries are not where the snapshot expects them");
}

// This is the boundary. Assume that a student's code takes over all that comes after it.
Deno.permissions.revokeSync({ name: "read" });
for (const attempt of [
  () => Deno.readFileSync(snapshot),
  () => Deno.makeTempFileSync(),
  () => Deno.env.get("PATH"),
  () => Deno.listen({ hostname: "127.0.0.1", port: 0 }),
  () => new Deno.Command(Deno.execPath(), { args: ["--version"] }).outputSync(),
]) {
  try {
    attempt();
  } catch (error) {
    if (error instanceof Deno.errors.NotCapable) continue;
  }
  throw new Error(`this was not refused: ${attempt}`);
}

// Python polls for an interrupt many times a millisecond, and asking for the time is slow.
let deadline = Infinity, polls = 0;
const cpuSeconds = () => Object.values(process.cpuUsage()).reduce((a, b) => a + b) / 1e6;
pyodide.setInterruptBuffer({
  get 0() { return ++polls % 100 == 0 && cpuSeconds() > deadline ? 2 : 0; },
  set 0(_) {},
});

pyodide.setStdin({ read: (buffer) => Deno.stdin.readSync(buffer) ?? 0 });
pyodide.setStdout({ write: (buffer) => Deno.stdout.writeSync(buffer) });
try {
  const setDeadline = (time) => (deadline = time);
  pyodide.globals.get("guest").main(Deno.pid, +timeScale, cpuSeconds, setDeadline, ...oldNames);
} catch (error) {
  console.error(error);
  Deno.exit(error.status === undefined ? CRASHED : 1);
}
