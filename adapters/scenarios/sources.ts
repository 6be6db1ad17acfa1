import { readdirSync, statSync } from 'node:fs'
import { dirname, isAbsolute, join, resolve } from 'node:path'
import * as E from 'fp-ts/lib/Either.js'
import { type DecodeError, decodeError } from '../../core/objects/codecs.js'
import { compareText } from '../../core/objects/json/fields.js'
import { type LoadedScenario, parseScenario } from '../../sim/scenario/load.js'
import type { SourceFile } from '../../core/documents/documents.js'
import { causeOf } from '../files/file-error.js'
import { readText } from '../files/text.js'

/** Reads files relative to a folder, and names them as the user did. */
export class Sources {
  /** The absolute path of each file that was read. */
  readonly paths = new Set<string>()

  constructor(private readonly workingFolder: string) {}

  /** A file; or, as with `kubectl -f`, the YAML and JSON files directly in a folder, ordered by name. */
  read(path: string): E.Either<string, readonly SourceFile[]> {
    let current = path
    const isFolder = (file: string): boolean => statSync(this.absolute((current = file))).isDirectory()
    try {
      const files = isFolder(path) ? this.namedIn(path).filter((file) => !isFolder(file)) : [path]
      if (files.length === 0) return E.left(`the folder ${path} has no .yaml, .yml or .json file`)
      return E.right(files.map((file) => this.readFile((current = file))))
    } catch (thrown) {
      return E.left(`cannot read ${current}: ${causeOf(thrown)}`)
    }
  }

  /** The scenario in a file, or those in a folder, each with the manifests that it applies. */
  scenarios(
    path: string,
    controllerNames: readonly string[],
    invariantNames?: readonly string[],
  ): E.Either<DecodeError, LoadedScenario>[] {
    const sources = this.read(path)
    if (E.isLeft(sources)) return [E.left(decodeError([{ path: [], message: sources.left }]))]
    return sources.right.map((source) =>
      parseScenario(source, {
        controllerNames,
        invariantNames,
        readFiles: (applied) =>
          this.read(isAbsolute(applied) ? applied : join(dirname(source.file), applied)),
      }),
    )
  }

  private absolute(path: string): string {
    return resolve(this.workingFolder, path)
  }

  private namedIn(folder: string): string[] {
    // Hidden files are editors' locks and the forks that macOS leaves in archives.
    const names = readdirSync(this.absolute(folder)).filter((name) => /^[^.].*\.(?:ya?ml|json)$/i.test(name))
    return names.sort(compareText).map((name) => join(folder, name))
  }

  private readFile(file: string): SourceFile {
    this.paths.add(this.absolute(file))
    return { file, text: readText(this.absolute(file)) }
  }
}
