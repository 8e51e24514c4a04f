// Runs the Prolog tests on SWI-Prolog 10, in its makers' build for Node. Run by check-versions.
const fs = require("fs");
const path = require("path");
const SWIPL = require("swipl-wasm");

// That build has a file system of its own.
function copy(swipl, name) {
  if (fs.statSync(name).isFile()) return swipl.FS.writeFile(`/oska/${name}`, fs.readFileSync(name));
  swipl.FS.mkdirTree(`/oska/${name}`);
  for (const entry of fs.readdirSync(name)) copy(swipl, path.posix.join(name, entry));
}

const TESTS = `
  working_directory(_, '/oska'),
  current_prolog_flag(version, Version), Version >= 100000,
  expand_file_name('tests/prolog/*.plt', Files), Files = [_|_],
  load_files(Files, [imports([]), if(not_loaded)]),
  run_tests,
  statistics(errors, 0), statistics(warnings, 0)`;

SWIPL({ arguments: ["-q"] }).then((swipl) => {
  process.exitCode = 1; // in case a test halts Prolog
  for (const entry of fs.readdirSync(".", { withFileTypes: true })) {
    if (entry.isDirectory() && !entry.name.startsWith(".")) copy(swipl, entry.name);
  }
  process.exitCode = swipl.prolog.call(TESTS) === true ? 0 : 1;
});
