import { setTimeout as sleep } from 'node:timers/promises'
import { jsonEqual, valueAt } from '../../../core/objects/json/fields.js'
import type { RealSide } from './real-side.js'

const RANGE = { apiVersion: 'networking.k8s.io/v1', kind: 'ServiceCIDR' }
const SERVICE = { apiVersion: 'v1', kind: 'Service', namespace: 'default' }
const MAX_ATTEMPTS = 100

async function hasRange(real: RealSide, cidr: string): Promise<boolean> {
  const body = { metadata: { name: 'probe' }, spec: { clusterIP: '192.0.2.1', ports: [{ port: 80 }] } }
  const answer = await real.send({ ...SERVICE, verb: 'create', dryRun: true, body })
  return String(valueAt(answer.body, 'message')).includes(cidr)
}

/**
 * For a Service without a name, a real server tries every address of its range before it gives up, and all
 * other Services wait. That takes seconds in this range, and far longer than any request lives in a /16.
 */
export async function useSmallServiceRange(real: RealSide): Promise<void> {
  const [name, cidr] = ['kubernetes', '10.96.0.0/22']
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const stored = await real.send({ ...RANGE, verb: 'get', name })
    if (!jsonEqual(valueAt(stored.body, 'spec', 'cidrs'), [cidr])) {
      await real.send({ ...RANGE, verb: 'delete', name })
      await real.send({ ...RANGE, verb: 'create', body: { metadata: { name }, spec: { cidrs: [cidr] } } })
    }
    if (await hasRange(real, cidr)) return
    await sleep(100)
  }
  throw new Error(`the real server did not take ${cidr} as its Service range`)
}
