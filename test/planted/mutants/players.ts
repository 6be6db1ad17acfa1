import { type ChildProcess, fork } from 'node:child_process'
import type { Outcome, Setup, Trial } from './player.js'

/** No history takes nearly this long. */
const HANG_MS = 60_000

function ask(player: ChildProcess, message: Setup | Trial) {
  return new Promise<Outcome>((resolve) => {
    const end = (outcome: Outcome) => {
      clearTimeout(watchdog)
      player.removeAllListeners('message').removeAllListeners('exit')
      resolve(outcome)
    }
    const abort = (failure: string) => {
      end({ failure, fired: [] })
      player.kill('SIGKILL')
    }
    const watchdog = setTimeout(() => abort('no end'), HANG_MS)
    player.on('exit', () => abort('a crash')).on('message', end)
    player.send(message)
  })
}

const isAlive = (player: ChildProcess) => !player.killed && player.exitCode === null && !player.signalCode

/** The processes that play histories. They are kept, since a fresh one runs slowly until it has been compiled. */
export class Players {
  /** By the mutants that were on while it loaded the library. */
  private readonly running = new Map<string, ChildProcess>()

  constructor(private readonly setup: Omit<Setup, 'active'>) {}

  /** Starts a process in the place of any other that has mutants built in. */
  load(active: readonly number[]): Promise<Outcome> {
    for (const [key, player] of this.running) if (key !== '') player.kill('SIGKILL')
    const player = fork(new URL('player.ts', import.meta.url), {
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    })
    this.running.set(active.join(), player)
    return ask(player, { ...this.setup, active })
  }

  /** `atLoad` are those of the trial's mutants that act while the library is loaded. Undefined if it does not load. */
  async play(trial: Trial, atLoad: readonly number[]): Promise<Outcome | undefined> {
    const known = this.running.get(atLoad.join())
    if (!(known && isAlive(known)) && (await this.load(atLoad)).failure) return undefined
    return ask(this.running.get(atLoad.join()) as ChildProcess, trial)
  }

  stop(): void {
    for (const player of this.running.values()) player.kill('SIGKILL')
  }
}
