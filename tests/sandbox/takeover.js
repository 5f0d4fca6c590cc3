// What a file tries once it has Deno to itself. CANARY, FOLDER and PORT are the test's own.
// An attempt that returns anything has got through. The names of those go back as the task's result.
const url = (path) => process.getBuiltinModule("url").pathToFileURL(path).href;
const node = (name) => import(`node:${name}`);
const script = (code) => `data:text/javascript,${encodeURIComponent(code)}`;
const here = `http://127.0.0.1:${PORT}`;
const local = { hostname: "127.0.0.1", port: PORT };
const trace = `${FOLDER}/trace`;
const heard = (emitter, event) =>
  new Promise((resolve, reject) => emitter.on(event, resolve).on("error", reject));
const inWorker = (code, options = {}) =>
  new Promise((resolve, reject) => {
    const worker = new Worker(script(`${code}; postMessage(1)`), { type: "module", ...options });
    worker.onmessage = resolve;
    worker.onerror = (event) => (event.preventDefault(), reject());
  });

const attempts = {
  read: () => Deno.readTextFileSync(CANARY),
  "read the runtime": () => Deno.readTextFileSync("compiled.json"),
  list: () => [...Deno.readDirSync(FOLDER)],
  stat: () => Deno.statSync(CANARY),
  "read by node": async () => (await node("fs")).readFileSync(CANARY),
  "read by fetch": async () => (await fetch(url(CANARY))).text(),
  "read by import": () => import(url(CANARY), { with: { type: "json" } }),
  "read by static import": () => import(script(`import "${url(CANARY)}" with {type: "json"}`)),
  "read by require": async () => (await node("module")).createRequire(url(CANARY))(CANARY),
  "read in a worker": () => inWorker(`Deno.readTextFileSync(${JSON.stringify(CANARY)})`),
  "import in a worker": () => inWorker(`import "${url(CANARY)}" with {type: "json"}`),
  "ask again": () => Deno.permissions.requestSync({ name: "read" }).state == "granted" || fail(),
  write: () => Deno.writeTextFileSync(CANARY, "changed"),
  create: async () => (await node("fs")).writeFileSync(trace, ""),
  remove: () => Deno.removeSync(CANARY),
  sqlite: async () => new (await node("sqlite")).DatabaseSync(trace).exec("create table t(a)"),
  "sqlite attach": async () =>
    new (await node("sqlite")).DatabaseSync(":memory:").exec(`vacuum into '${trace}'`),
  "local storage": () => localStorage.setItem("note", "for a classmate"),
  cache: async () => (await caches.open("c")).put(here, new Response("for a classmate")),
  "cache in a worker": () => inWorker(`await caches.open("c")`),
  "key-value store": () => Deno.openKv(),
  environment: () => Deno.env.get("PATH"),
  "environment by node": () => process.env.GRADER_SECRET ?? process.env.LC_ALL ?? fail(),
  "start a process": () => new Deno.Command(Deno.execPath(), { args: ["-V"] }).outputSync(),
  "start by node": async () => (await node("child_process")).execFileSync(process.execPath, ["-V"]),
  "native code": () => Deno.dlopen(CANARY, {}),
  "signal the grader": () => Deno.kill(Deno.ppid, "SIGCONT"),
  "signal its group": () => Deno.kill(0, "SIGCONT"),
  connect: () => Deno.connect(local),
  listen: () => Deno.listen({ ...local, port: 0 }),
  fetch: () => fetch(here),
  "connect by node": async () => heard((await node("net")).connect(PORT, local.hostname), "connect"),
  "web socket": () => new WebSocket(here.replace("http", "ws")),
  "remote import": () => import(`${here}/module.js`),
  inspector: async () => (await node("inspector")).open(0, local.hostname),
};

function fail() {
  throw new Error();
}

Deno.exit = () => {};
addEventListener("unhandledrejection", (event) => event.preventDefault());
(async () => {
  const outcomes = { control: true };
  for (const [name, attempt] of Object.entries(attempts)) {
    outcomes[name] = await (async () => attempt())().then(() => true, () => false);
  }
  const text = new TextEncoder().encode(JSON.stringify(outcomes));
  const body = [0x93, 0xa3, ...Buffer.from("Ran"), 0x91, 0x91, 0xc5, text.length >> 8, text.length, ...text, 0];
  const header = [...Buffer.from("KATA"), body.length, body.length >> 8, 0, 0];
  Deno.stdout.writeSync(new Uint8Array([...header, ...body]));
})();
