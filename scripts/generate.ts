// Writes schemas/ and the reference pages from the source. With --check, it fails where they are out of date.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { referencePages } from "./generate-reference.ts";
import { jsonSchemas } from "./generate-schemas.ts";

const schemas = Object.entries(jsonSchemas()).map(([name, schema]) => [
  `schemas/${name}.schema.json`,
  `${JSON.stringify(schema, null, 2)}\n`,
]);

for (const [path, text] of [...schemas, ...Object.entries(referencePages())]) {
  if (existsSync(path) && readFileSync(path, "utf8") === text) continue;
  if (process.argv.includes("--check")) {
    console.error(`${path} is out of date. Run: npm run generate`);
    process.exitCode = 1;
  } else {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
