// Starts SWI-Prolog in a worker, with this project's files under /oska.
import SWIPL from "./swipl-wasm/swipl-web.js";

// Both languages wait for ever if one of their downloads fails, so this tells the page of it. It also
// gives WebAssembly its type, which not every host knows.
const plainFetch = fetch;
globalThis.fetch = async (address, options) => {
  const name = new URL(address, location).pathname.split("/").pop();
  try {
    const reply = await plainFetch(address, options);
    if (!reply.ok) throw new Error(`the host answered ${reply.status}`);
    if (reply.headers.get("Content-Type")?.startsWith("text/html")) throw new Error("the host sent a web page in its place");
    return new Response(await reply.arrayBuffer(), { headers: name.endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {} });
  } catch (error) {
    reportDownload(name, error.message);
    return new Promise(() => {});
  }
};

function reportDownload(name, cause) {
  postMessage({ failed: `${name} could not be downloaded: ${cause}. Try again. If that fails, the host must be set to serve this file.` });
}

// Prolog cannot wait for a promise in the middle of opening a file.
function downloadAtOnce(name) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  try {
    request.open("GET", name, false);
    request.send();
    if (request.status !== 200) throw new Error(`the host answered ${request.status}`);
  } catch (error) {
    reportDownload(name, error.message);
  }
  return new Uint8Array(request.response);
}

// A lecturer may have changed the rules since the browser last saw them.
export const project = fetch("project.json", { cache: "no-cache" }).then((reply) => reply.json());

export function writeFiles(FS, folder, files) {
  for (const [name, content] of files) {
    FS.mkdirTree(`${folder}/${name}`.replace(/\/[^/]*$/, ""));
    FS.writeFile(`${folder}/${name}`, content);
  }
}

export async function startProlog(file, print, printErr) {
  const locateFile = (name) => `swipl-wasm/${name}`;
  const swipl = await SWIPL({ arguments: ["-q"], locateFile, print, printErr, stdin: () => null });
  const { texts, libraries } = await project;
  writeFiles(swipl.FS, "/oska", Object.entries(texts));
  // The solver's libraries are large, so each is fetched only if it is read.
  const unread = new Map(libraries.map(([folder, name]) => [`/oska/${folder}/${name}`, name]));
  writeFiles(swipl.FS, "", [...unread.keys()].map((path) => [path, ""]));
  const { open } = swipl.FS;
  swipl.FS.open = (path, ...others) => {
    const name = unread.get(path);
    if (unread.delete(path)) swipl.FS.writeFile(path, downloadAtOnce(name));
    return open.call(swipl.FS, path, ...others);
  };
  once(swipl, "use_module(File)", { File: `/oska/${file}` });
  return swipl;
}

// Prolog looks for the JavaScript functions that it calls in `window`, which a worker lacks.
export function offer(functions) {
  globalThis.window = functions;
}

export function once(swipl, goal, values) {
  const answer = swipl.prolog.query(goal, values).once();
  if (answer.error || !answer.success) throw new Error(answer.message ?? `${goal} failed`);
  return answer;
}
