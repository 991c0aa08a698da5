import { buffer } from "node:stream/consumers";
import { inflateRawSync } from "node:zlib";
import { decompress } from "fzstd";
import { openPromise } from "yauzl";

/** By the ZIP format's number for each method. Node 20 has no Zstandard. */
const DECODERS = new Map<number, (bytes: Buffer) => Uint8Array>([
  [0, (bytes) => bytes],
  [8, inflateRawSync],
  [93, (bytes) => decompress(bytes)],
]);

/** The text of each wanted entry of a ZIP archive. Only one entry is in memory at a time. */
export async function* zipEntries(
  file: string,
  isWanted: (name: string) => boolean,
): AsyncIterable<{ name: string; text: string }> {
  const zip = await openPromise(file);
  for await (const entry of zip.eachEntry()) {
    const { fileName: name, compressionMethod } = entry;
    if (!isWanted(name)) continue;
    const decode = DECODERS.get(compressionMethod);
    if (!decode) throw new Error(`${name} uses the unknown compression method ${compressionMethod}`);
    const bytes = await buffer(await zip.openReadStreamPromise(entry, { decodeFileData: false }));
    yield { name, text: new TextDecoder().decode(decode(bytes)) };
  }
}
