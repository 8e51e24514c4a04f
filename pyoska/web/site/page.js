// The controls. Each job gets a fresh worker (judge.js), so that Stop only has to end that worker.
// This is no module, because a browser would not run one from the disk to say what is wrong.
"use strict";

const MOST_BYTES = 1_000_000; // of a whole program, which is usually a hundredth of that
const MOST_FILES = 100;
const LANGUAGES = {
  python: { ending: ".py", file: /\.py$/i, text: /^[ \t]*def +\w+ *\(/m },
  prolog: { ending: ".pl", file: /\.(pl|pro|prolog)$/i, text: /^[a-z]\w*\([^:=]*\)\s*(:-|<-|\.\s)/m },
};

const $ = (id) => document.getElementById(id);
const able = (button, yes) => button.setAttribute("aria-disabled", !yes);
const course = JSON.parse($("course").textContent);
let files = [];
let spare; // a worker that has loaded the library, and waits for the next job

// `ready` tells whether the game is the usual one. A worker that failed is not kept, so the next try starts afresh.
function startWorker() {
  const started = {};
  started.ready = new Promise((resolve, reject) => {
    try {
      started.worker = new Worker("judge.js", { type: "module" });
    } catch {
      throw new Error("This page may not start a worker here, as in a sandboxed frame. Open it in a tab of its own.");
    }
    started.worker.onmessage = ({ data }) => (data.failed ? reject(new Error(data.failed)) : resolve(data.isUsual));
    started.worker.onerror = () => reject(new Error(
      "The page's scripts did not start. The host must send each .js file as text/javascript, and allow workers."));
  });
  started.ready.then((isUsual) => isUsual || showChanged(), () => {
    started.worker?.terminate();
    if (spare === started) spare = null;
  });
  return started;
}

function showChanged() {
  $("changed").hidden = false;
  $("rate").hidden = $("rating").hidden = true;
}

// One of the page's parts, each of which runs one job at a time.
class Panel {
  constructor(section, results = []) {
    [this.status, this.output, this.stop] = [".status", "pre", ".stop"].map((part) => section.querySelector(part));
    this.results = results;
    onPress(this.stop, () => this.end("Stopped."));
  }

  async start(readJob) {
    this.end("Starting…");
    this.output.replaceChildren();
    this.results.forEach((button) => able(button, false));
    const { worker = {}, ready } = spare ?? startWorker();
    [this.worker, spare, this.columns] = [worker, null, 0];
    able(this.stop, true);
    try {
      const job = await readJob();
      await ready;
      spare ??= startWorker();
      worker.onmessage = ({ data }) => this.worker === worker && this.hear(data);
      worker.postMessage(job);
    } catch (error) {
      if (this.worker === worker) this.end(error.message, true);
    }
  }

  hear({ line, progress, version, toTry, done, failed }) {
    if (line !== undefined) this.print(line);
    if (progress) this.status.textContent = progress;
    if (version) $("version").textContent = `This browser ran it with ${version}.`;
    if (toTry) [$("line").textContent, $("trying").hidden] = [toTry, false];
    if (done) this.results.forEach((button) => able(button, true));
    if (done || failed) this.end(done || failed, Boolean(failed));
  }

  print(line) {
    const className = /^[ \d]*([wb.] *)+$|^ +given /.test(line) ? "boards" : /\S {2,}\S/.test(line) ? "table" : "words";
    if (className === "boards") this.output.style.setProperty("--columns", (this.columns = Math.max(this.columns, line.length)));
    this.output.append(Object.assign(document.createElement("span"), { textContent: `${line}\n`, className }));
  }

  end(words, failed = false) {
    this.worker?.terminate?.();
    this.worker = null;
    able(this.stop, false);
    this.status.textContent = words;
    this.status.classList.toggle("failed", failed);
  }
}

// A button that cannot be used keeps its place in the order of the Tab key.
function onPress(button, action) {
  button.onclick = () => button.getAttribute("aria-disabled") !== "true" && action();
}

function pastedFile() {
  const text = `${$("program").value}\n`;
  const fitting = Object.values(LANGUAGES).filter((language) => language.text.test(text.slice(0, MOST_BYTES)));
  const found = $("language").value ? [LANGUAGES[$("language").value]] : fitting;
  if (!text.trim()) throw new Error("Paste a program, or choose its files.");
  if (found.length !== 1) throw new Error("The text does not show whether it is Python or Prolog. Choose its language.");
  return new File([text], `mine${found[0].ending}`);
}

// Files are read at each press, so that a mark is never for an older version.
async function readProgram(use) {
  const given = files.length ? files : [pastedFile()];
  if (given.length > MOST_FILES) throw new Error(`That is over ${MOST_FILES} files. Choose only those of your program.`);
  if (given.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) throw new Error("That is too large: a program may have 1 MB in all.");
  const found = Object.keys(LANGUAGES).filter((name) => given.some((file) => LANGUAGES[name].file.test(file.name)));
  if (!found.length) throw new Error(`${given[0].name} is no program. Choose .py or .pl files, and unpack a zip file first.`);
  if (found.length > 1) throw new Error("There are both Python and Prolog files. Choose those of one program.");
  const read = async (file) => [file.name, new Uint8Array(await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} has changed since you chose it, or is a folder. Choose that file again.`);
  }))];
  const options = { require: $("require").value, points: course.points ?? [] };
  return { use, language: found[0], ...options, files: await Promise.all(given.map(read)) };
}

// A file takes the place of its namesake, and the others stay.
function choose(chosen, kept = files) {
  files = [...new Map([...kept, ...chosen].map((file) => [file.name, file])).values()].sort((one, other) => (one.name < other.name ? -1 : 1));
  $("chosen").textContent = `Chosen: ${files.map((file) => file.name).join(", ")}`;
  $("chosen").hidden = $("forget").hidden = !files.length;
  $("program").hidden = $("language").parentNode.hidden = files.length > 0;
  $("files").value = "";
  markAsOld();
}

function markAsOld() {
  $("old").hidden = !$("marking").querySelector("pre").textContent && $("marking").querySelector(".stop").ariaDisabled === "true";
}

function fill(field, text) {
  field.value = text;
  field.dispatchEvent(new Event("input"));
}

function fillWithStarter(language) {
  const starter = (name) => `${$(`starter-${name}`).textContent.trim()}\n`;
  const isOwn = $("program").value.trim() && !Object.keys(LANGUAGES).map(starter).includes($("program").value);
  if (isOwn && !confirm("Replace the text in the box with the starter?")) return;
  choose([], []);
  fill($("language"), language);
  fill($("program"), starter(language));
  $("program").focus();
}

// Two copies of this page on one host may have different games, so each keeps its own text.
function remember(field) {
  const key = `oska ${new URL(".", location).pathname} ${field.id}`;
  try {
    field.value = localStorage.getItem(key) ?? field.value;
  } catch { /* Storage is switched off, which the first keystroke will tell. */ }
  field.oninput = () => {
    try {
      localStorage.setItem(key, field.value);
    } catch {
      field.closest("section").querySelector(".status").textContent = "This browser cannot keep that text, so a reload will lose it.";
    }
  };
}

function setUp() {
  spare = startWorker();
  const asking = new Panel($("asking"));
  const marking = new Panel($("marking"), [$("copy"), $("save")]);
  const trying = new Panel($("trying"));
  const mark = (use) => {
    trying.end("");
    trying.output.replaceChildren();
    $("old").hidden = $("trying").hidden = true;
    marking.start(() => readProgram(use));
  };
  ["query", "program", "language", "require"].map($).forEach(remember);
  for (const id of ["program", "language", "require"]) $(id).addEventListener("input", markAsOld);
  if (course.require) {
    Object.assign($("require"), { value: course.require, disabled: true });
    $("requiring").textContent = "Your course requires";
  }
  for (const language in LANGUAGES) onPress($(`start-${language}`), () => fillWithStarter(language));
  for (const example of $("examples").children) onPress(example, () => (fill($("query"), example.value), $("run").click()));
  onPress($("run"), () => asking.start(() => ({ use: "query", query: $("query").value })));
  onPress($("check"), () => mark("check"));
  onPress($("rate"), () => mark("play"));
  onPress($("try"), () => trying.start(async () => ({ ...(await readProgram("check")), line: $("line").textContent })));
  onPress($("choose"), () => $("files").click());
  onPress($("forget"), () => (choose([], []), $("program").focus()));
  onPress($("copy"), () => {
    getSelection().selectAllChildren(marking.output);
    document.execCommand("copy"); // navigator.clipboard is missing on a host without HTTPS
  });
  onPress($("save"), () => {
    const href = URL.createObjectURL(new Blob([marking.output.textContent], { type: "text/plain" }));
    Object.assign(document.createElement("a"), { href, download: "oska-report.txt" }).click();
  });
  $("query").onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) $("run").click();
  };
  $("files").onchange = () => choose($("files").files);
  document.ondragover = document.ondrop = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") choose(event.dataTransfer.files);
  };
}

if (location.protocol === "file:") {
  $("unusable").textContent = "This page cannot run from the disk. Put its folder on a web host, or run python3 -m http.server in it.";
  [$("unusable").hidden, document.querySelector("main").hidden] = [false, true];
} else {
  setUp();
}
