import { stringifyJson } from '../../../core/objects/json/json-text.js'
import type { Simulation } from '../../world/simulation.js'
import type { Exemption } from '../format/exemptions.js'
import { mismatches } from './differences.js'
import { type EndState, endStateOf, type Leeway, type Namesakes, wordsIn } from './end-state.js'

type Path = readonly (string | number)[]

const pointerTo = (path: Path): string =>
  path
    .map((key) => `/${typeof key === 'number' ? '*' : key.replaceAll('~', '~0').replaceAll('/', '~1')}`)
    .join('')

/** A map in which each side has keys of its own has keys that are made up, and so differs as a whole. */
function pathsThatDiffer(left: unknown, right: unknown): string[] {
  const found = mismatches(left, right)
  const parentsWithout = (side: 'expected' | 'actual'): string[] =>
    found.filter((each) => each[side] === undefined).map(({ path }) => pointerTo(path.slice(0, -1)))
  const [gained, lost] = [parentsWithout('expected'), parentsWithout('actual')]
  const maps = gained.filter((parent) => parent.lastIndexOf('/') >= 0 && lost.includes(parent))
  return [...found.map(({ path }) => pointerTo(path)), ...maps]
}

/** What differs between runs of the same steps, of an operator whose clock and random numbers are its own. */
export class Noise {
  private readonly fields = new Map<string, Exemption>()
  private readonly stableWords = new Map<string, Set<string>>()

  /** The leeway, with all that has been seen to differ anyway. */
  widened(leeway: Leeway): Leeway {
    const mayDiffer = [...(leeway.mayDiffer ?? []), ...this.fields.values()]
    return { ...leeway, mayDiffer, stableWords: this.stableWords }
  }

  /** Takes runs of the same steps. */
  learn(runs: readonly Simulation[], leeway: Leeway): void {
    const ends = (): EndState[] => runs.map((run) => endStateOf(run, [], this.widened(leeway)))
    this.learnNames(ends())
    const [first, ...others] = ends()
    for (const [key, namesakes] of first ?? [])
      for (const other of others) this.learnFields(namesakes, other.get(key)?.objects ?? [])
  }

  /** For people: `Secret web: /data/password`. */
  lines(): string[] {
    return [
      ...[...this.stableWords.keys()].map((kind) => `${kind}: parts of names`),
      ...[...this.fields.values()].map(({ kind, name, paths }) => `${kind} ${name}: ${paths?.join()}`),
    ]
  }

  private learnNames(ends: readonly EndState[]): void {
    const unshared = ends.flatMap((end) => [...end].filter(([key]) => !ends.every((each) => each.has(key))))
    for (const kind of new Set(unshared.map(([, each]) => each.kind))) {
      const [words = [], ...others] = ends.map((end) =>
        [...end.values()].flatMap((each) => (each.kind === kind ? wordsIn(each.name ?? '') : [])),
      )
      const shared = words.filter((word) => others.every((other) => other.includes(word)))
      this.stableWords.set(kind, new Set([...(this.stableWords.get(kind) ?? []), ...shared]))
    }
  }

  private learnFields({ kind, name = '*', objects }: Namesakes, others: readonly unknown[]): void {
    if (objects.length !== others.length) return
    for (const path of objects.flatMap((object, index) => pathsThatDiffer(object, others[index]))) {
      const exemption = { kind, name: name.replaceAll('(uid)', '*'), paths: [path] }
      this.fields.set(stringifyJson(exemption), exemption)
    }
  }
}
