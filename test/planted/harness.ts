import { beforeAll, describe, expect, test } from 'vitest'
import type { Finding } from '../../sim/fuzz/index.js'
import { buildLibrary, type Library, type Replacement } from './build.js'
import { MAX_RECORDED_HISTORIES, recorded, search } from './placement/search.js'

const SEEDS = [1, 2, 3, 4, 5]
const MAX_HISTORIES = 500
const MAX_STEPS = 12

interface PlantedBug {
  readonly name: string
  /** The finding must be of one of these. */
  readonly invariants: readonly string[]
  /** Where the product has two defences, these remove both. */
  readonly replacements: readonly Replacement[]
}

/** The first seed goes through the public `fuzz`. The others skip the costly shrinking of values. */
function find(library: Library, seed: number): Finding | undefined {
  const options = { ...library.options, seed, runs: MAX_HISTORIES }
  if (seed === SEEDS[0]) return library.fuzz(options).findings[0]
  const campaign = library.campaignOf(options)
  for (let index = 0; index < MAX_HISTORIES; index++)
    if (library.playHistory(campaign, index).broken) return library.investigate(campaign, index, 'steps')
  return undefined
}

function replay({ runScenario, options: { controllers, invariants, services } }: Library, yaml: string) {
  return runScenario(yaml, { controllers, invariants, services }).failure
}

/**
 * Declares the tests that each bug is caught. `subject` is the text of a module at the repository's root
 * that exports `options`: the `generators`, and any `controllers`, `invariants` and `services`.
 */
export function describePlanted(subject: string, bugs: readonly PlantedBug[]): void {
  let sound: Library
  beforeAll(async () => void (sound = await buildLibrary(subject, [])))

  for (const { name, invariants, replacements } of bugs) {
    describe(name, () => {
      let planted: Promise<Library> | undefined

      test.for(SEEDS)('is caught and shrunk on seed %i', async (seed, { annotate }) => {
        const library = await (planted ??= buildLibrary(subject, replacements))
        const finding = find(library, seed)
        if (!finding) return expect.fail(`no finding in ${MAX_HISTORIES} histories`)
        const { history, invariant, scenario, yaml } = finding
        await annotate(`${invariant} in history ${history}, shrunk to ${scenario.steps.length} steps`)
        expect(invariants, yaml).toContain(invariant)
        expect(scenario.steps.length, yaml).toBeLessThanOrEqual(MAX_STEPS)
        expect(replay(library, yaml)?.invariant, yaml).toBe(invariant)
        expect(replay(sound, yaml), yaml).toBeUndefined()
      })
    })
  }
}

/** A bug that one seed has to find. Such bugs are many, so the search starts where it ended last time. */
export interface RecordedBug extends PlantedBug {
  /** Whether the finding is shrunk too, which takes far longer than finding it. */
  readonly shrinks?: true
}

export function describeRecorded(subject: string, bugs: readonly RecordedBug[]): void {
  let sound: Library
  beforeAll(async () => void (sound = await buildLibrary(subject, [])))

  test.for(bugs)('$name is caught', async (bug, { annotate }) => {
    const { name, invariants, replacements, shrinks } = bug
    const library = await buildLibrary(subject, replacements)
    const found = search(library, bug)
    if (!found) return expect.fail(`no finding in ${MAX_RECORDED_HISTORIES} histories`)
    const { campaign, index, broken } = found
    if (index !== recorded[name]?.history)
      await annotate(`found in history ${index}; run npm run record:planted`)
    expect(invariants).toContain(broken)
    expect(sound.playHistory(sound.campaignOf({ ...sound.options, seed: 1 }), index).broken).toBeUndefined()
    if (!shrinks) return
    const { scenario, yaml } = library.investigate(campaign, index, 'steps')
    expect(scenario.steps.length, yaml).toBeLessThanOrEqual(MAX_STEPS)
    expect(replay(library, yaml)?.invariant, yaml).toBe(broken)
    expect(replay(sound, yaml), yaml).toBeUndefined()
  })
}
