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
let files = [];
let spare; // a worker that has loaded the library, and waits for the next job

function startWorker() {
  const worker = new Worker("judge.js", { type: "module" });
  const rules = new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.failed ? reject(new Error(data.failed)) : resolve(data.rules));
    worker.onerror = () => reject(new Error("The page could not load its own files. Reload it, or try a newer browser."));
  });
  rules.then(showRules, () => {});
  return { worker, rules };
}

function showRules(rules) {
  $("changed").hidden = !rules.length;
  $("rules").replaceChildren(...rules.map((rule) => Object.assign(document.createElement("li"), { textContent: rule })));
}

// One of the page's two parts, each of which runs one job at a time.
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
    const { worker, rules } = spare;
    [this.worker, spare] = [worker, startWorker()];
    able(this.stop, true);
    try {
      const job = await readJob();
      await rules;
      worker.onmessage = ({ data }) => this.worker === worker && this.hear(data);
      worker.postMessage(job);
    } catch (error) {
      if (this.worker === worker) this.end(error.message, true);
    }
  }

  hear({ line, progress, done, failed }) {
    if (line !== undefined) {
      const isDrawing = /\S {2,}\S/.test(line);
      this.output.append(Object.assign(document.createElement("span"), { textContent: `${line}\n`, className: isDrawing ? "" : "words" }));
    }
    if (progress) this.status.textContent = progress;
    if (done) this.results.forEach((button) => able(button, true));
    if (done || failed) this.end(done || failed, Boolean(failed));
  }

  end(words, failed = false) {
    this.worker?.terminate();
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
  const found = Object.values(LANGUAGES).filter((language) => language.text.test(text.slice(0, MOST_BYTES)));
  if (!text.trim()) throw new Error("Paste a program, or choose its files.");
  if (!found.length) throw new Error("That is no program: it has no Python function and no Prolog clause.");
  if (found.length > 1) throw new Error("That could be Python or Prolog. Save it as a .py or .pl file, and choose that.");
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
    throw new Error(`${file.name} has changed since you chose it, or is a folder. Choose the files again.`);
  }))];
  return { use, language: found[0], require: $("require").value, files: await Promise.all(given.map(read)) };
}

function choose(chosen) {
  files = [...chosen].sort((one, other) => (one.name < other.name ? -1 : 1));
  $("chosen").textContent = `Chosen: ${files.map((file) => file.name).join(", ")}`;
  $("chosen").hidden = $("forget").hidden = !files.length;
  $("program").hidden = files.length > 0;
  $("files").value = "";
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
  ["query", "program", "require"].map($).forEach(remember);
  onPress($("run"), () => asking.start(() => ({ use: "query", query: $("query").value })));
  onPress($("check"), () => marking.start(() => readProgram("check")));
  onPress($("rate"), () => marking.start(() => readProgram("play")));
  onPress($("choose"), () => $("files").click());
  onPress($("forget"), () => (choose([]), $("program").focus()));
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
