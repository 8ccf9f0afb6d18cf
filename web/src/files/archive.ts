// All of the user's work as one zip of .cgp files, which the command line can read too.

import { strToU8, unzipSync, zipSync } from "fflate";

import { save } from "../dom";
import type { Shelf } from "../shelf";

/** Beneath it are the texts that files are marked against. */
export const ORIGINALS = "as handed out/";
/** As much as `cgtproof grade` reads of one submission. */
export const LARGEST_FILE = 4 << 20;
const MOST_BYTES = 4 * LARGEST_FILE;
const MOST_FILES = 1000;

export function downloadAll(shelf: Shelf): void {
  const files: [string, Uint8Array][] = [];
  const saved = shelf.entries().filter((entry) => shelf.isSaved(entry));
  // Another page, or the marker, may lack what the work imports.
  const all = new Map(
    [...saved, ...saved.flatMap((entry) => shelf.namedBy(entry))].map((entry) => [entry.path, entry]),
  );
  for (const entry of all.values()) {
    files.push([entry.path, strToU8(shelf.read(entry))]);
    const original = entry.lesson ? undefined : shelf.original(entry);
    if (original !== undefined) files.push([ORIGINALS + entry.path, strToU8(original)]);
  }
  save("cgtproof-work.zip", new Uint8Array(zipSync(Object.fromEntries(files))));
}

/** The .cgp files of a zip by their paths, and the paths of its other files. */
export function unpack(zip: Uint8Array): { files: Map<string, Uint8Array>; others: string[] } {
  const others: string[] = [];
  let [bytes, count] = [0, 0];
  const files = unzipSync(zip, {
    filter: ({ name, originalSize }) => {
      const isFolderOrHidden = /\/$|(^|\/)(\.|__MACOSX)/.test(name);
      if (isFolderOrHidden) return false;
      if (!/\.cgp(\.txt)?$/i.test(name)) {
        others.push(name);
        return false;
      }
      if ((bytes += originalSize) > MOST_BYTES || ++count > MOST_FILES)
        throw new Error(`it holds more than ${MOST_BYTES >> 20} MiB or ${MOST_FILES} files`);
      return true;
    },
  });
  return { files: new Map(Object.entries(files)), others };
}
