import { dirname, isAbsolute, join } from 'node:path'
import * as E from 'fp-ts/lib/Either.js'
import { type DecodeError, decodeError } from '../../core/objects/codecs.js'
import { type LoadedScenario, parseScenario } from '../../sim/scenario/load.js'
import { SourceFiles } from '../files/source-files.js'

export class Sources extends SourceFiles {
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
}
