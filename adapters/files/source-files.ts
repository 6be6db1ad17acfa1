import { readdirSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import * as E from 'fp-ts/lib/Either.js'
import type { SourceFile } from '../../core/documents/documents.js'
import { compareText } from '../../core/objects/json/fields.js'
import { causeOf } from './file-error.js'
import { readText } from './text.js'

/** Reads files relative to a folder, and names them as the user did. */
export class SourceFiles {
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
