import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot, version } from "../../engine/process/installation.ts";
import { gitIfAny } from "../../engine/workspace/git.ts";
import { parseRemote } from "../../github/git/remote.ts";

/** From the root of the user's repository. */
export const ACTION_FOLDER = ".github/actions/passgate";

/**
 * `owner/repo@commit` for the installed copy, if the workflows of the repository at `root` can fetch it: it is a
 * clone, and its commit has been pushed unchanged to the server that the repository is on.
 */
export async function publishedAction(root: string): Promise<string | undefined> {
  const ask = (...args: string[]) => gitIfAny(packageRoot(), args);
  // Inside node_modules, git would answer for the user's own repository.
  if ((await ask("rev-parse", "--show-prefix")) !== "") return undefined;
  if ((await ask("status", "--porcelain", "--", "action.yml", "dist")) !== "") return undefined;
  const commit = await ask("rev-parse", "HEAD");
  const server = parseRemote(await gitIfAny(root, ["config", "remote.origin.url"]))?.server;
  const remotes = (await ask("remote"))?.split("\n") ?? [];
  for (const name of remotes.toSorted((a, b) => Number(b === "origin") - Number(a === "origin"))) {
    const remote = parseRemote(await ask("config", `remote.${name}.url`));
    if (remote?.server !== (server ?? "https://github.com")) continue;
    if (await ask("for-each-ref", "--count=1", "--contains=HEAD", `refs/remotes/${name}/`))
      return `${remote.owner}/${remote.repo}@${commit}`;
  }
  return undefined;
}

/** All that a runner needs of the installed copy, by file name. */
export function actionFiles(): Record<string, string> {
  const bundle = readdirSync(join(packageRoot(), "dist"))
    .filter((name) => !["cli.js", "index.d.ts"].includes(name))
    .map((name) => `dist/${name}`);
  const copied = ["action.yml", "LICENSE", ...bundle];
  return {
    ...Object.fromEntries(copied.map((name) => [name, readFileSync(join(packageRoot(), name), "utf8")])),
    "package.json": `${JSON.stringify({ version: version(), private: true, type: "module" }, null, 2)}\n`,
    // Many repositories ignore every folder named dist, or convert line endings.
    ".gitignore": "!*\n",
    ".gitattributes": "dist/** linguist-generated=true -diff -text\n",
  };
}
