import { delimiter, resolve } from 'node:path'
import * as E from 'fp-ts/lib/Either.js'
import type { Problem } from '../../../core/objects/codecs.js'
import { doesNotThrow } from '../../../sim/invariants/general.js'
import type { LoadedScenario } from '../../../sim/scenario/load.js'
import { HAS_PERMISSIONS } from '../../../sim/scenario/permissions.js'
import type { RunOptions } from '../../../sim/scenario/run.js'
import { escapeLine } from '../../../core/objects/text/terminal.js'
import { playOnSites, preflight } from '../../kubernetes/live/play.js'
import type { Io } from '../terminal/io.js'
import { interruptibly } from '../terminal/signals.js'
import { type Player, withProgress } from './real-time-player.js'

interface LiveRun {
  readonly files: readonly string[]
  check(scenarios: readonly LoadedScenario[], options: RunOptions): Promise<readonly Problem[]>
  readonly play: Player
}

/** A finding often has no expectation of its own, so its pass could be taken for proof of a fix. */
function noteUnchecked({ scenario }: LoadedScenario, io: Io): void {
  const unchecked = (scenario.invariants ?? []).filter(
    (name) => name !== doesNotThrow.name && name !== HAS_PERMISSIONS,
  )
  if (unchecked.length > 0)
    io.err(`note: these invariants are not checked on real clusters: ${escapeLine(unchecked.join(', '))}\n`)
}

/** The part of `fleetwright run` that `--kubeconfig` adds. */
export function liveRun(given: string, io: Io): LiveRun {
  const files = given.split(delimiter).flatMap((file) => (file ? [resolve(io.workingFolder, file)] : []))
  const kubeconfig = files.join(delimiter)
  return {
    files,
    async check(scenarios, options) {
      if (files.length === 0) return [{ path: [], message: '--kubeconfig needs the path of a kubeconfig' }]
      for (const scenario of scenarios) noteUnchecked(scenario, io)
      const problems: Problem[] = []
      // A single scenario is checked as it starts.
      for (const scenario of scenarios.length > 1 ? scenarios : []) {
        const sites = await preflight(scenario, kubeconfig, options)
        if (E.isLeft(sites)) problems.push(...sites.left.problems)
      }
      return problems
    },
    async play(scenario, options, observe) {
      // An earlier scenario may have left something in the way.
      const sites = await preflight(scenario, kubeconfig, options)
      if (E.isLeft(sites)) return sites
      for (const { name } of sites.right.filter(({ bare }) => !bare))
        io.err(
          `note: ${escapeLine(name)} has a controller manager, so it gets no models and no modelled nodes\n`,
        )
      return interruptibly('once', async (signal) => {
        try {
          return E.right(
            await playOnSites(scenario, sites.right, { ...options, signal }, withProgress(observe, io)),
          )
        } catch (thrown) {
          if (!signal.aborted) throw thrown
          io.err('Interrupted. What the scenario wrote is still in the clusters.\n')
          return Number(signal.reason)
        }
      })
    },
  }
}
