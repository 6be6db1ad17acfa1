import { type ChildProcess, fork } from 'node:child_process'
import { instrumented } from './instrument.js'
import type { Mutant } from './mutants.js'
import type { Progress, Trial, Verdict } from './trial.js'

/** No history takes nearly this long. */
const HANG_MS = 60_000

/** Tries mutants, known by their places in the population, against the histories of one seed. */
export class Bench {
  /** For each mutant, the histories in which it could differ from the unchanged controller. */
  readonly reaching: number[][]
  private readonly actingAtLoad = new Set<number>()
  private readonly common: Omit<Trial, 'histories'>
  private player: ChildProcess | undefined

  constructor(mutants: readonly Mutant[], chosen: readonly number[], seed: number) {
    this.reaching = mutants.map(() => [])
    this.common = { replacements: instrumented(mutants, chosen), population: mutants.length, seed }
  }

  /** Plays the unchanged controller, which must pass. */
  async control(count: number): Promise<void> {
    const histories = Array.from({ length: count }, (_, index) => index)
    const { verdict, detail } = await this.run({ histories }, ({ history, fired }) => {
      for (const id of fired) {
        if (history === undefined) this.actingAtLoad.add(id)
        else this.reaching[id].push(history)
      }
    })
    if (verdict !== 'survived')
      throw new Error(`the unchanged controller fails, so no kill would mean anything: ${detail}`)
    for (const id of this.actingAtLoad) this.reaching[id] = histories
  }

  async try(mutant: number): Promise<Verdict> {
    const histories = this.reaching[mutant]
    if (histories.length === 0) return { verdict: 'survived', detail: 'differs in no history' }
    if (!this.actingAtLoad.has(mutant)) return this.run({ mutant, histories })
    this.stop()
    return this.run({ mutant, histories }).finally(() => this.stop())
  }

  stop(): void {
    this.player?.kill('SIGKILL')
    this.player = undefined
  }

  private run(trial: Pick<Trial, 'mutant' | 'histories'>, onProgress?: (progress: Progress) => void) {
    const player = (this.player ??= fork(new URL('trial.ts', import.meta.url), {
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    }))
    return new Promise<Verdict>((resolve) => {
      let isLoaded = false
      const end = (verdict: Verdict) => {
        clearTimeout(watchdog)
        player.removeAllListeners('message').removeAllListeners('exit')
        resolve(verdict)
      }
      const abort = (detail: string) => {
        end({ verdict: isLoaded ? 'killed' : 'unbuilt', detail })
        this.stop()
      }
      const watchdog = setTimeout(() => abort('a history never ended'), HANG_MS)
      player.on('exit', () => abort('the run crashed'))
      player.on('message', (message: Progress | Verdict) => {
        if ('verdict' in message) return end(message)
        isLoaded = true
        watchdog.refresh()
        onProgress?.(message)
      })
      player.send({ ...this.common, ...trial })
    })
  }
}
