import * as E from 'fp-ts/lib/Either.js'
import type { SourceFile } from '../../core/documents/documents.js'
import { locateManifests, type Manifest } from '../../core/documents/manifests.js'
import { type DecodeError, decodeError, type Problem } from '../../core/objects/codecs.js'
import { causeOf } from '../files/file-error.js'
import { SourceFiles } from '../files/source-files.js'
import { readStandardInput } from '../files/text.js'

const STANDARD_INPUT = 'standard input'

function sourcesAt(path: string, workingFolder: string): E.Either<string, readonly SourceFile[]> {
  if (/^https?:\/\//.test(path)) return E.left(`cannot read ${path}: download it, and pipe it to -f -`)
  if (path !== '-') return new SourceFiles(workingFolder).read(path)
  return E.tryCatch(
    () => [{ file: STANDARD_INPUT, text: readStandardInput() }],
    (thrown) => `cannot read ${STANDARD_INPUT}: ${causeOf(thrown)}`,
  )
}

/** The objects in files, folders and `-`. None at all is an error, since a failed generator gives just that. */
export function readManifestsAt(
  paths: readonly string[],
  workingFolder: string,
): E.Either<DecodeError, readonly Manifest[]> {
  const problems: Problem[] = []
  const manifests = [...new Set(paths)].flatMap((path) => {
    const sources = sourcesAt(path, workingFolder)
    if (E.isLeft(sources)) problems.push({ path: [], message: sources.left })
    return (E.isLeft(sources) ? [] : sources.right).map(locateManifests).flatMap((parsed) => {
      if (E.isLeft(parsed)) problems.push(...parsed.left.problems)
      return E.isLeft(parsed) ? [] : parsed.right
    })
  })
  if (problems.length === 0 && manifests.length === 0) {
    const names = paths.map((path) => (path === '-' ? STANDARD_INPUT : path))
    problems.push({ path: [], message: `there are no objects in ${names.join(' or ')}` })
  }
  return problems.length > 0 ? E.left(decodeError(problems)) : E.right(manifests)
}
