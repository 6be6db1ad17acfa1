import { once } from 'node:events'
import type { Figure } from './line.js'
import { callInChild, type FromChild } from './own-process.js'
import { type Build, buildAt, type BuildLocation } from './package-under-test.js'
import { rounded } from './stopwatch.js'

/** The build that `--against` names, or the last release. */
export async function otherBuild(): Promise<Build> {
  process.send!('where is the other build?' satisfies FromChild<never>)
  const [location] = await once(process, 'message')
  return buildAt(location as BuildLocation)
}

/** Calls a module's export in a new process, where `build` is the package under test and has the heap to itself. */
export const callOn = <A>(build: Build, module: string, name: string, ...args: unknown[]): Promise<A> =>
  callInChild({ module, name, args }, { dist: build.dist })

interface Times {
  readonly ours: number
  readonly theirs: number
}

/** The figure for work that should be `target` times as fast as on the other build. The times are in ms. */
export const speedUp = (work: string, other: Build, { ours, theirs }: Times, target: number): Figure => ({
  work,
  measured: `${rounded(ours)} ms`,
  baseline: `${other.label}: ${rounded(theirs)} ms`,
  result: `${rounded(theirs / ours)} times as fast`,
  target: `at least ${target}`,
  met: theirs >= target * ours,
})
