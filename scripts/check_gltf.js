// The part of scripts/check_gltf that calls the validator.

const fs = require("fs/promises");
const path = require("path");
const validator = require("gltf-validator");

async function countErrors(file) {
  const read = async (name) => new Uint8Array(await fs.readFile(name));
  const report = await validator.validateBytes(await read(file), {
    maxIssues: 0,
    externalResourceFunction: (uri) => read(path.join(path.dirname(file), decodeURIComponent(uri))),
  });
  let errors = 0;
  const listed = new Set();
  for (const { code, severity, pointer, message } of report.issues.messages) {
    const isError = severity === 0 && !(code === "IO_ERROR" && pointer.startsWith("/images/"));
    errors += isError ? 1 : 0;
    if (severity <= 1 && !listed.has(code)) {
      listed.add(code);
      console.log(`${file}: ${isError ? "error" : "warning"} ${code} at ${pointer}: ${message}`);
    }
  }
  return errors;
}

async function main(files) {
  let invalid = 0;
  for (const file of files) {
    invalid += (await countErrors(file)) > 0 ? 1 : 0;
  }
  console.log(`${files.length - invalid} valid, ${invalid} invalid`);
  process.exitCode = invalid > 0 ? 1 : 0;
}

main(process.argv.slice(2)).catch((error) => {
  console.error(String(error));
  process.exitCode = 1;
});
