// Plays histories in a process of its own, since a mutant may loop for ever or use up the memory.

import { buildLibrary, type Library, type Replacement } from '../build.js'

export interface Trial {
  /** Those of the process's first trial are built. */
  readonly replacements: readonly Replacement[]
  readonly population: number
  readonly mutant?: number
  readonly seed: number
  readonly histories: readonly number[]
}

export interface Verdict {
  readonly verdict: 'killed' | 'survived' | 'unbuilt'
  readonly detail: string
}

/** The mutants whose probes fired in a history or, without one, while the library was loaded. */
export interface Progress {
  readonly history?: number
  readonly fired: readonly number[]
}

// No options, as for `fleetwright fuzz`. The package's entry points leave out what only its commands use.
const subjectWith = (replacements: readonly Replacement[]) =>
  'export const options = {}\n' + replacements.map(({ file }) => `import './${file}'\n`).join('')

const tell = (message: Progress | Verdict) => new Promise((sent) => process.send?.(message, sent))

let built: Promise<Library> | undefined

async function judge({ replacements, population, mutant, seed, histories }: Trial): Promise<Verdict> {
  const firedProbes = new Uint8Array(population)
  Object.assign(globalThis, { firedProbes, activeMutant: mutant ?? -1 })
  const report = async (history?: number) => {
    const fired = mutant === undefined ? [...firedProbes.keys()].filter((id) => firedProbes[id]) : []
    firedProbes.fill(0)
    await tell({ history, fired })
  }
  built ??= buildLibrary(subjectWith(replacements), replacements)
  const library = await built.catch((error: Error) => error)
  if (library instanceof Error) return { verdict: 'unbuilt', detail: library.message }
  const campaign = library.campaignOf({ ...library.options, seed })
  await report()
  for (const index of histories) {
    const { broken } = library.playHistory(campaign, index)
    if (broken) return { verdict: 'killed', detail: `${broken} in history ${index}` }
    await report(index)
  }
  return { verdict: 'survived', detail: `could differ in ${histories.length} histories` }
}

process.on('message', (trial: Trial) => void judge(trial).then(tell))
