import { instrumented } from './instrument.js'
import type { Mutant } from './mutants.js'
import { Players } from './players.js'

interface Verdict {
  readonly mutant: number
  readonly verdict: 'killed' | 'survived' | 'unbuilt'
  readonly detail: string
}

/** Tries mutants, known by their places in the population, against the histories of one seed. */
export class Bench {
  /** For each mutant, the histories in which it could differ from the unchanged controller. */
  readonly reaching: Set<number>[]
  private readonly players: Players
  private actingAtLoad = new Set<number>()

  constructor(
    mutants: readonly Mutant[],
    private readonly chosen: readonly number[],
    seed: number,
    private readonly histories: number,
  ) {
    this.reaching = mutants.map(() => new Set())
    const replacements = instrumented(mutants, chosen)
    this.players = new Players({ replacements, population: mutants.length, seed })
  }

  /** Plays the unchanged controller, which must pass. */
  async control(): Promise<void> {
    this.actingAtLoad = new Set((await this.players.load([])).fired)
    for (let history = 0; history < this.histories; history++) {
      const outcome = await this.players.play({ history, active: [] }, [])
      if (!outcome || outcome.failure)
        throw new Error(
          `the unchanged controller fails, so no kill would mean anything: ${outcome?.failure ?? 'no build'} in history ${history}`,
        )
      for (const id of [...outcome.fired, ...this.actingAtLoad]) this.reaching[id].add(history)
    }
  }

  async *verdicts(): AsyncGenerator<Verdict> {
    const alive = new Set(this.chosen)
    for (let history = 0; history < this.histories; history++) {
      const group = [...alive].filter((id) => this.reaching[id].has(history))
      for await (const verdict of this.sift(history, group)) {
        alive.delete(verdict.mutant)
        yield verdict
      }
    }
    for (const mutant of alive)
      yield { mutant, verdict: 'survived', detail: `could differ in ${this.reaching[mutant].size} histories` }
  }

  stop(): void {
    this.players.stop()
  }

  /**
   * Most plays are of mutants that pass, so they are made together, and a group that fails is halved. Only a
   * mutant that fails alone is killed. One that hid another's failure could only lower the score.
   */
  private async *sift(history: number, group: readonly number[]): AsyncGenerator<Verdict> {
    if (group.length === 0) return
    const atLoad = group.filter((id) => this.actingAtLoad.has(id))
    const outcome = await this.players.play({ history, active: group }, atLoad)
    const others = group.filter((id) => !atLoad.includes(id))
    if (outcome && !outcome.failure) {
      const bypassed = others.filter((id) => !outcome.fired.includes(id))
      if (bypassed.length < group.length) yield* this.sift(history, bypassed)
    } else if (group.length === 1) {
      const detail = outcome ? `${outcome.failure} in history ${history}` : 'the library does not load'
      yield { mutant: group[0], verdict: outcome ? 'killed' : 'unbuilt', detail }
    } else {
      // To part those that act at load takes new processes, so they stay together for as long as they can.
      const first = atLoad.length > 0 && others.length > 0 ? atLoad : group.slice(0, group.length / 2)
      const second = group.filter((id) => !first.includes(id))
      yield* this.sift(history, first)
      yield* this.sift(history, second)
    }
  }
}
