// One build holds many mutants, each behind a switch, since a fresh build runs slowly until it has been compiled.

import type { Replacement } from '../build.js'
import type { Mutant } from './mutants.js'
import type { Wrapping } from './probes.js'

const FIRE_UNLESS = `
function fireUnless(id, value, usual, isTested) {
  if ((isTested ? !!value : value) !== usual) firedProbes[id] = 1
  return value
}`

const switchOf = ({ node, text }: Mutant): Wrapping => ({
  node,
  before: `(isActiveMutant(ID) ? (${text}) : (`,
  after: '))',
})

/**
 * The mutants' files. Their probes set the mutant's place in the global array `firedProbes`, and the
 * global function `isActiveMutant` switches on those that are `chosen`.
 */
export function instrumented(mutants: readonly Mutant[], chosen: readonly number[]): Replacement[] {
  const wrappings = mutants
    .flatMap((mutant, id) =>
      [...mutant.probes, ...(chosen.includes(id) ? [switchOf(mutant)] : [])].map((each) => ({ ...each, id })),
    )
    .sort((left, right) => left.node.getWidth() - right.node.getWidth())
  return [...new Set(mutants.map(({ node }) => node.getSourceFile()))].map((source) => {
    // The narrowest come first, so each wraps those before it.
    const pieces = source.text.split('')
    for (const { node, before, after, id } of wrappings.filter(
      ({ node }) => node.getSourceFile() === source,
    )) {
      pieces[node.getStart()] = before.replace('ID', String(id)) + pieces[node.getStart()]
      pieces[node.getEnd() - 1] += after
    }
    return { file: source.fileName, from: source.text, to: pieces.join('') + FIRE_UNLESS }
  })
}
