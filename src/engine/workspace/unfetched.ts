import { join, posix } from "node:path";
import picomatch from "picomatch";
import { isLfsPointer, LFS_FIX } from "../config/documents.ts";
import type { ConfigFolder } from "../config/folder.ts";
import { pathWithin } from "./paths.ts";
import type { MissingSubmodule } from "./workspace.ts";

/** If the suite needs a submodule or an LFS file that was not fetched, returns a message with the cause and the fix. */
export function unfetchedPart(
  folder: ConfigFolder,
  submodules: MissingSubmodule[],
  isValid: boolean,
): string | undefined {
  const named = [...folder.named];
  const needed = submodules.find(
    ({ name }) =>
      named.some((file) => `${file}/`.startsWith(`${name}/`)) ||
      folder.searched.some((glob) => reachesInto(folder, glob, name)),
  );
  if (needed) {
    const fix = "Give the job access to it, as with the `token` and `submodules` inputs of actions/checkout.";
    return `The base's suite needs the submodule ${needed.name}, which could not be fetched. ${fix} git said: ${needed.cause}`;
  }
  const pointer = isValid ? undefined : named.find((file) => isLfsPointer(join(folder.root, file)));
  return pointer && `The base's suite needs ${pointer}. ${LFS_FIX}`;
}

function reachesInto({ root, dir }: ConfigFolder, glob: string, submodule: string): boolean {
  const parts = posix.join(pathWithin(root, dir) ?? "", glob).split("/");
  const folders = submodule.split("/");
  const anyDepth = parts.findIndex((part) => part.includes("**"));
  const fixed = anyDepth < 0 ? folders : folders.slice(0, anyDepth);
  return fixed.every((name, index) => name === parts[index] || picomatch.isMatch(name, parts[index] || "/"));
}
