import * as E from 'fp-ts/lib/Either.js'
import type { Problem } from '../../../core/objects/codecs.js'
import { renderPosition } from '../../../core/objects/errors/render.js'
import { groupBy } from '../../../core/objects/group-by.js'
import { compareText, jsonEqual } from '../../../core/objects/json/fields.js'
import { kindKey } from '../../../core/objects/object.js'
import { Sources } from '../../scenarios/sources.js'
import { EXIT, type Io } from '../terminal/io.js'
import { printProblems, printWarnings } from '../terminal/problems.js'
import { collectKinds, type CustomKind, type Findings } from './custom-kinds.js'
import { withTypeNames } from './type-names.js'
import { kindText } from './type-text.js'

const HEADER = `// Written by \`fleetwright types\`. Do not edit.
import type { TypedKind, TypedObject } from 'fleetwright'`

/** A kind may be given twice, but only with one schema. */
function distinct(kinds: readonly CustomKind[], problems: Problem[]): readonly CustomKind[] {
  return [...groupBy(kinds, kindKey)]
    .sort(([left], [right]) => compareText(left, right))
    .flatMap(([key, [first, ...others]]) => {
      const rival = others.find(({ schema }) => !jsonEqual(schema, first?.schema))
      if (first && rival) {
        const message = `${key} has another schema at ${renderPosition(first.position)}`
        problems.push({ position: rival.position, path: [], message })
      }
      return first ?? []
    })
}

const remark = (message: string): Problem => ({ path: [], message })

/** `fleetwright types`. It prints nothing unless every file is sound. */
export function types(paths: readonly string[], io: Io): number {
  const sources = new Sources(io.workingFolder)
  const findings: Findings = { kinds: [], problems: [] }
  const barren: Problem[] = []
  for (const path of paths) {
    const files = sources.read(path)
    const before = findings.kinds.length
    if (E.isLeft(files)) findings.problems.push(remark(files.left))
    else for (const file of files.right) collectKinds(file, findings)
    if (findings.kinds.length === before)
      barren.push(remark(`${path} has no CustomResourceDefinition that serves a version`))
  }
  const kinds = distinct(findings.kinds, findings.problems)
  if (findings.problems.length > 0) return printProblems(findings.problems, io)
  if (kinds.length === 0) return printProblems(barren, io)
  printWarnings(barren, io)
  const named = withTypeNames(kinds.map(({ apiVersion, kind, schema }) => ({ apiVersion, kind, schema })))
  io.out(`${[HEADER, ...named.map((kind) => kindText(kind, kind.schema))].join('\n\n')}\n`)
  return EXIT.passed
}
