// A worker that does one job of the page with jobs.pl. It is also the link, as session.pl
// describes one, between the judge and the student's program, which has a worker of its own.
import { offer, once, startProlog, writeFiles } from "./prolog.js";

const SECONDS = 5; // for one answer or top-level statement, as under `pyoska check`
const MOST_LINES = 5000; // of output, beyond which the page would grow slow
const REPORT_EVERY = 200; // milliseconds

let job, waiting, running;
let [printed, asked, reported] = [0, 0, 0];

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
    const fail = () => postMessage({ failed: "The page could not start your program's language. Reload it, and try again." });
    worker.onmessage = ({ data }) => (data.file ? resolve({ worker, file: data.file }) : fail());
    worker.onerror = fail;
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
      lines.push(line.replaceAll("/submission/", "").replace(/ at 0x\w+/g, ""));
      if (line.startsWith("!at")) startTimer();
      if (line.startsWith("!")) return;
      clearTimeout(timer);
      if (lines.includes("!ended")) stop();
      resolve([lines, (performance.now() - began) / 1000]);
    };
    const startTimer = () => {
      clearTimeout(timer);
      timer = setTimeout(() => ["!ended", `?timeout no answer within ${SECONDS} seconds`].forEach(hear), 1000 * SECONDS);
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
      postMessage({ progress: `Asking question ${asked.toLocaleString("en")}…` });
    }
    return running ? listen({ request: argument }) : [];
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
  return answer("judge(Use, Language, File, Require)", { Use: job.use, Language: job.language, File: file, Require: job.require });
}

const fail = (error) => postMessage({ failed: `The page could not go on: ${error.message ?? error}` });
const ifWorking = (line) => job && print(line);

startProlog("pyoska/web/site/jobs.pl", ifWorking, ifWorking).then((swipl) => {
  offer({ link });
  onmessage = ({ data }) => {
    job = data;
    postMessage({ progress: "Working…" });
    work(swipl).then(({ Ending, Words }) => postMessage({ [Ending]: Words }), fail);
  };
  postMessage({ rules: once(swipl, "oska_jobs:changed_rules(Rules)").Rules });
}).catch(fail);
