// Starts SWI-Prolog in a worker, with this project's files under /oska.
import SWIPL from "./swipl-wasm/swipl-web.js";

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
  for (const [folder, name] of libraries) swipl.FS.createLazyFile(`/oska/${folder}`, name, name, true, false);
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
