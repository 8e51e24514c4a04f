// A worker that holds one student's program, in the host that `pyoska check` uses.
// Its first message is the job. After that, it sends back the lines that the host writes.
import { offer, once, project, startProlog, writeFiles } from "./prolog.js";

const TAG = "oska-host "; // begins each line of host.pl
const MEGABYTES = 1000; // as under `pyoska check`
const ignore = () => {};
const firstLine = (error) => String(error.message).split("\n")[0];

async function prologHost({ use, files, mains: [Player, Generator] }) {
  const print = (line) => line.startsWith(TAG) && postMessage(line.slice(TAG.length));
  const swipl = await startProlog("prolog/oska/course/running/host.pl", print, ignore);
  const call = (goal, values) => once(swipl, `oska_host:without_halt((${goal}))`, values);
  writeFiles(swipl.FS, "/submission", files);
  call(`working_directory(_, '/submission'), prepare(${MEGABYTES})`);
  return {
    file: Player,
    start: (Skip) => call(`start(setup(${use}, oska, movegen, Player, Generator), Skip)`, { Player, Generator, Skip }),
    answer: (Request) => call("answer(Request)", { Request }),
    tryLine: (Line) => call("use_module('/oska/pyoska/web/site/trying'), try_line(Line)", { Line }),
  };
}

async function pythonHost({ use, files, isShallow = false }) {
  const { loadPyodide } = await import("./pyodide/pyodide.js");
  const [python, swipl] = await Promise.all([
    loadPyodide({
      env: { PYTHONHASHSEED: "0" },
      stdout: (line) => postMessage(line),
      stderr: ignore,
      createPyodideModule: (await import("./pyodide/pyodide.asm.js")).default,
    }),
    use === "play" && startProlog("pyoska/web/site/jobs.pl", ignore, ignore),
  ]);
  writeFiles(python.FS, "/oska", Object.entries((await project).texts));
  writeFiles(python.FS, "/submission", files);
  const search = (score, Text, Side, Depth) => {
    offer({ score });
    const { Ending, Words } = once(swipl, "oska_jobs:job(search(Text, Side, Depth), Ending, Words)", { Text, Side, Depth });
    return [Ending, Words];
  };
  python.runPython("import sys; sys.path[:0] = '/oska', '/oska/pyoska/classroom/hosts'");
  const host = python.pyimport("pyoska.web.site.browser_host").BrowserHost(search, isShallow);
  return {
    file: host.file,
    start: (skip) => host.start(use, skip),
    answer: (request) => host.serve(request),
    tryLine: (line) => host.try_line(line),
  };
}

onmessage = async ({ data: job }) => {
  const host = await (job.language === "prolog" ? prologHost : pythonHost)(job)
    .catch((error) => postMessage({ failed: `Your program's language did not start: ${firstLine(error)}` }));
  if (!host) return;
  onmessage = ({ data: { skip, request } }) => {
    try {
      if (skip) host.start(skip);
      else request.startsWith("try ") ? host.tryLine(request.slice("try ".length)) : host.answer(request);
    } catch (error) {
      const isOverflow = ["RangeError", "InternalError"].includes(error.name); // the second is Firefox's
      if (isOverflow) postMessage("!stack-overflow");
      postMessage("!ended");
      postMessage(`?${error.name === "ExitStatus" ? "exits" : "crash"} ${isOverflow ? "its recursion is too deep" : firstLine(error)}`);
    }
  };
  postMessage({ file: host.file });
};
