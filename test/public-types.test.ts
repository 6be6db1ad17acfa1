import { expect, test } from 'vitest'
import { entryPoints, publicProgram } from './package/reports.js'
import { unexportedTypes } from './package/type-report.js'

const OPAQUE = [
  // What a program yields. Only the runtime reads it, and users write `Program<A>`.
  'Effect',
]

test('every type that a public signature names can be imported', { timeout: 120_000 }, () => {
  const sources = entryPoints.map(({ source }) => source)
  expect(unexportedTypes(publicProgram(), sources, OPAQUE)).toEqual(OPAQUE)
})
