import type { KubeObject } from '../../core/objects/object.js'
import { asList } from './format/values.js'
import type { Scenario } from './scenario.js'
import type { Step } from './verbs/table.js'

/** The objects in each file or folder that a scenario applies, by its path as written. */
export type AppliedFiles = ReadonlyMap<string, readonly KubeObject[]>

/** A scenario with its paths. */
export interface Written {
  readonly scenario: Scenario
  readonly files: AppliedFiles
}

const replacingPaths = (scenario: Scenario, replace: (path: string) => unknown): Scenario => ({
  ...scenario,
  steps: scenario.steps.map((step) => {
    if (!('apply' in step)) return step
    const sources = asList(step.apply).flatMap((source) =>
      typeof source === 'string' ? replace(source) : source,
    )
    return {
      ...step,
      apply: sources.length === 1 && !Array.isArray(step.apply) ? sources[0] : sources,
    } as Step
  }),
})

/** The scenario with objects in place of its paths. */
export const inlined = (scenario: Scenario, files: AppliedFiles | undefined): Scenario =>
  files?.size ? replacingPaths(scenario, (path) => files.get(path) ?? path) : scenario

/** The same scenario, for a file in another folder. */
export const withPaths = ({ scenario, files }: Written, rename: (path: string) => string): Written => ({
  scenario: replacingPaths(scenario, rename),
  files: new Map([...files].map(([path, objects]) => [rename(path), objects])),
})
