import type { Program, Reporter } from '../../../sim/outside/program.js'
import { type Site, startAtOwnDoor } from './own-door.js'
import { valueText } from '../../../core/objects/errors/value-text.js'
import type { OperatorFunction } from './operator-function.js'

export const startFunction = (operator: OperatorFunction, reporter: Reporter, site: Site): Program =>
  startAtOwnDoor(site, reporter, (door) => {
    const life = new AbortController()
    const { url, kubeconfig } = door.addresses()
    void (async () => operator({ url, kubeconfig, signal: life.signal }))().catch((thrown) =>
      site.time.run(() => reporter.ended(`threw ${valueText(thrown)}`)),
    )
    return { end: () => life.abort() }
  })
