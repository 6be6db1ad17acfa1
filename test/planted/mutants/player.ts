// Plays histories in a process of its own, since a mutant may loop for ever or use up the memory.

import { buildLibrary, type Replacement } from '../build.js'

/** The first message. */
export interface Setup {
  readonly replacements: readonly Replacement[]
  readonly population: number
  readonly seed: number
  /** The mutants that are switched on while the library is loaded. */
  readonly active: readonly number[]
}

/** Each later one. */
export interface Trial {
  readonly history: number
  readonly active: readonly number[]
}

/** The answer to either. */
export interface Outcome {
  readonly failure?: string
  /** The mutants whose probes fired. */
  readonly fired: readonly number[]
}

/** Only an endless loop gets this far, and long before the watchdog would end it. */
const MAX_EVALUATIONS = 50_000_000

// No options, as for `fleetwright fuzz`. The package's entry points leave out what only its commands use.
const subjectWith = (replacements: readonly Replacement[]) =>
  'export const options = {}\n' + replacements.map(({ file }) => `import './${file}'\n`).join('')

async function serve({ replacements, population, seed, active }: Setup) {
  const [firedProbes, switches] = [new Uint8Array(population), new Uint8Array(population)]
  let evaluations = 0
  const isActiveMutant = (id: number) => {
    if (!switches[id]) return false
    if (++evaluations > MAX_EVALUATIONS) throw new Error('a mutant loops for ever')
    firedProbes[id] = 1
    return true
  }
  Object.assign(globalThis, { firedProbes, isActiveMutant })
  const switchOn = (ids: readonly number[]) => {
    evaluations = 0
    firedProbes.fill(0)
    switches.fill(0)
    for (const id of ids) switches[id] = 1
  }
  const answer = (failure?: string) =>
    process.send?.({ failure, fired: [...firedProbes.keys()].filter((id) => firedProbes[id]) })
  switchOn(active)
  const library = await buildLibrary(subjectWith(replacements), replacements)
  const campaign = library.campaignOf({ ...library.options, seed })
  process.on('message', (trial: Trial) => {
    switchOn(trial.active)
    answer(library.playHistory(campaign, trial.history).broken)
  })
  answer()
}

process.once('message', (setup: Setup) => void serve(setup))
