import { unzipSync } from "fflate";

const LARGEST_FILE_BYTES = 2 ** 31 - 1;

/** Only files with exactly these names are read, which rules out path traversal. */
export function filesIn(archive: Uint8Array, names: readonly string[]): Map<string, Uint8Array> {
  const files = unzipSync(archive, {
    filter: ({ name, originalSize }) => {
      if (!names.includes(name)) return false;
      if (originalSize > LARGEST_FILE_BYTES) throw new Error(`${name} is larger than 2 GiB`);
      return true;
    },
  });
  return new Map(Object.entries(files));
}
