import type * as Sim from '../../../sim/index.js'
import { callOn, otherBuild, speedUp } from '../comparison.js'
import { CONFIG_MAP, PLACEMENT, times } from '../large-fleet.js'
import type { Line } from '../line.js'
import { builtSim, thisBuild } from '../package-under-test.js'
import { bestOf, processorMs } from '../stopwatch.js'

const SEEDS = 100
/** The first rounds warm the compiler up. */
const ROUNDS = 10

const labels = { app: 'web' }
const WEB = {
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'web' },
  spec: {
    replicas: 2,
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { containers: [{ name: 'web', image: 'web:1' }] } },
  },
}
const settings = (colour: string) => ({ ...CONFIG_MAP, metadata: { name: 'settings' }, data: { colour } })
const SHOP = { ...PLACEMENT, metadata: { name: 'shop' } }
const SYNCED = { ...SHOP, status: { conditions: [{ type: 'Synced', status: 'True' }] } }
const resourceSelectors = [settings('red'), WEB].map(({ apiVersion, kind, metadata: { name } }) => ({
  apiVersion,
  kind,
  name,
}))

/** It lists no invariants, so each build checks all of its default ones. */
const HISTORY: Sim.Scenario = {
  version: 1,
  name: 'an edit reaches a member that was cut off during a crash',
  clusters: [{ name: 'hub' }, { name: 'eu' }, { name: 'us' }],
  steps: [
    { apply: [settings('red'), WEB, { ...SHOP, spec: { resourceSelectors } }] },
    { expect: SYNCED },
    { partition: 'eu' },
    { apply: settings('blue') },
    { cluster: 'us', expect: settings('blue') },
    { crash: 'now' },
    { wait: '30s' },
    { heal: 'eu' },
    { cluster: 'eu', expect: settings('blue') },
    { expect: SYNCED },
  ],
}

export async function historyMs(): Promise<number> {
  const { runScenario } = await builtSim()
  const play = (seed: number): void => {
    const { failure } = runScenario(HISTORY, { seed })
    if (failure) throw new Error(`the history fails with seed ${seed}: ${failure.message}`)
  }
  const { all } = await bestOf(ROUNDS, { all: () => processorMs(() => times(SEEDS, (i) => play(i + 1))) })
  return all / SEEDS
}

const line: Line = async () => {
  const other = await otherBuild()
  const measured = await bestOf(2, {
    ours: () => callOn<number>(thisBuild, import.meta.url, 'historyMs'),
    theirs: () => callOn<number>(other, import.meta.url, 'historyMs'),
  })
  return [speedUp('A short history with a partition and a crash, invariants on', other, measured, 2)]
}

export default line
