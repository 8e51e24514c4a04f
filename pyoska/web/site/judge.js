// A worker that does one job of the page with jobs.pl. It is also the link, as session.pl
// describes one, between the judge and the student's program, which has a worker of its own.
import { offer, once, startProlog, writeFiles } from "./prolog.js";

const SECONDS = 5; // for one answer or top-level statement, as under `pyoska check`
const MOST_LINES = 5000; // of output, beyond which the page would grow slow
const REPORT_EVERY = 200; // milliseconds

// What a host says when a program needs a part of Python or Prolog that a browser lacks
const LACKING = new RegExp([
  /No module named '[\w.]+'|can't start new thread|emscripten does not support \w+|Function not implemented|Not supported/,
  /module '(signal|os|time)' has no attribute '\w+'|library\([\w/]+\)' does not exist|No permission to create thread/,
  /\b(call_with_time_limit|alarm|first_solution|(concurrent|thread_|mutex_|message_queue_|process_)\w*)\/\d/,
].map((part) => part.source).join("|"));

let job, waiting, running;
let [printed, asked, total, reported] = [0, 0, 0, 0];
let obstacle = ""; // why this browser may be to blame for a fault

function print(line) {
  printed += 1 + Math.floor(line.length / 200);
  if (printed <= MOST_LINES) postMessage({ line });
  else postMessage({ failed: "That printed too much, and was stopped." });
}

// The time that Prolog or Python takes to start is not the program's.
function startWorker() {
  const worker = new Worker("program.js", { type: "module" });
  worker.postMessage(job);
  return new Promise((resolve) => {
    worker.onmessage = ({ data }) => (data.failed ? postMessage(data) : resolve({ worker, file: data.file }));
    worker.onerror = () => postMessage({ failed: "program.js did not start. The host must send it as text/javascript." });
  });
}

function stop() {
  running?.terminate();
  running = null;
}

function listen(message) {
  return new Promise((resolve) => {
    const [lines, began] = [[], performance.now()];
    let timer;
    const hear = (line) => {
      if (line.failed) return postMessage(line);
      if (line.startsWith("!version ")) postMessage({ version: line.slice("!version ".length) });
      const [lack] = (/^(\?|!(missing-import|load-error|runs-on-load))/.test(line) && line.match(LACKING)) || [];
      if (lack) obstacle ||= `it needs something that this browser lacks (${lack})`;
      lines.push(line.replaceAll("/submission/", "").replace(/ at 0x\w+/g, ""));
      if (line.startsWith("!at")) startTimer();
      if (line.startsWith("!")) return;
      clearTimeout(timer);
      if (lines.includes("!ended")) stop();
      resolve([lines, (performance.now() - began) / 1000]);
    };
    const startTimer = () => {
      clearTimeout(timer);
      timer = setTimeout(() => {
        obstacle ||= `it took over ${SECONDS} seconds on this device, which may be slower than your lecturer's`;
        ["!ended", `?timeout no answer within ${SECONDS} seconds`].forEach(hear);
      }, 1000 * SECONDS);
    };
    running.onmessage = ({ data }) => hear(data);
    startTimer();
    running.postMessage(message);
  });
}

// jobs.pl calls this. An empty reply means that the program is not running.
async function link([order, argument]) {
  if (order === "ask") {
    asked += Boolean(running);
    if (performance.now() > reported + REPORT_EVERY) {
      reported = performance.now();
      const [number, all] = [Math.min(asked, total), total].map((count) => count.toLocaleString("en"));
      if (total) postMessage({ progress: `Asking question ${number} of ${all}…` });
    }
    const heard = running ? await listen({ request: argument }) : [];
    // The browser's stack ends before Python's limit. From now on that is lower, so Python names the line.
    if (job.isShallow || !heard[0]?.includes("!stack-overflow")) return heard;
    job.isShallow = true;
    return [];
  }
  stop();
  if (order === "stop") return [];
  running = (await (waiting ?? startWorker())).worker;
  waiting = null;
  return listen({ skip: argument });
}

async function work(swipl) {
  const answer = async (goal, values) => (await swipl.prolog.forEach(`oska_jobs:job(${goal}, Ending, Words)`, values))[0];
  if (job.use === "query") return answer("query(Text)", { Text: job.query });
  if (job.language === "prolog") {
    writeFiles(swipl.FS, "/submission", job.files);
    const found = await answer("main_files(Names, Player, Generator)", { Names: job.files.map(([name]) => name) });
    if (found.Ending === "failed") return found;
    job.mains = [found.Player, found.Generator];
  }
  postMessage({ progress: "Loading your program…" });
  const { file } = await (waiting = startWorker());
  if (job.line) return answer("try(Line, File)", { Line: job.line, File: file });
  const values = { Language: job.language, File: file, Require: job.require, Points: job.points };
  return answer(job.use === "play" ? "rate(File)" : "check(Language, File, Require, Points)", values);
}

const fail = (error) => postMessage({ failed: `The page could not go on: ${error.message ?? error}` });
const ifWorking = (line) => job && print(line);

startProlog("pyoska/web/site/jobs.pl", ifWorking, ifWorking).then((swipl) => {
  offer({ link, obstacle: () => obstacle, expect: (count) => (total = count), offerLine: (toTry) => postMessage({ toTry }) });
  onmessage = ({ data }) => {
    job = data;
    postMessage({ progress: "Working…" });
    work(swipl).then(({ Ending, Words }) => postMessage({ [Ending]: Words }), fail);
  };
  postMessage({ isUsual: Boolean(swipl.prolog.query("oska_edits:usual_rules").once().success) });
}).catch(fail);
