import { relative } from 'node:path'
import ts from 'typescript'
import { entryPoints, ROOT } from '../package/reports.js'

const OPTIONS: ts.CompilerOptions = {
  strict: true,
  noUncheckedIndexedAccess: true,
  noEmit: true,
  skipLibCheck: true,
  allowImportingTsExtensions: true,
  module: ts.ModuleKind.NodeNext,
  target: ts.ScriptTarget.ES2024,
  types: [],
  paths: Object.fromEntries(entryPoints.map(({ name, source }) => [name, [source]])),
}

/** What a user's strict compiler says about each of these files, by `FILE:LINE`. */
export function complaintsAbout(files: readonly string[], options: ts.CompilerOptions = {}) {
  const program = ts.createProgram(files, { ...OPTIONS, ...options })
  const complaints = new Map<string, string>()
  for (const file of files) {
    const source = program.getSourceFile(file)!
    const found = [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)]
    for (const { start, messageText } of found) {
      const place = `${relative(ROOT, file)}:${source.getLineAndCharacterOfPosition(start!).line + 1}`
      complaints.set(
        place,
        (complaints.get(place) ?? '') + ts.flattenDiagnosticMessageText(messageText, '\n'),
      )
    }
  }
  return complaints
}
