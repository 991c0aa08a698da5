import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { UsageError } from "../../core/domain/errors.ts";
import { ConfigFolder } from "../config/folder.ts";
import { loadProject, type Project } from "../config/project.ts";
import { findMovedConfig } from "../workspace/moved-config.ts";
import { unfetchedPart } from "../workspace/unfetched.ts";
import type { Workspace, Worktree } from "../workspace/workspace.ts";

type BaseSuite = { project: Project } | { nothingToCompare: string } | { unfetched: string };

/**
 * Reads the base's suite, even if the change moved its config. Otherwise says whether the base has no valid
 * suite or it could not be fetched.
 */
export async function readBaseSuite(
  workspace: Workspace,
  base: Worktree,
  head: Worktree & { project: Project },
): Promise<BaseSuite> {
  const wanted = head.project.configPath;
  const moved = existsSync(join(base.path, wanted)) ? undefined : await findMovedConfig(base, head);
  const configPath = moved ?? wanted;
  const folder = new ConfigFolder(base.path, dirname(join(base.path, configPath)));

  let suite: BaseSuite;
  try {
    suite = { project: loadProject(base.path, configPath, folder) };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    suite = {
      nothingToCompare: existsSync(join(base.path, configPath))
        ? `The base's suite is not valid: ${error.message.split("\n", 1)[0]}`
        : `The base has no ${configPath}.`,
    };
  }

  // Ignore a submodule that is missing on both sides if the suite is valid without it, because the sides are
  // still comparable.
  const onHead = workspace.missingSubmodules(head.path);
  const missing = workspace
    .missingSubmodules(base.path)
    .filter(({ name }) => !("project" in suite && onHead.some((other) => other.name === name)));
  const unfetched = unfetchedPart(folder, missing, "project" in suite);
  if (unfetched) return { unfetched };
  if (moved && "project" in suite)
    workspace.warn(`The change moves the config, so the base was read from ${moved}.`);
  return suite;
}
