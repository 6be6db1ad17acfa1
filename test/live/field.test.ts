import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { Sources } from '../../adapters/scenarios/sources.js'
import { orThrow } from '../../core/objects/errors/or-throw.js'
import { explainFailure } from '../../sim/scenario/results/explain.js'
import { controllerNames } from '../../sim/scenario/run.js'
import { scenarioServers } from './scenario-servers.js'
import { type RealServers, startRealServers } from './servers/real-servers.js'

/** The first needs nodes, and the others wait for minutes. */
const SIMULATED_ONLY = [
  'pod-hub-node.yaml',
  'refusing-member-share.yaml',
  'no-version-served.yaml',
  'uninstall-while-deleting.yaml',
]

const folder = join(import.meta.dirname, '../scenarios/field')

let real: RealServers
let servers: Awaited<ReturnType<typeof scenarioServers>>
beforeAll(async () => {
  real = await startRealServers(['server-0', 'server-1', 'server-2'])
  servers = await scenarioServers(real)
})
afterAll(async () => {
  servers?.close()
  await real?.stop()
})

test.each(readdirSync(folder).filter((name) => !SIMULATED_ONLY.includes(name)))(
  '%s passes on real servers',
  async (name) => {
    const file = join(folder, name)
    const { clusters, steps } = orThrow(
      file,
      new Sources(folder).scenarios(file, controllerNames({}))[0]!,
    ).scenario
    const joining = steps.flatMap((step) => ('join' in step ? [step.join] : []))
    const { result } = await servers.play(
      file,
      [...clusters, ...joining].map((cluster) => cluster.name),
    )
    if (result.failure) expect.fail(explainFailure(result.failure).join('\n'))
    expect(result.errors).toEqual([])
  },
)
